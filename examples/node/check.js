// Plays an export's test vectors, and compares each answer with Python's.
//
//   sparring export trained --ruleset exalted --out exalted-policy
//   npm install --prefix examples/node
//   node examples/node/check.js exalted-policy

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode, loadPolicy } from "./policy.js";

function fail(message) {
  console.error(message);
  process.exit(2);
}

const folder = process.argv[2] ?? fail("Name a folder that `sparring export` wrote.");

function read({ file, sha256 }) {
  let bytes;
  try {
    bytes = readFileSync(join(folder, file));
  } catch (error) {
    fail(`${error.message}. Name a folder that \`sparring export\` wrote.`);
  }
  if (sha256 && createHash("sha256").update(bytes).digest("hex") !== sha256) {
    fail(`${file} does not match its checksum. Export it again.`);
  }
  return bytes;
}

const manifest = JSON.parse(read({ file: "manifest.json" }));
if (manifest.format !== 1) fail(`The manifest has format ${manifest.format}, and this example reads format 1.`);
const { vectors } = JSON.parse(read(manifest.vectors));
const policy = await loadPolicy(read(manifest.policy), manifest.inputs.mask.type);

let same = 0;
let gap = 0;
for (const [number, vector] of vectors.entries()) {
  const { action, probabilities, value } = await policy(vector.observation, vector.mask);
  const errors = vector.moves.map((move) => probabilities[move.action] - move.probability);
  gap = Math.max(gap, ...[value - vector.value, ...errors].map(Math.abs));
  const agrees = vector.moves.find((move) => move.action === action)?.id === vector.best;
  if (agrees) same += 1;
  if (!agrees || number < 3) {
    const { verb, target } = decode(manifest, action, vector.slots);
    console.log(`${vector.encounter}: ${vector.slots[0]} plays ${verb}${target ? ` on ${target}` : ""}; in Python, ${vector.best}`);
  }
}
console.log(`${same} of ${vectors.length} moves are the same as Python's. The outputs differ by at most ${gap.toExponential(1)}.`);
process.exitCode = same === vectors.length && gap <= manifest.vectors.tolerance ? 0 : 1;
