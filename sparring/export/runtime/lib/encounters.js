// From an exported encounter, a saved fight, or sides made of exported fighters, to a record that is ready to play.

import { SparringError, checkedNumber, choices, isBlock, quoted } from "./errors.js";
import { decoded } from "./records.js";
import { checkFields, savedFields, store, withoutState } from "./saving.js";

const caches = new WeakMap();

function cached(owner, key, make) {
  if (!caches.has(owner)) caches.set(owner, new Map());
  const cache = caches.get(owner);
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key);
}

function without(block, ...names) {
  return Object.fromEntries(Object.entries(block).filter(([name]) => !names.includes(name)));
}

// The same text for equal data, whatever the order of its keys.
function canonical(data) {
  return JSON.stringify(data, (_, value) =>
    isBlock(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}

function fighterKey(engine, block) {
  return canonical(without(withoutState(engine.fighterLayout, block), "id", "name", "description"));
}

function fieldKey(engine, data) {
  const passing = ["name", "description", "sides", "winner", "random_state", "queued_rolls"];
  return canonical([
    without(withoutState(engine.layouts.fight, data), ...passing),
    data.sides.map(({ ban }) => ban ?? []),
  ]);
}

function checkedName(name, field) {
  if (typeof name === "string" && /^[^\0-\x1f\x7f-\x9f]{1,80}$/u.test(name) && name === name.trim()) return name;
  throw new SparringError(`${field}: should be a name of 1 to 80 characters, not ${quoted(name)}.`);
}

// Who is in a fight, and what its texts call them. `data` has been checked by `checkShape`.
function encounterOf(engine, field, data) {
  const { fighters: known, shared } = engine.tables;
  const keys = cached(engine, "fighters", () => known.map((each) => fighterKey(engine, each.data)));
  const fighters = data.sides.flatMap((side) => side.fighters);
  const paths = data.sides.flatMap((side, number) =>
    side.fighters.map((fighter) => `sides[${side.name ?? number}].fighters[${fighter.id}].`),
  );
  const guests = fighters.map((fighter, index) => {
    const guest = field.guests[keys.indexOf(fighterKey(engine, fighter))];
    if (!guest) {
      const problem = "is none of the exported fighters. Only a name and the fields that change in a fight may differ.";
      throw new SparringError(`${paths[index].slice(0, -1)}: ${problem}`);
    }
    return Object.fromEntries(Object.entries(guest).map(([part, place]) => [part, shared[place]]));
  });
  const [ids, names] = [fighters.map(({ id }) => id), fighters.map(({ id, name }) => name ?? id)];
  const sideNames = data.sides.map(({ name }, number) => name ?? `side ${number}`);
  return { engine, data, fighters, paths, guests, ids, names, sideNames, mostCoordinate: engine.MAX_COORDINATE };
}

export function exported(engine, stem) {
  const field = engine.tables.encounters[stem];
  return cached(field, "start", () => ({ ...encounterOf(engine, field, field.data), start: decoded(field.start) }));
}

export function restored(engine, saved) {
  checkShape(engine, saved);
  const [data, fields] = [structuredClone(saved), Object.values(engine.tables.encounters)];
  const field = fields.find(
    (each) => cached(each, "key", () => fieldKey(engine, each.data)) === fieldKey(engine, data),
  );
  if (!field) throw new SparringError("This fight's format, rules or ground are those of no exported encounter.");
  return built(engine, field, data);
}

function checkShape(engine, data) {
  const isSide = (side) =>
    isBlock(side) && Array.isArray(side.fighters) && side.fighters.length && side.fighters.every(isBlock);
  if (!Array.isArray(data.sides) || data.sides.length !== 2 || !data.sides.every(isSide)) {
    throw new SparringError("sides: should be two sides, each with at least one fighter.");
  }
  const fighters = data.sides.flatMap((side) => side.fighters);
  if (fighters.length > engine.MAX_FIGHTERS) {
    throw new SparringError(`sides: hold ${fighters.length} fighters. The limit is ${engine.MAX_FIGHTERS}.`);
  }
  const ids = fighters.map(({ id }) => checkedName(id, "id"));
  for (const { name } of [data, ...data.sides, ...fighters]) checkedName(name ?? "unnamed", "name");
  const repeated = ids.find((id, index) => ids.indexOf(id) < index);
  if (repeated) throw new SparringError(`sides: two fighters have the id ${quoted(repeated)}. Give each its own.`);
  if (!/^0x[0-9a-f]{16}$/.test(data.random_state ?? "0x0000000000000000")) {
    throw new SparringError("random_state: is not as Sparring saved it. Remove the field to roll new dice.");
  }
  checkedNumber(data.winner ?? 0, 0, 1, "winner");
}

function built(engine, field, data) {
  const encounter = encounterOf(engine, field, data);
  const { fight, at, fighterLayout, layouts } = engine;
  const [count, split] = [encounter.ids.length, data.sides[0].fighters.length];
  const { fighters, banned } = layouts.fight.fields;
  const size = Math.ceil((fighters.offset + count * fighterLayout.size) / 8) * 8;
  engine.bytes.fill(0, at.fight, at.fight + size);
  engine.hold(cached(field, "header", () => decoded(field.header)));
  engine.bytes.fill(0, at.fight + banned.offset, at.fight + banned.offset + 8 * banned.length);
  Object.assign(fight, { size, count, split, standing: 0 });
  encounter.guests.forEach(({ record, bans }, index) => {
    engine.bytes.set(
      cached(engine, record, () => decoded(record)),
      fight.fighters.get(index).start,
    );
    engine.bytes.set(decoded(bans[index < split ? 0 : 1]), at.fight + banned.offset + 16 * index);
    store(fighterLayout, fight.fighters.get(index), encounter.fighters[index], encounter, encounter.paths[index]);
  });
  for (const [offset, ids] of Object.entries(field.named_fighters)) {
    const absent = ids.find((id) => !encounter.ids.includes(id));
    if (absent) throw new SparringError(`sides: this encounter needs a fighter with the id ${quoted(absent)}.`);
    const members = ids.reduce((bits, id) => bits | (1 << encounter.ids.indexOf(id)), 0);
    engine.data.setInt32(at.fight + Number(offset), members, true);
  }
  store(layouts.fight, fight, data, encounter, "");
  if ((data.winner ?? null) !== null) Object.assign(fight, { over: true, winner: data.winner });
  return { ...encounter, start: engine.resume(encounter, (index) => encounter.paths[index]) };
}

// An exported encounter's rules and ground, with other fighters. One who is given no place stands where the side's
// next would have, or as near to that as the rules allow.
export function composed(engine, stem, sides) {
  if (!Array.isArray(sides) || sides.length !== 2 || !sides.every(Array.isArray)) {
    throw new SparringError(`sides: should be two lists of fighters, not ${quoted(sides)}.`);
  }
  const field = engine.tables.encounters[stem];
  const inProgress = savedFields(engine.layouts.fight).flatMap(([name, { length }]) => (length ? [] : [name]));
  const data = { ...without(field.data, ...inProgress, "winner", "random_state", "queued_rolls"), round: 1 };
  const lists = sides.map((entries) => entries.flatMap((entry) => recruits(engine, stem, entry)));
  const withFighters = (keep) => ({
    ...data,
    sides: data.sides.map((side, number) => ({ ...side, fighters: lists[number].filter(keep) })),
  });
  checkShape(
    engine,
    withFighters(() => true),
  );
  lists.forEach((fighters, number) => {
    const usual = data.sides[number].fighters;
    fighters.forEach((fighter, index) => {
      const attempt = () =>
        built(
          engine,
          { ...field, named_fighters: {} },
          withFighters(({ at }) => at),
        );
      if (!fighter.at) placeNear(fighter, usual[index % usual.length].at, attempt);
    });
  });
  return built(engine, field, structuredClone(withFighters(() => true)));
}

function recruits(engine, stem, entry) {
  const { use, count = 1, id, name, ...given } = isBlock(entry) ? entry : { use: entry };
  const names = engine.tables.fighters.map((each) => `${each.encounter}/${each.data.id}`);
  const found = engine.tables.fighters[names.findIndex((each) => each === `${stem}/${use}` || each === use)];
  if (!found) throw new SparringError(`sides: no fighter ${quoted(use)} was exported. ${choices(names)}`);
  const fields = inFileSpelling(given);
  checkFields(engine.fighterLayout, fields, `sides[${use}]`);
  const copies = checkedNumber(count, 1, engine.MAX_FIGHTERS - 1, `sides[${use}].count`);
  return Array.from({ length: copies }, (_, index) => {
    const fighter = { ...without(found.data, "at", "cover"), ...fields, id: id ?? found.data.id };
    if (name !== undefined) fighter.name = name;
    if (copies > 1) fighter.id += `_${index + 1}`;
    if (copies > 1 && fighter.name) fighter.name += ` ${index + 1}`;
    return fighter;
  });
}

const FARTHEST_PLACING = 6;

function placeNear(fighter, [x, y], attempt) {
  const steps = Array.from({ length: 2 * FARTHEST_PLACING + 1 }, (_, index) => index - FARTHEST_PLACING);
  const offsets = steps.flatMap((down) => steps.map((right) => [right, down]));
  let refusal;
  for (const [right, down] of offsets.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))) {
    fighter.at = [x + right, y + down];
    try {
      return attempt();
    } catch (error) {
      if (!(error instanceof SparringError)) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

export function inFileSpelling(fields) {
  const spelled = (name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [spelled(name), value]));
}
