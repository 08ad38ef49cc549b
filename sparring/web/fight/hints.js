// Hints: the server's ranking of the moves, each with its win chance and its reason.

import * as api from "../common/api.js";
import { el } from "../common/dom.js";
import { playing } from "./moves.js";
import { hasNetwork } from "../common/players.js";
import { recall, remember } from "../common/settings.js";
import { AbortableTask, sleep } from "../common/task.js";
import { percent } from "../common/words.js";

const SHOWN = 3;
const DWELL = 250;

export class Hints {
  on = recall("hints", false);

  #answers = new WeakMap(); // By frame, so that an answer can only ever be shown beside its own decision.
  #task = new AbortableTask();
  #askedFor = null;
  #fight;
  #changed;

  constructor(fight, changed) {
    this.#fight = fight;
    this.#changed = changed;
  }

  toggle() {
    this.on = !this.on;
    remember("hints", this.on);
    if (this.answer?.error) this.#answers.delete(this.#fight.frame);
    this.#changed();
  }

  get available() {
    return hasNetwork(this.#fight.frame.scene.ruleset);
  }

  /** Hints are shown for a person's decision, and for any other while the fight stands still. */
  get wanted() {
    const { awaitsPerson, running, frame } = this.#fight;
    return this.on && this.available && Boolean(frame.scene.decision) && (awaitsPerson || !running);
  }

  /** `{advice}`, `{error}`, or undefined until the server answers. */
  get answer() {
    return this.#answers.get(this.#fight.frame);
  }

  fetch() {
    const frame = this.wanted && !this.answer ? this.#fight.frame : null;
    if (frame === this.#askedFor) return;
    this.#askedFor = frame;
    if (!frame) return this.#task.cancel();
    const ask = async (signal) => {
      // A drag along the graph passes many frames.
      if (!this.#fight.present) await sleep(DWELL, signal);
      this.#answers.set(frame, { advice: await api.advice(frame.state, signal) });
    };
    this.#task
      .run(ask)
      .catch((error) => this.#answers.set(frame, { error }))
      .then(this.#changed);
  }
}

export function hintList(fight, answer) {
  if (!answer) return el("p.hints.quiet", {}, "Weighing the moves…");
  if (answer.error) return el("p.hints.fault", { role: "alert" }, answer.error.message);
  const hint = ({ move, win_chance, uncertainty, reason }) => {
    const parts = [
      el("span.odds", {}, el("b", {}, percent(win_chance)), el("small", {}, ` ±${(uncertainty * 100).toFixed(1)}`)),
      el("span.label", {}, el("b", {}, move.text), el("small", {}, ` ${reason}`)),
    ];
    if (!fight.awaitsPerson) return el("li", {}, el("div.hint", {}, parts));
    return el("li", {}, el("button.hint", { "data-key": `hint ${move.id}`, ...playing(fight, move) }, parts));
  };
  return el(
    "ol.hints",
    { "aria-label": "The best moves, with the chance to win" },
    answer.advice.slice(0, SHOWN).map(hint),
  );
}
