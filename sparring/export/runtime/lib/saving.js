// Moves a fight's state between records and the blocks of the encounter format.

import { SparringError, checkedNumber, choices, isBlock, quoted } from "./errors.js";

export const NOBODY = -1;

export function savedFields(layout) {
  return Object.entries(layout.fields).filter(([, field]) => field.saved);
}

const isPoint = (field) => field.record && "x" in field.record.fields;

// A block without its saved fields: what stays the same throughout a fight.
export function withoutState(layout, block) {
  if (!isBlock(block)) return block;
  const rest = { ...block };
  for (const [name, field] of savedFields(layout)) {
    if (!field.length) delete rest[name];
    else if (Array.isArray(rest[name])) rest[name] = rest[name].map((item) => withoutState(field.record, item));
  }
  return rest;
}

// Replace the saved fields in a block with those of a record. One that holds its default is left out.
export function fetch(layout, record, into, ids) {
  for (const [name, field] of savedFields(layout)) {
    const { always, default: blank } = field.saved;
    const value = record[name];
    if (field.length) {
      into[name]?.forEach((item, index) => fetch(field.record, value.get(index), item, ids));
      continue;
    }
    delete into[name];
    if (isPoint(field)) {
      if (always || value.x !== blank || value.y !== blank) into[name] = decode(field, value, ids);
    } else if (field.record) {
      const block = decode(field, value, ids);
      if (Object.keys(block).length) into[name] = block;
    } else if (always || value !== blank) {
      into[name] = decode(field, value, ids);
    }
  }
  return into;
}

export function decode(field, value, ids) {
  if (field.record) return isPoint(field) ? [value.x, value.y] : fetch(field.record, value, {}, ids);
  if (field.names) return field.names === "fighter" ? (ids[value] ?? null) : ids.filter((_, at) => (value >> at) & 1);
  if (field.flags) return Object.keys(field.flags).filter((word) => value & field.flags[word]);
  if (field.words) return Object.keys(field.words).find((word) => value === field.words[word]);
  return field.type === "bool" ? value !== 0 : value;
}

// Write the saved fields that a block gives, within their bounds. `path` begins each field's name in a message.
export function store(layout, record, block, context, path, whole = true) {
  for (const [name, field] of savedFields(layout)) {
    const [value, where] = [block[name] ?? null, path + name];
    if (value === null) {
      if (whole && field.saved.always) throw new SparringError(`${where}: is missing. Give all that toDict() gives.`);
    } else if (field.length) {
      value.forEach((item, index) =>
        store(field.record, record[name].get(index), item, context, `${where}[${index}].`),
      );
    } else if (isPoint(field)) {
      [record[name].x, record[name].y] = checkedPoint(value, context.mostCoordinate, where);
    } else if (field.record) {
      checkFields(field.record, value, where);
      store(field.record, record[name], value, context, `${where}.`);
    } else {
      record[name] = encode(field, value, context.ids, where);
    }
  }
}

// Put a saved field back to its default.
export function reset(field, record, name) {
  if (isPoint(field)) record[name].x = record[name].y = field.saved.default;
  else if (field.record) savedFields(field.record).forEach(([inner, each]) => reset(each, record[name], inner));
  else record[name] = field.saved.default;
}

export function checkFields(layout, block, where) {
  if (!isBlock(block)) throw new SparringError(`${where}: should be an object, not ${quoted(block)}.`);
  const known = savedFields(layout).flatMap(([name, field]) => (field.length ? [] : [name]));
  const unknown = Object.keys(block).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new SparringError(`${where}: has no field ${quoted(unknown)}. ${choices(known)}`);
}

function checkedPoint(value, most, where) {
  if (!Array.isArray(value) || value.length !== 2) {
    throw new SparringError(`${where}: should be [x, y], not ${quoted(value)}.`);
  }
  return value.map((coordinate) => checkedNumber(coordinate, 0, most, where));
}

function encode(field, value, ids, where) {
  const place = (word, known) => {
    if (!known.includes(word)) throw new SparringError(`${where}: ${quoted(word)} is not allowed. ${choices(known)}`);
    return known.indexOf(word);
  };
  const number = (word, words) => Object.values(words)[place(word, Object.keys(words))];
  if (field.flags || field.names === "fighters") {
    if (!Array.isArray(value)) throw new SparringError(`${where}: should be a list, not ${quoted(value)}.`);
    return value.reduce((bits, each) => bits | (field.flags ? number(each, field.flags) : 1 << place(each, ids)), 0);
  }
  if (field.names) return place(value, ids);
  if (field.words) return number(value, field.words);
  if (field.type !== "bool") return checkedNumber(value, field.saved.least, field.saved.most, where);
  if (typeof value !== "boolean") throw new SparringError(`${where}: should be true or false, not ${quoted(value)}.`);
  return value;
}
