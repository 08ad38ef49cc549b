// An encounter that is being set up, with the characters that were imported into it.

import * as api from "./api.js";
import { placeNear } from "./placing.js";

const MAX_ID = 76;

const placesOf = ({ fighters }) => fighters.map(({ at }) => at).filter(Boolean);

export class Lineup {
  /** The importer's notes, by side. */
  notes = [[], []];
  #guests = new Set();
  #homes;

  constructor(title, state) {
    this.title = state.name ?? title;
    this.state = state;
    this.#homes = state.sides.map(placesOf);
  }

  /** The state to start from. Where the encounter places a side, its imported characters stand with it. */
  async placed(signal) {
    if (!this.#guests.size) return this.state;
    const { field } = (await api.step({ state: this.state }, signal)).scene;
    const taken = this.state.sides.flatMap(placesOf);
    const seated = (fighter, side) => {
      if (fighter.at || !this.#guests.has(fighter)) return fighter;
      taken.push(placeNear(this.#homes[side], field, taken));
      return { ...fighter, at: taken.at(-1) };
    };
    const sides = this.state.sides.map((side, n) => ({
      ...side,
      fighters: side.fighters.map((each) => seated(each, n)),
    }));
    return { ...this.state, sides };
  }

  /** A newcomer whose id is taken gets a number after it. */
  add(side, newcomers, notes) {
    const isTaken = (id) => this.state.sides.some(({ fighters }) => fighters.some((fighter) => fighter.id === id));
    for (const newcomer of newcomers) {
      const guest = { ...newcomer };
      for (let number = 2; isTaken(guest.id); number++) guest.id = `${newcomer.id.slice(0, MAX_ID)}_${number}`;
      this.state.sides[side].fighters.push(guest);
      this.#guests.add(guest);
    }
    this.notes[side].push(...notes);
  }

  remove(side, fighter) {
    const { fighters } = this.state.sides[side];
    fighters.splice(fighters.indexOf(fighter), 1);
  }

  /** Take over another lineup's imported characters, so that a party can try one encounter after another. */
  welcome(other) {
    for (const [side, { fighters }] of other.state.sides.entries()) {
      const guests = fighters.filter((fighter) => other.#guests.has(fighter));
      if (guests.length) this.add(side, guests, other.notes[side]);
    }
  }
}
