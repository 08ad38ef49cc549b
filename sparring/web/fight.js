// The fight on the table: its frames, the one on show, who plays, and what happens next. It draws nothing.

import * as api from "./api.js";
import { Errand, sleep } from "./errand.js";

/** No agent's name has a space in it. */
export const PERSON = "a person";

export class Fight {
  title = "";
  players = [PERSON, PERSON];
  /** Each has a replay's fields. One that can be played from also has `moves` and `destinations`. */
  frames = [];
  cursor = 0;
  /** A replay is only shown: the rules are not run until someone plays on from it. */
  replaying = false;
  running = false;
  pace = 900;

  #held = false;
  #asked = new Errand(); // What a person asked for.
  #automatic = new Errand(); // What agents and playback do, between those.
  #changed;
  #failed;

  constructor(changed, failed) {
    this.#changed = changed;
    this.#failed = failed;
  }

  get frame() {
    return this.frames[this.cursor];
  }

  get atEnd() {
    return this.cursor === this.frames.length - 1;
  }

  /** The frame on show is the present, and awaits a decision. */
  get live() {
    return !this.replaying && this.atEnd && Boolean(this.frame?.moves && this.frame.scene.decision);
  }

  get awaitsPerson() {
    return this.live && this.#isPersons(this.frame);
  }

  get canStep() {
    return this.frames.length > 0 && (!this.atEnd || (this.live && !this.awaitsPerson));
  }

  /** The frame that undo goes back to, or -1: before a person's last move or edit. With no person, one move back. */
  get undoPoint() {
    if (this.replaying) return -1;
    const watching = !this.players.includes(PERSON);
    const undoable = (frame, index) => watching || this.#isPersons(frame) || !this.frames[index + 1].move;
    return this.frames.slice(0, -1).findLastIndex(undoable);
  }

  /** Rejects if the server refuses the state, and the old fight then stays. */
  async start({ title, state, players, seed }, signal) {
    const answer = await api.step({ state, seed }, signal);
    this.show({ title, players, frames: [frameOf(answer, null)], running: true });
  }

  show({ title, players, frames, cursor = 0, replaying = false, running = false }) {
    this.#asked.cancel();
    Object.assign(this, { title, players, frames, cursor, replaying, running });
    this.#carryOn();
  }

  play(move) {
    if (!this.awaitsPerson || this.#asked.busy) return;
    this.#attempt((signal) => this.#playMove(move, signal));
  }

  /** Replace the state. Rejects if the server refuses it. */
  async edit(state, event, signal) {
    const answer = await api.step({ state }, signal);
    this.#asked.cancel();
    this.#append(frameOf({ ...answer, events: [event, ...answer.events] }, null));
    this.#carryOn();
  }

  undo() {
    const point = this.undoPoint;
    if (point < 0) return;
    this.frames = this.frames.slice(0, point + 1);
    this.#goTo(point, this.#isPersons(this.frames[point]));
  }

  seek(index) {
    const cursor = Math.max(0, Math.min(this.frames.length - 1, index));
    if (cursor !== this.cursor) this.#goTo(cursor, !this.replaying && this.#resumesAt(cursor));
  }

  step() {
    if (!this.canStep || this.#asked.busy) return;
    if (!this.atEnd) return this.seek(this.cursor + 1);
    this.running = false;
    this.#attempt((signal) => this.#askAgent(0, signal));
  }

  /** Drop the frames after the one on show, and play from it. Nothing is dropped if the server refuses its state. */
  playOn(players) {
    this.#attempt(async (signal) => {
      await this.#settle(signal);
      Object.assign(this, { players, frames: this.frames.slice(0, this.cursor + 1), replaying: false, running: true });
    });
  }

  /** For a replay that has no win chances. A state that today's rules refuse leaves a gap. */
  estimateChances() {
    this.#attempt(async (signal) => {
      const frames = [];
      let refusal;
      for (const frame of this.frames) {
        const answer = await api.step({ state: frame.state }, signal).catch((error) => void (refusal = error));
        signal.throwIfAborted();
        frames.push({ ...frame, win_chance: answer?.win_chance });
      }
      if (frames.every((frame) => frame.win_chance === undefined)) throw refusal;
      this.frames = frames;
    });
  }

  setRunning(running) {
    if (running && this.replaying && this.atEnd) this.cursor = 0;
    this.running = running;
    this.#carryOn();
  }

  setPlayer(side, player) {
    this.players = this.players.with(side, player);
    this.#carryOn();
  }

  /** Nothing moves behind a dialog. */
  hold(held) {
    this.#held = held;
    this.#carryOn();
  }

  #isPersons({ scene }) {
    return this.players[scene.decision?.side] === PERSON;
  }

  #resumesAt(cursor) {
    return cursor === this.frames.length - 1 && this.#isPersons(this.frames[cursor]);
  }

  #goTo(cursor, running) {
    this.#asked.cancel();
    Object.assign(this, { cursor, running });
    this.#carryOn();
  }

  #append(frame) {
    this.frames = [...this.frames, frame];
    this.cursor = this.frames.length - 1;
  }

  async #playMove(move, signal) {
    this.#append(frameOf(await api.step({ state: this.frame.state, move: move.id }, signal), move));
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

  /** A frame from a replay lacks its legal moves. */
  async #settle(signal) {
    const { state, scene, moves, destinations } = await api.step({ state: this.frame.state }, signal);
    this.frames = this.frames.with(this.cursor, { ...this.frame, state, scene, moves, destinations });
  }

  #attempt(work) {
    this.#automatic.cancel();
    this.#run(this.#asked, work);
  }

  #run(errand, work) {
    const stop = (error) => {
      if (!this.awaitsPerson) this.running = false;
      this.#changed();
      this.#failed(error);
    };
    errand.run(work).then((done) => done && this.#carryOn(), stop);
  }

  #carryOn() {
    this.#automatic.cancel();
    if (this.replaying && this.atEnd) this.running = false;
    const work = this.frame && !this.#held && !this.#asked.busy && this.#nextWork();
    if (work) this.#run(this.#automatic, work);
    this.#changed();
  }

  #nextWork() {
    if (this.atEnd && !this.replaying && !this.frame.moves) return (signal) => this.#settle(signal);
    if (!this.running || !this.canStep) return null;
    if (this.atEnd) return (signal) => this.#askAgent(this.pace, signal);
    return (signal) => sleep(this.pace, signal).then(() => this.cursor++);
  }
}

function frameOf({ state, scene, events, win_chance, moves, destinations }, move) {
  return { move: move && { id: move.id, text: move.text }, events, win_chance, scene, state, moves, destinations };
}
