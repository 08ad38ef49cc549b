// One ruleset's module. A fight is bytes that JavaScript owns: each call copies them in, so memory never fills up.

import { ImpossibleRoll, SparringError } from "./errors.js";
import { view } from "./records.js";
import { NOBODY } from "./saving.js";
import { signed, worded } from "./wording.js";

const PAGE = 65536;
const USUAL_EVENTS = 1024;
const MATH = { exp: Math.exp, fmod: (a, b) => a % b, log: Math.log, pow: Math.pow, tanh: Math.tanh };

export class Engine {
  static async load(name, tables, read) {
    const [code, weights] = await Promise.all([read(tables.module), read(tables.weights)]);
    const { instance } = await WebAssembly.instantiate(code, { env: MATH });
    return new Engine(name, tables, instance.exports, weights);
  }

  constructor(name, tables, exports, weights) {
    Object.assign(this, { name, tables, exports, ...tables.constants, layouts: tables.records });
    const { fight, journal, canvas, mark } = this.layouts;
    this.fighterLayout = fight.fields.fighters.record;
    const sizes = {
      fight: fight.size,
      before: this.fighterLayout.size,
      journal: journal.size,
      canvas: canvas.size,
      marks: this.MAX_MARKS * mark.size,
      places: 8 * this.PLACE_STRIDE ** 2,
      events: 0, // Last, so that it can grow.
    };
    let next = tables.free_memory;
    this.at = {};
    for (const [part, size] of Object.entries(sizes)) {
      this.at[part] = Math.ceil(next / 8) * 8;
      next = this.at[part] + size;
    }
    this.#makeRoomForEvents(USUAL_EVENTS);
    const segments = new DataView(weights.buffer, weights.byteOffset, weights.length);
    for (let at = 0; at < weights.length; at += 8 + segments.getUint32(at + 4, true)) {
      this.bytes.set(weights.subarray(at + 8, at + 8 + segments.getUint32(at + 4, true)), segments.getUint32(at, true));
    }
  }

  #makeRoomForEvents(capacity) {
    const { memory } = this.exports;
    const lacking = this.at.events + capacity * this.layouts.event.size - memory.buffer.byteLength;
    memory.grow(Math.max(Math.ceil(lacking / PAGE), 0));
    [this.capacity, this.bytes, this.data] = [capacity, new Uint8Array(memory.buffer), new DataView(memory.buffer)];
    this.fight = view(this.layouts.fight, this.data, this.at.fight);
    this.journal = view(this.layouts.journal, this.data, this.at.journal);
  }

  // Copy a fight in, and give its address.
  hold(record) {
    this.bytes.set(record, this.at.fight);
    return this.at.fight;
  }

  held() {
    this.fight.journal = 0;
    return this.bytes.slice(this.at.fight, this.at.fight + this.fight.size);
  }

  #attachJournal(fields) {
    this.bytes.fill(0, this.at.journal, this.at.journal + this.layouts.journal.size);
    Object.assign(this.journal, { asked_target: NOBODY }, fields);
    this.fight.journal = this.at.journal;
  }

  // The fight after a move, what happened, and the number of queued rolls that were used.
  play(record, move, queue, encounter) {
    while (true) {
      this.hold(record);
      this.#attachJournal({ events: this.at.events, capacity: this.capacity, queued: queue.length });
      queue.forEach((successes, index) => this.journal.queue.set(index, successes));
      this.exports.play(this.at.fight, BigInt(move));
      const { faulty, faulty_at: index, highest, noted, used } = this.journal;
      if (faulty) {
        const problem = `A queued roll of ${queue[index]} successes is impossible: that roll gives at most ${highest}.`;
        throw new ImpossibleRoll(`${problem} Call clearRolls() and queue it again.`);
      }
      if (noted <= this.capacity) return { record: this.held(), events: this.#narrate(Number(noted), encounter), used };
      this.#makeRoomForEvents(Number(noted)); // The same dice fall again, and now there is room.
    }
  }

  #narrate(count, encounter) {
    const events = [];
    let terms = [];
    for (let index = 0; index < count; index++) {
      const row = view(this.layouts.event, this.data, this.at.events + index * this.layouts.event.size);
      const [{ kind, fighter, target }, numbers] = [row, [0, 1, 2, 3].map(row.values.get)];
      if (kind === this.BASE_TERM) terms = [`${numbers[1]} ${this.tables.terms[numbers[0]]}`];
      else if (kind === this.ADDED_TERM) terms.push(`${signed(numbers[1])} ${this.tables.terms[numbers[0]]}`);
      else {
        const event = this.tables.events[kind];
        const { text, values } = worded(event.text, fighter, target, numbers, encounter, terms);
        const [fighterId, targetId] = [fighter, target].map((each) => encounter.ids[each] ?? null);
        events.push({ kind: event.kind, fighter: fighterId, target: targetId, values, text });
      }
    }
    return events;
  }

  // Have the engine build a mask again, and give the reason for which it strikes a move out.
  refusalOf(record, verb, target, buildMask) {
    this.hold(record);
    this.#attachJournal({ asked_verb: verb, asked_target: target, refusal: this.NOT_NOW });
    buildMask(this.at.fight);
    return this.journal.refusal;
  }

  // Throw if a rule that checks the fight has refused it. `pathOf` says where a fighter's fields are.
  check(status, encounter, pathOf) {
    if (!status) return;
    const [code, fighter, target, ...numbers] = [
      ...new BigInt64Array(this.data.buffer, this.exports.refusal.value, 7),
    ].map(Number);
    const { text } = worded(this.tables.texts[code], fighter, target, numbers, encounter);
    throw new SparringError(fighter === NOBODY ? text : pathOf(fighter) + text);
  }

  // Complete and check the fight that is held, which comes from outside.
  resume(encounter, pathOf) {
    this.check(this.exports.resume(this.at.fight), encounter, pathOf);
    this.check(this.exports.check_outcome(this.at.fight), encounter, pathOf);
    return this.held();
  }
}
