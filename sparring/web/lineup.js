// An encounter that is being set up, with the characters that were imported into it.

import * as api from "./api.js";
import { placeNear } from "./placing.js";

const MAX_ID = 76;

const placesOf = ({ fighters }) => fighters.map(({ at }) => at).filter(Boolean);

export class Lineup {
  /** The importer's notes, by side. */
  notes = [[], []];
  #imported = new Set();
  #startingPlaces;

  constructor(title, state) {
    this.title = state.name ?? title;
    this.state = state;
    this.#startingPlaces = state.sides.map(placesOf);
  }

  /** The state to start from. Where the encounter places a side, its imported characters stand with it. */
  async placed(signal) {
    if (!this.#imported.size) return this.state;
    const { field } = (await api.step({ state: this.state }, signal)).scene;
    const taken = this.state.sides.flatMap(placesOf);
    const assigned = (fighter, side) => {
      if (fighter.at || !this.#imported.has(fighter)) return fighter;
      taken.push(placeNear(this.#startingPlaces[side], field, taken));
      return { ...fighter, at: taken.at(-1) };
    };
    const sides = this.state.sides.map((side, n) => ({
      ...side,
      fighters: side.fighters.map((each) => assigned(each, n)),
    }));
    return { ...this.state, sides };
  }

  /** A fighter whose id is taken gets a number after it. */
  add(side, newcomers, notes) {
    const isTaken = (id) => this.state.sides.some(({ fighters }) => fighters.some((fighter) => fighter.id === id));
    for (const newcomer of newcomers) {
      const added = { ...newcomer };
      for (let number = 2; isTaken(added.id); number++) added.id = `${newcomer.id.slice(0, MAX_ID)}_${number}`;
      this.state.sides[side].fighters.push(added);
      this.#imported.add(added);
    }
    this.notes[side].push(...notes);
  }

  remove(side, fighter) {
    const { fighters } = this.state.sides[side];
    fighters.splice(fighters.indexOf(fighter), 1);
  }

  /** Copy another lineup's imported characters, so that a party can try one encounter after another. */
  copyImports(other) {
    for (const [side, { fighters }] of other.state.sides.entries()) {
      const imported = fighters.filter((fighter) => other.#imported.has(fighter));
      if (imported.length) this.add(side, imported, other.notes[side]);
    }
  }
}
