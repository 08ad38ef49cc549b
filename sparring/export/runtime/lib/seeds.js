// Seeds, and the noise that agents draw on.

import { SparringError, choices, isBlock, quoted } from "./errors.js";

// A BigInt of 63 bits, or undefined if the options have no seed.
export function seedIn(options, others = []) {
  if (!isBlock(options)) throw new SparringError(`Options are an object, as in { seed: 1 }, not ${quoted(options)}.`);
  const known = ["seed", ...others];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new SparringError(`There is no option ${quoted(unknown)}. ${choices(known)}`);
  const { seed } = options;
  if (seed === undefined || seed === null) return undefined;
  if (!(Number.isSafeInteger(seed) || typeof seed === "bigint") || seed < 0) {
    throw new SparringError(`A seed is a whole number from 0 up, not ${quoted(seed)}.`);
  }
  return BigInt.asUintN(63, BigInt(seed));
}

export function freshSeed() {
  return crypto.getRandomValues(new BigUint64Array(1))[0] >> 1n;
}

const WORDS = 624;

// Numbers of 63 bits from the Mersenne Twister, as Python draws them, so that a seeded agent plays as it does there.
export function* noise(seed) {
  const words = twister(seed >> 32n ? [seed & 0xffffffffn, seed >> 32n].map(Number) : [Number(seed)]);
  while (true) yield BigInt(words.next().value) | (BigInt(words.next().value >>> 1) << 32n);
}

function* twister(key) {
  const state = new Uint32Array(WORDS).fill(19650218);
  const mixed = (at, factor) => Math.imul(state[at - 1] ^ (state[at - 1] >>> 30), factor);
  for (let at = 1; at < WORDS; at++) state[at] = mixed(at, 1812433253) + at;
  for (let step = 0, at = 1; step < 2 * WORDS - 1; step++) {
    const first = step < WORDS;
    const added = first ? key[step % key.length] + (step % key.length) : -at;
    state[at] = (state[at] ^ mixed(at, first ? 1664525 : 1566083941)) + added;
    if (++at === WORDS) [state[0], at] = [state[WORDS - 1], 1];
  }
  state[0] = 0x80000000;
  for (let at = 0; ; at = (at + 1) % WORDS) {
    const joined = (state[at] & 0x80000000) | (state[(at + 1) % WORDS] & 0x7fffffff);
    let word = (state[at] = state[(at + 397) % WORDS] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0));
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    yield (word ^ (word >>> 18)) >>> 0;
  }
}
