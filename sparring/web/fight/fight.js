// The current fight: its frames, the one being shown, who plays, and what happens next. It draws nothing.

import * as api from "../common/api.js";
import { PERSON } from "../common/players.js";
import { AbortableTask, sleep } from "../common/task.js";
import { corrected } from "./chances.js";

const SIDES = [0, 1];

export class Fight {
  title = "";
  players = [PERSON, PERSON];
  /** Whether each side rolls real dice. */
  dice = [false, false];
  /** Each has a replay's fields. One that can be played from also has `moves`, `destinations` and `amounts`. */
  frames = [];
  cursor = 0;
  /** A replay is only shown: the rules are not run until someone plays on from it. */
  replaying = false;
  running = false;
  unsaved = false;
  pace = 900;

  #suspended = false;
  #userTask = new AbortableTask(); // What a person asked for.
  #autoTask = new AbortableTask(); // What agents and playback do, between those.
  #changed;
  #failed;
  #askForRoll;

  constructor({ changed, failed, askForRoll }) {
    this.#changed = changed;
    this.#failed = failed;
    this.#askForRoll = askForRoll;
  }

  get frame() {
    return this.frames[this.cursor];
  }

  get atEnd() {
    return this.cursor === this.frames.length - 1;
  }

  get present() {
    return !this.replaying && this.atEnd && Boolean(this.frame?.moves);
  }

  /** The present awaits a decision. */
  get live() {
    return this.present && Boolean(this.frame.scene.decision);
  }

  get awaitsPerson() {
    return this.live && this.#isPersons(this.frame);
  }

  get canStep() {
    return this.frames.length > 0 && (!this.atEnd || (this.live && !this.awaitsPerson));
  }

  /** The frame that undo goes back to, or -1: before the move on show; or in the present, before a person's last. */
  get undoPoint() {
    if (this.replaying) return -1;
    if (!this.atEnd || !this.players.includes(PERSON)) return this.cursor - 1;
    const byPerson = (frame, index) =>
      this.#isPersons(frame) || !this.frames[index + 1].move || this.frames[index + 1].rolled;
    return this.frames.slice(0, -1).findLastIndex(byPerson);
  }

  /** Gives whether it began. If it did not, or the server refuses the state, the old fight stays. */
  async start({ title, state, players, dice, seed }, signal) {
    // Each request for a roll starts the fight anew, and must find the same dice.
    if (dice.includes(true) && !state.random_state) seed ??= crypto.getRandomValues(new Uint32Array(1))[0];
    const frame = await this.#stepped({ state, seed }, { players, dice }, signal);
    if (frame) this.show({ title, players, dice, frames: [frame], running: true, unsaved: frame.rolled });
    return Boolean(frame);
  }

  show({
    title,
    players,
    frames,
    dice = [false, false],
    cursor = 0,
    replaying = false,
    running = false,
    unsaved = false,
  }) {
    this.#userTask.cancel();
    Object.assign(this, { title, players, dice, frames, cursor, replaying, running, unsaved });
    this.#advance();
  }

  play(move) {
    if (!this.awaitsPerson || this.#userTask.busy) return;
    this.#attempt((signal) => this.#playMove(move, signal));
  }

  /** Gives whether it was made, and rejects if the server refuses it. */
  async rule(ruling, signal) {
    this.#userTask.cancel();
    const { players, dice } = this;
    const frame = await this.#stepped({ state: this.frame.state, ruling }, { players, dice }, signal);
    if (frame) this.#append(frame);
    this.#advance();
    return Boolean(frame);
  }

  undo() {
    const point = this.undoPoint;
    if (point < 0) return;
    this.frames = this.frames.slice(0, point + 1);
    this.unsaved &&= point > 0 || Boolean(this.frames[0].rolled);
    this.#goTo(point, this.#isPersons(this.frames[point]));
  }

  seek(index) {
    const cursor = Math.max(0, Math.min(this.frames.length - 1, index));
    if (cursor !== this.cursor) this.#goTo(cursor, !this.replaying && this.#resumesAt(cursor));
  }

  step() {
    if (!this.canStep || this.#userTask.busy) return;
    if (!this.atEnd) return this.seek(this.cursor + 1);
    this.running = false;
    this.#attempt((signal) => this.#askAgent(0, signal));
  }

  /** Drop the frames after the one on show, and play from it. Nothing is dropped if the server refuses its state. */
  playOn(players) {
    this.#attempt(async (signal) => {
      await this.#loadMoves(signal);
      Object.assign(this, { players, frames: this.frames.slice(0, this.cursor + 1), replaying: false, running: true });
    });
  }

