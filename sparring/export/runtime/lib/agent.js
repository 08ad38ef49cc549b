// An opponent. Each is a record in the module's memory, and picks its moves there.

import { positionOf } from "./battle.js";
import { IllegalMove, SparringError, checkedNumber, choices, quoted } from "./errors.js";
import { describe } from "./moves.js";
import { freshSeed, noise } from "./seeds.js";

// A level and a style may come in either order, and beside a style `hard` says nothing.
function wordsOf(name) {
  const [stem, option] = name.split(/:(.*)/s);
  const words = option?.split("+") ?? [];
  return [stem, ...words.filter((word) => word !== "hard" || words.length !== 2).sort()].join(" ");
}

function entryFor({ agents, most_simulations: most }, name) {
  const [, stem, budget] = name.match(/^(\w+):([0-9]+)$/) ?? [];
  if (agents[stem]?.simulations) {
    return { ...agents[stem], simulations: checkedNumber(Number(budget), stem === "expert" ? 0 : 1, most, name) };
  }
  return Object.entries(agents).find(([known]) => wordsOf(known) === wordsOf(name))?.[1];
}

export class Agent {
  #entries;
  #noise;

  constructor(engines, name, seed) {
    this.name = name;
    this.#entries = new Map(
      engines.map((engine) => [engine, typeof name === "string" && entryFor(engine.tables, name)]),
    );
    if (![...this.#entries.values()].some(Boolean)) {
      throw new SparringError(`There is no agent ${quoted(name)}. ${choices(Object.keys(engines[0].tables.agents))}`);
    }
    this.#noise = noise(seed ?? freshSeed());
  }

  choose(battle) {
    const position = positionOf(battle);
    const { engine } = position.encounter;
    const { address, simulations, simulations_address: budget } = this.#entry(engine);
    if (position.fight.over) throw new IllegalMove("The fight is over: there is no move to choose.");
    if (budget) engine.data.setBigInt64(budget, BigInt(simulations), true);
    const code = engine.exports.choose(address, engine.hold(position.record), this.#noise.next().value);
    return describe(position, Number(code));
  }

  winChance(battle, side = 0, playouts = undefined) {
    const { encounter, record, fight } = positionOf(battle);
    const { exports, tables } = encounter.engine;
    if (!this.#entry(encounter.engine).judges) {
      throw new SparringError(`${quoted(this.name)} gives no win chance. Ask 'trained' or 'expert'.`);
    }
    checkedNumber(side, 0, 1, "side");
    const most = checkedNumber(playouts ?? tables.playouts, 0, tables.most_simulations, "playouts");
    const held = encounter.engine.hold(record);
    if (fight.over) return exports.critics_chance(tables.network, held, BigInt(side * fight.split));
    const chance = most
      ? exports.deciders_chance(tables.playout, tables.network, held, BigInt(most))
      : exports.critics_chance(tables.network, held, BigInt(fight.decider));
    return battle.decision.side === side ? chance : 1 - chance;
  }

  #entry(engine) {
    const entry = this.#entries.get(engine);
    if (!entry) throw new SparringError(`${quoted(this.name)} cannot play this battle. Use an agent of the same game.`);
    return entry;
  }
}
