// The Node half of parity.py. It reads its job from standard input.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { folder, starts, agent, memoryFights } = JSON.parse(readFileSync(0));
const began = performance.now();
const game = await (await import(pathToFileURL(`${folder}/sparring.js`))).load();
game.agent().choose(game.battle(starts[0][0]));
const loadMs = performance.now() - began;
const spent = { choose: 0, play: 0 };

function timed(part, work) {
  const start = performance.now();
  const result = work();
  spent[part] += performance.now() - start;
  return result;
}

function fight([name, seed]) {
  const [battle, npc] = [game.battle(name, { seed }), game.agent(agent, { seed })];
  const [moves, events] = [[], [...battle.opening]];
  while (battle.decision) {
    moves.push(timed("choose", () => npc.choose(battle)).id);
    events.push(...timed("play", () => battle.play(moves.at(-1))));
  }
  return { moves, events: events.map(({ text }) => text), winner: battle.winner };
}

async function memory() {
  for (let pass = 0; pass < 2; pass++) await new Promise((resolve) => setTimeout(resolve, 50)).then(gc);
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const fights = starts.map(fight);
const moves = fights.reduce((total, each) => total + each.moves.length, 0);
const times = { loadMs, chooseMs: spent.choose / moves, playMs: spent.play / moves };
const before = await memory();
for (let seed = 0; seed < memoryFights; seed++) fight([starts[seed % starts.length][0], starts.length + seed]);
const after = await memory();
console.log(JSON.stringify({ fights, ...times, memory: [before, after] }));
