// Moves by name: the listed ones, a Move to a chosen place, and an amount that is named.

import { IllegalMove, choices, quoted } from "./errors.js";
import { filled } from "./wording.js";

const FREE_VERB = "move+to";
const TURN = 0;

// A verb's id and its item's name, as `weapon+axe` and "axe". Null if the decider has no such item.
function namedVerb({ encounter, fight }, verb) {
  const { verbs } = encounter.guests[fight.decider];
  return verb in verbs ? verbs[verb] : [encounter.engine.tables.verbs[verb].id, ""];
}

function placeOf(engine, place) {
  return [place % engine.PLACE_STRIDE, Math.floor(place / engine.PLACE_STRIDE)];
}

// The fight must be the one that the engine holds.
export function describe(position, code) {
  const { engine, ids, names } = position.encounter;
  const [verb, target] = [Math.floor(code / engine.MOVE_STRIDE), code % engine.MOVE_STRIDE];
  const [[name, item], { text, targeted }] = [namedVerb(position, verb), engine.tables.verbs[verb]];
  const place = Number(engine.exports.destination?.(engine.at.fight, BigInt(code)) ?? engine.NO_PLACE);
  return Object.freeze({
    id: targeted ? `${name}:${ids[target]}` : name,
    text: filled(text, { target: names[target], item }),
    verb: name,
    target: targeted ? ids[target] : null,
    destination: place === engine.NO_PLACE ? null : Object.freeze(placeOf(engine, place)),
  });
}

// Each legal move and the engine's number for it, by its id.
export function legalMoves(position) {
  const { engine } = position.encounter;
  const [fight, found] = [engine.hold(position.record), new Map()];
  const after = (code) => Number(engine.exports.next_move(fight, BigInt(code)));
  for (let code = after(engine.NO_MOVE); code !== engine.NO_MOVE; code = after(code)) {
    const move = describe(position, code);
    found.set(move.id, { code, move });
  }
  return found;
}

// The number of a move that is not listed. Throws IllegalMove, with the reason, if it is not legal.
export function unlistedCode(position, id) {
  const refuse = (problem) => {
    throw new IllegalMove(`${quoted(id)} is not legal: ${problem}`);
  };
  if (position.fight.over) refuse("the fight is over.");
  if (id.split(":")[0] === FREE_VERB) return freeMove(position, id, refuse);
  const [, stem, digits] = id.match(/^(.*)\+([0-9]{1,4})$/) ?? [];
  const named = nameable(position).get(stem);
  if (!named) refuse(whyIllegal(position, id));
  if (!named.most) refuse(`no amount of '${stem}' can be named now.`);
  if (digits < 1 || digits > named.most) refuse(`the amount can be from 1 to ${named.most}.`);
  const { engine } = position.encounter;
  return engine.NAMED_AMOUNT + digits * engine.MAX_VERBS + named.verb;
}

function whyIllegal(position, id) {
  const { engine, ids } = position.encounter;
  const [, name, colon, target] = id.match(/^([^:]*)(:?)(.*)$/s);
  const names = engine.tables.verbs.map((_, verb) => namedVerb(position, verb)?.[0]);
  if (!names.includes(name)) return `there is no verb ${quoted(name)}. moves() lists what is legal.`;
  const verb = names.indexOf(name);
  const { targeted } = engine.tables.verbs[verb];
  if (targeted && !target) return `it needs a target, as in '${name}:FIGHTER'.`;
  if (!targeted && colon) return `'${name}' takes no target.`;
  if (targeted && !ids.includes(target)) return `no fighter has the id ${quoted(target)}. ${choices(ids)}`;
  const settle = (fight) => engine.exports.play(fight, BigInt(engine.SETTLE));
  return explain(position, verb, targeted ? ids.indexOf(target) : position.fight.decider, settle);
}

function explain({ encounter: { engine, names }, record, fight }, verb, target, buildMask) {
  const refusal = buildMask ? engine.refusalOf(record, verb, target, buildMask) : engine.NOT_NOW;
  if (refusal === engine.BANNED) return "this encounter bans it.";
  if (refusal === engine.NOT_NOW) return `it is no answer to the decision that ${names[fight.decider]} owes now.`;
  return filled(engine.tables.reasons[refusal], { fighter: names[fight.decider], target: names[target] });
}

// Why the decider can make no Move to a chosen place now, or null.
function hindrance(position) {
  const { encounter, record, fight } = position;
  const { exports, tables } = encounter.engine;
  if (!tables.travel) return "this ruleset has no places to move to.";
  if (fight.decision_kind !== TURN) return explain(position);
  const held = encounter.engine.hold(record);
  exports.admit(held);
  const stopped = tables.travel.verbs.find((verb) => !exports.is_open(held, BigInt(verb)));
  return stopped === undefined ? null : explain(position, stopped, fight.decider, exports.admit);
}

export function destinations(position) {
  if (position.fight.over || hindrance(position)) return [];
  const { engine } = position.encounter;
  const count = Number(engine.exports.places(engine.hold(position.record), engine.at.places));
  return Array.from(new BigInt64Array(engine.data.buffer, engine.at.places, count), (at) =>
    placeOf(engine, Number(at)),
  );
}

function freeMove(position, id, refuse) {
  const { engine, names } = position.encounter;
  const named = id.match(/:\s*(-?[0-9]{1,4})\s*,\s*(-?[0-9]{1,4})\s*$/);
  if (!named) refuse(`it needs a place, as in '${FREE_VERB}:3,4'.`);
  const [[x, y], problem] = [named.slice(1).map(Number), hindrance(position)];
  if (problem) refuse(problem);
  if (!destinations(position).some((place) => place[0] === x && place[1] === y)) {
    refuse(`${names[position.fight.decider]} can move only to ${engine.tables.travel.extent}.`);
  }
  return engine.FREE_MOVE + y * engine.PLACE_STRIDE + x;
}

// By the stem of its id: each verb of which an amount can be named, and the most that may be named now.
export function nameable(position) {
  const { engine } = position.encounter;
  const [fight, found] = [engine.hold(position.record), new Map()];
  for (const { verb, stem } of position.fight.over ? [] : engine.tables.amounts) {
    const name = stem ?? namedVerb(position, verb)?.[0];
    if (name) found.set(name, { verb, most: Number(engine.exports.most(fight, BigInt(verb))) });
  }
  return found;
}
