// One fight, always at a decision or at its end.

import { inFileSpelling } from "./encounters.js";
import { IllegalMove, SparringError, checkedNumber, choices, isBlock, quoted } from "./errors.js";
import { destinations, legalMoves, nameable, unlistedCode } from "./moves.js";
import { viewOfBytes } from "./records.js";
import { checkFields, fetch, reset, store } from "./saving.js";
import { fighterView, sceneOf } from "./scene.js";
import { freshSeed, seedIn } from "./seeds.js";

const KINDS = ["turn", "reaction", "choice"];

// For agents: a battle's encounter, its record, and a view of that. None of them is ever changed.
export let positionOf;

export class Battle {
  #position;
  #queue = [];
  #legal;

  static {
    positionOf = (battle) => {
      if (!(battle instanceof Battle)) throw new SparringError(`Give a battle, not ${quoted(battle)}.`);
      return battle.#position;
    };
  }

  static begin(encounter, seed) {
    const { engine, data, start } = encounter;
    const battle = new Battle();
    const fight = engine.hold(start);
    if (seed === undefined && data.random_state) engine.fight.random_state = BigInt(data.random_state);
    else engine.exports.seed(fight, seed ?? freshSeed());
    battle.#hold(encounter, engine.held());
    const queued = data.queued_rolls ?? [];
    battle.queueRolls(...(Array.isArray(queued) ? queued : [queued]));
    battle.opening = battle.#advance(engine.SETTLE);
    return battle;
  }

  get ruleset() {
    return this.#position.encounter.engine.name;
  }

  get round() {
    return this.#position.fight.round;
  }

  get decision() {
    const { encounter, fight } = this.#position;
    if (fight.over) return null;
    const side = fight.decider < fight.split ? 0 : 1;
    return { fighter: encounter.ids[fight.decider], side, kind: KINDS[fight.decision_kind] };
  }

  get winner() {
    const { winner } = this.#position.fight;
    return winner >= 0 ? winner : null;
  }

  get queuedRolls() {
    return [...this.#queue];
  }

  fighter(id) {
    return fighterView(this.#position, this.#indexOf(id));
  }

  fighters() {
    return this.#position.encounter.ids.map((id) => this.fighter(id));
  }

  moves() {
    return [...this.#legalMoves().values()].map(({ move }) => move);
  }

  destinations() {
    return destinations(this.#position);
  }

  amounts() {
    return Object.fromEntries(
      [...nameable(this.#position)].flatMap(([stem, { most }]) => (most ? [[stem, most]] : [])),
    );
  }

  play(move) {
    const id = move?.id ?? move;
    if (typeof id !== "string") throw new IllegalMove(`A move is a Move or its id, not ${quoted(move)}.`);
    return this.#advance(this.#legalMoves().get(id)?.code ?? unlistedCode(this.#position, id));
  }

  scene() {
    return sceneOf(this.#position, this.decision, this.winner);
  }

  queueRolls(...successes) {
    const { MAX_QUEUED, MAX_QUEUED_RESULT } = this.#position.encounter.engine;
    for (const number of successes) checkedNumber(number, 0, MAX_QUEUED_RESULT, "A roll's successes");
    if (this.#queue.length + successes.length > MAX_QUEUED) {
      throw new SparringError(`At most ${MAX_QUEUED} rolls can wait in the queue.`);
    }
    this.#queue = [...this.#queue, ...successes];
  }

  clearRolls() {
    this.#queue = [];
  }

  edit(id, fields) {
    const [{ encounter, record }, index] = [this.#position, this.#indexOf(id)];
    const { engine, names } = encounter;
    const [layout, given] = [engine.fighterLayout, isBlock(fields) ? inFileSpelling(fields) : fields];
    checkFields(layout, given, names[index]);
    engine.hold(record);
    const fighter = engine.fight.fighters.get(index);
    engine.bytes.copyWithin(engine.at.before, fighter.start, fighter.start + layout.size);
    for (const name of Object.keys(given)) reset(layout.fields[name], fighter, name);
    store(layout, fighter, given, encounter, `${names[index]}: `, false);
    const changes = Object.entries(given).map(([name, value]) => [
      name,
      `${names[index]}'s ${name.replaceAll("_", " ")} is now ${shown(value)}`,
    ]);
    return this.#rule(engine.exports.amend(engine.at.fight, engine.at.before, BigInt(index)), id, changes);
  }

  giveTurn(id) {
    const [{ encounter, record, fight }, index] = [this.#position, this.#indexOf(id)];
    const { engine, names } = encounter;
    if (fight.over) throw new SparringError(`${names[index]}: turn cannot be given, as the fight is over.`);
    const status = engine.exports.give_turn(engine.hold(record), BigInt(index));
    return this.#rule(status, id, [["turn", `it is ${names[index]}'s turn`]]);
  }

  copy(options = {}) {
    const [{ encounter, record }, seed] = [this.#position, seedIn(options)];
    const fight = encounter.engine.hold(record);
    if (seed !== undefined) encounter.engine.exports.seed(fight, seed);
    const fork = new Battle();
    fork.#hold(encounter, encounter.engine.held());
    [fork.#queue, fork.opening] = [this.#queue, this.opening];
    return fork;
  }

  toDict() {
    const { encounter, fight } = this.#position;
    const { engine, ids } = encounter;
    const { winner, queued_rolls, ...data } = fetch(engine.layouts.fight, fight, structuredClone(encounter.data), ids);
    const fighters = data.sides.flatMap((side) => side.fighters);
    fighters.forEach((fighter, index) => fetch(engine.fighterLayout, fight.fighters.get(index), fighter, ids));
    data.random_state = `0x${BigInt.asUintN(64, fight.random_state).toString(16).padStart(16, "0")}`;
    if (this.winner !== null) data.winner = this.winner;
    if (this.#queue.length) data.queued_rolls = this.queuedRolls;
    return data;
  }

  toJSON() {
    return this.toDict();
  }

  #indexOf(id) {
    const { ids } = this.#position.encounter;
    if (!ids.includes(id)) throw new SparringError(`No fighter has the id ${quoted(id)}. ${choices(ids)}`);
    return ids.indexOf(id);
  }

  #legalMoves() {
    return (this.#legal ??= legalMoves(this.#position));
  }

  #hold(encounter, record) {
    this.#position = { encounter, record, fight: viewOfBytes(encounter.engine.layouts.fight, record) };
    this.#legal = undefined;
  }

  #advance(code, before = this.#position.record) {
    const { encounter } = this.#position;
    const { record, events, used } = encounter.engine.play(before, code, this.#queue, encounter);
    this.#hold(encounter, record);
    this.#queue = this.#queue.slice(used);
    return events;
  }

  // Finish a ruling that has been made on the fight that the engine holds.
  #rule(status, id, changes) {
    const { encounter } = this.#position;
    const { engine, names } = encounter;
    const owner = (index) => `${names[index]}: `;
    engine.check(status, encounter, owner);
    const events = this.#advance(engine.SETTLE, engine.resume(encounter, owner));
    const told = ([field, text]) => ({
      kind: "ruling",
      fighter: id,
      target: null,
      values: { field },
      text: `Ruling: ${text}.`,
    });
    return [...changes.map(told), ...events];
  }
}

function shown(value) {
  if (isBlock(value)) return shown(Object.entries(value).map(([name, each]) => `${name} ${shown(each)}`));
  if (Array.isArray(value)) {
    const listed = value.map(shown).join(", ");
    return typeof value[0] === "number" ? `[${listed}]` : listed || "none";
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "none").replaceAll("_", " ");
}
