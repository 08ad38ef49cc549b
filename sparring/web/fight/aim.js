// Whom a person is aiming at. A turn lists each verb once, for that fighter, since all of them could run to hundreds.

import { fighterIn } from "../common/words.js";

export class Aim {
  #wanted = new Map(); // By deciding fighter, so that each keeps to its own foe.
  #fight;
  #changed;

  constructor(fight, changed) {
    this.#fight = fight;
    this.#changed = changed;
  }

  /** The fighters that some legal move names, enemies first. */
  get targets() {
    if (!this.#fight.awaitsPerson || this.#fight.frame.scene.decision.kind !== "turn") return [];
    const { scene, moves } = this.#fight.frame;
    const named = scene.fighters.filter(({ id }) => moves.some(({ target }) => target === id));
    const isAlly = ({ side }) => side === scene.decision.side;
    return named.sort((one, other) => isAlly(one) - isAlly(other));
  }

  get target() {
    const ids = this.targets.map(({ id }) => id);
    if (!ids.length) return null;
    const { scene, moves } = this.#fight.frame;
    const wanted = this.#wanted.get(scene.decision.fighter);
    if (ids.includes(wanted)) return wanted;
    // By default, the enemy whom the most legal moves target, and of those the nearest.
    const me = fighterIn(scene, scene.decision.fighter);
    const rank = (id) => {
      const { side, at } = fighterIn(scene, id);
      const options = moves.filter(({ target, verb }) => target === id && !verb.startsWith("move")).length;
      return (side === me.side ? 1e6 : 0) - options * 1e3 + Math.hypot(at[0] - me.at[0], at[1] - me.at[1]);
    };
    return ids.sort((one, other) => rank(one) - rank(other))[0];
  }

  /** Aim at the next of these fighters, or of all. */
  next(among = null) {
    const ids = this.targets.map(({ id }) => id).filter((id) => among?.includes(id) ?? true);
    if (!ids.length) return;
    this.#wanted.set(this.#fight.frame.scene.decision.fighter, ids[(ids.indexOf(this.target) + 1) % ids.length]);
    this.#changed();
  }
}
