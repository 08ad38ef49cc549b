/** Read the export's files, from beside this module unless another folder's URL is given. */
export function load(folder?: string | URL): Promise<Game>;

export type Side = 0 | 1;
export type Place = readonly [x: number, y: number];
export type Seed = number | bigint;

/** A fight in Sparring's encounter format. Python's `Battle` opens it, and so does `Game.battle`. */
export interface SavedFight {
  format: 1;
  ruleset: string;
  sides: { name?: string; fighters: { id: string; [field: string]: unknown }[] }[];
  [field: string]: unknown;
}

/** Fields that change in a fight, such as `damage`, `initiative`, `at`, `prone` or `conditions`. */
export type FighterFields = { [field: string]: unknown };

/** An exported fighter: an id from the same encounter, or `encounter/id`. */
export type Recruit =
  string | ({ use: string; count?: number; id?: string; name?: string; at?: Place } & FighterFields);

export interface Game {
  /** The names of the exported encounters. */
  readonly encounters: string[];
  /** The fighters who can be put into an encounter, as `encounter/id`. */
  fighters(encounter: string): string[];
  /** Start an exported encounter, with its own fighters or with others; or go on with a saved fight. */
  battle(source: string | SavedFight, options?: { seed?: Seed; sides?: [Recruit[], Recruit[]] }): Battle;
  /** By default, the agent that was exported. Any level or style will do, as will `expert`, `expert:2000` or a script. */
  agent(name?: string, options?: { seed?: Seed }): Agent;
}

export interface Agent {
  readonly name: string;
  choose(battle: Battle): Move;
  /** A side's chance, from up to so many fights played out. With 0 playouts, the network's estimate comes at once. */
  winChance(battle: Battle, side?: Side, playouts?: number): number;
}

/** A fight, always at a decision or at its end. A call that throws has changed nothing. */
export interface Battle {
  readonly ruleset: string;
  readonly round: number;
  /** Who owes the next move. Null once the fight is over. */
  readonly decision: Decision | null;
  /** Null while the fight goes on, and after a draw. */
  readonly winner: Side | null;
  /** What happened before the first decision. */
  readonly opening: Event[];
  readonly queuedRolls: number[];
  moves(): Move[];
  /** Each place to which the decider may move now, by `play("move+to:x,y")`. */
  destinations(): Place[];
  /** What may be bought by naming an amount, and the most: `{ excellency: 7 }` allows `play("excellency+4")`. */
  amounts(): Record<string, number>;
  /** Play a move, run to the next decision, and return what happened. */
  play(move: Move | string): Event[];
  scene(): Scene;
  fighter(id: string): Fighter;
  fighters(): Fighter[];
  /** The next rolls of dice give these numbers of successes. */
  queueRolls(...successes: number[]): void;
  clearRolls(): void;
  /** Set some of a fighter's fields, as a game master may. Null puts a field at its default. */
  edit(id: string, fields: FighterFields): Event[];
  /** Drop whatever is in progress, and begin this fighter's turn. */
  giveTurn(id: string): Event[];
  /** An independent fork. It has the same dice to come, unless a seed is given. */
  copy(options?: { seed?: Seed }): Battle;
  toDict(): SavedFight;
  toJSON(): SavedFight;
}

export interface Decision {
  fighter: string;
  side: Side;
  kind: "turn" | "reaction" | "choice";
}

export interface Move {
  readonly id: string;
  readonly text: string;
  readonly verb: string;
  readonly target: string | null;
  readonly destination: Place | null;
}

export interface Event {
  kind: string;
  fighter: string | null;
  target: string | null;
  values: Record<string, number | string>;
  text: string;
}

export interface Gauge {
  label: string;
  value: number;
  max: number | null;
}

/** With each field that `edit` can set. */
export interface Fighter extends Readonly<FighterFields> {
  readonly id: string;
  readonly name: string;
  readonly side: Side;
  readonly out: boolean;
  readonly at: Place;
  readonly damage: number;
  readonly initiative: number;
  /** The first is the fighter's health. */
  readonly gauges: Gauge[];
  readonly summary: string;
}

/** All that it takes to draw the fight. It is the same JSON as Python's `battle.scene()`. */
export interface Scene {
  ruleset: string;
  sides: [string, string];
  round: number;
  max_rounds: number;
  decision: Decision | null;
  winner: Side | null;
  turn: string | null;
  attack: { attacker: string; target: string | null; text: string } | null;
  field: {
    width: number;
    height: number;
    cell: "square" | "zone";
    cells: { at: Place; kind: string; text: string; side: Side | null }[];
  };
  fighters: {
    id: string;
    name: string;
    side: Side;
    at: Place;
    standing: boolean;
    gauges: Gauge[];
    conditions: string[];
    details: string[];
    order: number | null;
    acted: boolean;
  }[];
}

export class SparringError extends Error {}
export class IllegalMove extends SparringError {}
/** A queued roll has more successes than its dice can give. */
export class ImpossibleRoll extends IllegalMove {}
