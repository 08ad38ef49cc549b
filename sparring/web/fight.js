// The current fight: its frames, the one being shown, who plays, and what happens next. It draws nothing.

import * as api from "./api.js";
import { correctedStep } from "./chances.js";
import { AbortableTask, sleep } from "./task.js";

/** No agent's name has a space in it. */
export const PERSON = "a person";

export class Fight {
  title = "";
  players = [PERSON, PERSON];
  /** Each has a replay's fields. One that can be played from also has `moves`, `destinations` and `amounts`. */
  frames = [];
  cursor = 0;
  /** A replay is only shown: the rules are not run until someone plays on from it. */
  replaying = false;
  running = false;
  pace = 900;

  #suspended = false;
  #userTask = new AbortableTask(); // What a person asked for.
  #autoTask = new AbortableTask(); // What agents and playback do, between those.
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
    const answer = await correctedStep({ state, seed }, null, signal);
    this.show({ title, players, frames: [frameOf(answer, null)], running: true });
  }

  show({ title, players, frames, cursor = 0, replaying = false, running = false }) {
    this.#userTask.cancel();
    Object.assign(this, { title, players, frames, cursor, replaying, running });
    this.#advance();
  }

  play(move) {
    if (!this.awaitsPerson || this.#userTask.busy) return;
    this.#attempt((signal) => this.#playMove(move, signal));
  }

  /** Replace the state. Rejects if the server refuses it. */
  async edit(state, event, signal) {
    const answer = await correctedStep({ state }, null, signal);
    this.#userTask.cancel();
    this.#append(frameOf({ ...answer, events: [event, ...answer.events] }, null));
    this.#advance();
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
        const asked = correctedStep({ state: frame.state }, frames.at(-1), signal);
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

  setPlayer(side, player) {
    this.players = this.players.with(side, player);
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
  }

  async #playMove(move, signal) {
    this.#append(frameOf(await correctedStep({ state: this.frame.state, move: move.id }, this.frame, signal), move));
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
  async #loadMoves(signal) {
    const { state, scene, moves, destinations, amounts } = await api.step({ state: this.frame.state }, signal);
    this.frames = this.frames.with(this.cursor, { ...this.frame, state, scene, moves, destinations, amounts });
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
    if (this.atEnd && !this.replaying && !this.frame.moves) return (signal) => this.#loadMoves(signal);
    if (!this.running || !this.canStep) return null;
    if (this.atEnd) return (signal) => this.#askAgent(this.pace, signal);
    return (signal) => sleep(this.pace, signal).then(() => this.cursor++);
  }
}

function frameOf({ state, scene, events, win_chance, oddsRatio, moves, destinations, amounts }, move) {
  const told = move && { id: move.id, text: move.text };
  return { move: told, events, win_chance, oddsRatio, scene, state, moves, destinations, amounts };
}