  /** For a replay that has no win chances. A state that today's rules refuse leaves a gap. */
  estimateChances() {
    this.#attempt(async (signal) => {
      const frames = [];
      let refusal;
      for (const frame of this.frames) {
        const asked = api.step({ state: frame.state }, signal).then((now) => corrected(now, frames.at(-1), signal));
        const answer = await asked.catch((error) => void (refusal = error));
        signal.throwIfAborted();
        frames.push({ ...frame, win_chance: answer?.win_chance, oddsRatio: answer?.oddsRatio });
      }
      if (frames.every((frame) => frame.win_chance === undefined)) throw refusal;
      this.frames = frames;
    });
  }

  setRunning(running) {
    if (running && this.replaying && this.atEnd) this.cursor = 0;
    this.running = running;
    this.#advance();
  }

  /** No agent moves until it is told to, since an arrow key in the menu is enough to pick one. */
  setPlayer(side, player) {
    this.players = this.players.with(side, player);
    this.running = this.awaitsPerson;
    this.#advance();
  }

  setDice(side, real) {
    this.dice = this.dice.with(side, real);
    this.#advance();
  }

  /** Agents and playback wait while a dialog is open. */
  suspend(suspended) {
    this.#suspended = suspended;
    this.#advance();
  }

  #isPersons({ scene }) {
    return this.players[scene.decision?.side] === PERSON;
  }

  #resumesAt(cursor) {
    return cursor === this.frames.length - 1 && this.#isPersons(this.frames[cursor]);
  }

  #goTo(cursor, running) {
    this.#userTask.cancel();
    Object.assign(this, { cursor, running });
    this.#advance();
  }

  #append(frame) {
    this.frames = [...this.frames, frame];
    this.cursor = this.frames.length - 1;
    this.unsaved = true;
  }

  /** The frame that a step leads to, once its real dice are rolled. Null if it is taken back. */
  async #stepped(request, { players, dice, move = null, before = null }, signal) {
    const explain = SIDES.filter((side) => players[side] === PERSON);
    const asked = { ...request, explain, real_dice: SIDES.filter((side) => dice[side]), results: [] };
    let answer = dice.includes(true) ? null : await api.step({ ...request, explain }, signal);
    while (!answer) {
      const { roll, step } = await api.roll(asked, signal);
      answer = step;
      if (roll) asked.results.push(await this.#askForRoll(roll, move, signal));
      signal.throwIfAborted();
      if (asked.results.includes(undefined)) return null;
    }
    const { state, scene, events, win_chance, oddsRatio } = await corrected(answer, before, signal);
    const [told, rolled] = [move && { id: move.id, text: move.text }, asked.results.length > 0];
    return { move: told, rolled, events, win_chance, oddsRatio, scene, state, ...choicesIn(answer, explain) };
  }

  async #playMove(move, signal) {
    const { players, dice, frame: before } = this;
    const frame = await this.#stepped({ state: before.state, move: move.id }, { players, dice, move, before }, signal);
    if (frame) this.#append(frame);
    else this.running &&= this.awaitsPerson;
  }

  async #askAgent(delay, signal) {
    const { state, scene } = this.frame;
    const [move] = await Promise.all([
      api.move(state, this.players[scene.decision.side], signal),
      sleep(delay, signal),
    ]);
    signal.throwIfAborted();
    await this.#playMove(move, signal);
  }

  /** A frame from a replay lacks its legal moves, and an agent's lacks their explanations. */
  async #loadMoves(signal) {
    const answer = await api.step({ state: this.frame.state, explain: SIDES }, signal);
    const { state, scene } = answer;
    this.frames = this.frames.with(this.cursor, { ...this.frame, state, scene, ...choicesIn(answer, SIDES) });
  }

  #attempt(work) {
    this.#autoTask.cancel();
    this.#run(this.#userTask, work);
  }

  #run(task, work) {
    const stop = (error) => {
      if (!this.awaitsPerson) this.running = false;
      this.#changed();
      this.#failed(error);
    };
    task.run(work).then((done) => done && this.#advance(), stop);
  }

  #advance() {
    this.#autoTask.cancel();
    if (this.replaying && this.atEnd) this.running = false;
    const work = this.frame && !this.#suspended && !this.#userTask.busy && this.#nextWork();
    if (work) this.#run(this.#autoTask, work);
    this.#changed();
  }

  #nextWork() {
    const lacking = !this.frame.moves || (this.awaitsPerson && !this.frame.explanations);
    if (this.atEnd && !this.replaying && lacking) return (signal) => this.#loadMoves(signal);
    if (!this.running || !this.canStep) return null;
    if (this.atEnd) return (signal) => this.#askAgent(this.pace, signal);
    return (signal) => sleep(this.pace, signal).then(() => this.cursor++);
  }
}

function choicesIn({ decision, moves, destinations, amounts, explanations }, explained) {
  return { moves, destinations, amounts, explanations: explained.includes(decision?.side) ? explanations : null };
}
