// An encounter that is being built. Each change gives a new Draft, or rejects if the server refuses it.

import * as api from "../common/api.js";
import { recall, remember } from "../common/settings.js";
import { placeNear } from "./placing.js";

const MAX_STEM = 76;

const placesOf = ({ fighters }) => fighters.map(({ at }) => at).filter(Boolean);
const everyone = ({ sides }) => sides.flatMap(({ fighters }) => fighters);
const stemOf = (label) => label.replace(/[_ ]\d{1,2}$/, "").slice(0, MAX_STEM);
export const unplaced = ({ at, ...fighter }) => fighter;

export const blank = (ruleset) => ({
  format: 1,
  ruleset,
  sides: ["party", "foes"].map((name) => ({ name, fighters: [] })),
});

/** The first side that the user last put together in a ruleset, as `{fighters, notes}`, or null. */
export const keptParty = (ruleset) => recall(`party.${ruleset}`);

/** It has `title`, `source` and the fields of a preview; and by side, `origins` and the importer's `notes`. */
export class Draft {
  constructor(fields) {
    Object.assign(this, fields);
  }

  /** `state` may be a shipped name. `source` is the entry of the list that it came from. */
  static async of(title, state, source = null) {
    const preview = await api.preview(state);
    const { name, sides } = preview.state;
    const own = { origins: sides.map(placesOf), notes: [[], []], ownParty: sides[0].fighters, usesParty: false };
    return new Draft({ ...preview, ...own, title: name ?? title, source });
  }

  get ruleset() {
    return this.state.ruleset;
  }

  /** A saved fight, which has its own dice. */
  get saved() {
    return Boolean(this.state.random_state);
  }

  async changed(change, fields = {}) {
    const state = structuredClone(this.state);
    change(state);
    return new Draft({ ...this, ...(await api.preview(state)), ...fields });
  }

  /** A newcomer may have a `count`. The first characters that the user brings become the party. */
  adding(side, newcomers, { notes = [], replacing = false, usesParty = this.usesParty } = {}) {
    const add = (state) => {
      const { fighters } = state.sides[side];
      if (replacing) fighters.length = 0;
      for (const { count = 1, ...newcomer } of newcomers)
        for (let made = 0; made < count; made++) fighters.push(this.#fitted(newcomer, count > 1, side, state));
    };
    const kept = replacing ? [] : this.notes[side];
    return this.changed(add, {
      notes: this.notes.with(side, [...new Set([...kept, ...notes])]),
      usesParty: usesParty || (side === 0 && !this.saved && !keptParty(this.ruleset)),
    });
  }

  duplicating(side, id) {
    return this.adding(side, [unplaced(everyone(this.state).find((fighter) => fighter.id === id))]);
  }

  removing(side, id) {
    const { name = id } = everyone(this.state).find((fighter) => fighter.id === id);
    const remove = ({ sides }) => (sides[side].fighters = sides[side].fighters.filter((each) => each.id !== id));
    const notes = this.notes[side].filter((note) => !note.startsWith(`${name}: `));
    return this.changed(remove, { notes: this.notes.with(side, notes) });
  }

  /** A field that is undefined takes its default. */
  editing(id, fields) {
    const entryIn = (state) => everyone(state).find((fighter) => fighter.id === id);
    return this.changed((state) => Object.assign(entryIn(state), fields));
  }

  withoutGoal({ field, index }) {
    return this.changed((state) => state[field].splice(index, 1));
  }

  /** With the kept party as its first side, or else the encounter's own. */
  withParty(wanted) {
    if (wanted) {
      const { fighters, notes } = keptParty(this.ruleset);
      return this.adding(0, fighters, { notes, replacing: true, usesParty: true });
    }
    const restore = (state) => (state.sides[0].fighters = this.ownParty);
    return this.changed(restore, { notes: this.notes.with(0, []), usesParty: false });
  }

  store() {
    const { title, source, state, origins, notes, ownParty, usesParty } = this;
    remember("draft", { title, source, state, origins, notes, ownParty, usesParty });
    if (usesParty)
      remember(`party.${this.ruleset}`, { fighters: state.sides[0].fighters.map(unplaced), notes: notes[0] });
  }

  /** The one that was last stored, or null. */
  static async restored() {
    const kept = recall("draft");
    const preview = kept && (await api.preview(kept.state).catch(() => null));
    return preview && new Draft({ ...kept, ...preview });
  }

  /** With a free id, a name to match, and a free place. */
  #fitted(newcomer, numbered, side, state) {
    const [others, fighter] = [everyone(state), { ...newcomer }];
    const isTaken = (id) => others.some((other) => other.id === id);
    if (numbered || isTaken(fighter.id)) {
      const stem = stemOf(fighter.id);
      let number = numbered && !isTaken(stem) ? 1 : 2;
      while (isTaken(`${stem}_${number}`)) number++;
      Object.assign(fighter, { id: `${stem}_${number}`, name: `${stemOf(fighter.name ?? stem)} ${number}` });
    }
    const taken = state.sides.flatMap(placesOf);
    if (!fighter.at || taken.some((at) => String(at) === String(fighter.at))) {
      const present = placesOf(state.sides[side]);
      fighter.at = placeNear([...this.origins[side], ...present], side, this.scene.field, taken);
    }
    return fighter;
  }
}
