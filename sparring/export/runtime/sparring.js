// Sparring's rules and opponents, with no Python. The rules are all in the .wasm files: these modules only carry
// values in and out of them. sparring.d.ts describes what is exported.

import { Agent } from "./lib/agent.js";
import { Battle } from "./lib/battle.js";
import { composed, exported, restored } from "./lib/encounters.js";
import { Engine } from "./lib/engine.js";
import { IllegalMove, ImpossibleRoll, SparringError, choices, isBlock, quoted } from "./lib/errors.js";
import { seedIn } from "./lib/seeds.js";

export { IllegalMove, ImpossibleRoll, SparringError };

export async function load(folder = new URL(".", import.meta.url)) {
  const read = (name) => readFile(new URL(name, new URL(folder, import.meta.url)));
  const manifest = JSON.parse(new TextDecoder().decode(await read("game.json")));
  const engines = Object.entries(manifest.rulesets).map(([name, tables]) => Engine.load(name, tables, read));
  return new Game(await Promise.all(engines), manifest.agent);
}

async function readFile(url) {
  if (url.protocol === "file:" && globalThis.process) {
    const files = "node:fs/promises"; // Not a literal, so that a bundler for browsers leaves it alone.
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new SparringError(`${url} cannot be read: ${response.status}. Serve the whole export.`);
  return new Uint8Array(await response.arrayBuffer());
}

class Game {
  #engines;
  #agent;
  #encounters = new Map();

  constructor(engines, agent) {
    [this.#engines, this.#agent] = [engines, agent];
    const all = engines.flatMap((engine) => Object.keys(engine.tables.encounters).map((stem) => ({ engine, stem })));
    for (const each of all) {
      const alone = all.filter(({ stem }) => stem === each.stem).length === 1;
      this.#encounters.set(alone ? each.stem : `${each.engine.name}/${each.stem}`, each);
    }
  }

  get encounters() {
    return [...this.#encounters.keys()];
  }

  fighters(encounter) {
    return this.#find(encounter).engine.tables.fighters.map((each) => `${each.encounter}/${each.data.id}`);
  }

  battle(source, options = {}) {
    const seed = seedIn(options, ["sides"]);
    if (isBlock(source)) {
      const engine = this.#engines.find(({ name }) => name === source.ruleset);
      const names = this.#engines.map(({ name }) => name);
      if (!engine) throw new SparringError(`ruleset: ${quoted(source.ruleset)} was not exported. ${choices(names)}`);
      if (options.sides) throw new SparringError("`sides` goes with an encounter's name, and not with a saved fight.");
      return Battle.begin(restored(engine, source), seed);
    }
    const { engine, stem } = this.#find(source);
    return Battle.begin(options.sides ? composed(engine, stem, options.sides) : exported(engine, stem), seed);
  }

  agent(name = this.#agent, options = {}) {
    return new Agent(this.#engines, name, seedIn(options));
  }

  #find(name) {
    const qualified = [...this.#encounters.values()].find(({ engine, stem }) => `${engine.name}/${stem}` === name);
    const found = this.#encounters.get(name) ?? qualified;
    if (!found) throw new SparringError(`There is no encounter ${quoted(name)} here. ${choices(this.encounters)}`);
    return found;
  }
}
