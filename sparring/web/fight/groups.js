// Sorts the legal moves into groups, by the first word of each verb.

import { capital } from "../common/words.js";

const GROUPS = {
  Attack: ["withering", "decisive", "attack", "flourish"],
  Grapple: ["savage", "throw", "restrain", "release"],
  Magic: ["cast", "charm", "excellency", "willpower"],
  Gambits: ["disarm", "unhorse", "distract", "grapple", "gambit"],
  Prepare: ["focus", "tag", "aim", "flurry"],
  Defend: ["full_defense", "defend_other", "take_cover", "hide"],
  Move: ["move", "rush", "disengage", "withdraw", "rise", "leave"],
};
const OTHER = "Other";
const PASSES = ["end_turn", "decline"];

const stemOf = ({ verb }) => verb.split("+")[0];
const groupOf = (move) => Object.keys(GROUPS).find((name) => GROUPS[name].includes(stemOf(move))) ?? OTHER;

export const isPass = ({ verb }) => PASSES.includes(verb);

/** `[name, moves]` pairs, with one move for each verb: on `target` if that is legal, or else on its first target. */
export function grouped(moves, target) {
  const byVerb = new Map();
  for (const move of moves) if (!byVerb.has(move.verb) || move.target === target) byVerb.set(move.verb, move);
  const shown = [...byVerb.values()].filter((move) => !isPass(move));
  const groups = [...Object.keys(GROUPS), OTHER].map((name) => [name, shown.filter((move) => groupOf(move) === name)]);
  return groups.filter(([, members]) => members.length);
}

/** A button's label and small print, less the words that its group's heading gives. */
export function labelOf(move, explanation) {
  const [, tag, brief] = (stemOf(move) === "tag" && move.text.match(/^Tag: (.+) \((.+)\)$/)) || [];
  if (tag) return [tag, explanation ? `${brief}; ${explanation}` : brief];
  const label = stemOf(move) === "move" ? capital(move.text.replace(/^Move /, "")) : move.text;
  return [label, explanation && capital(explanation)];
}
