// The arrow from an attacker to the target: the pending attack's, or else the one that was just made.

import { svg } from "../common/dom.js";

const ATTACK_EVENTS = new Set(["attack", "cast"]);
const HEAD = 10;

export function arrowFor({ scene, events }, before, tokens, board) {
  const made = events.findLast(({ kind }) => ATTACK_EVENTS.has(kind));
  const attack = scene.attack ?? (made ? { attacker: made.fighter, target: made.target } : before?.scene.attack);
  const ends = [tokens.get(attack?.attacker), tokens.get(attack?.target)];
  if (!ends[0] || !ends[1] || ends[0] === ends[1]) return null;
  const [from, to] = ends.map((token) => boxOf(token, board));
  // A zone's tokens have names on them, so the arrow joins their facing edges. A square's starts near the middle.
  const zoned = scene.field.cell === "zone";
  const [start, end] = zoned ? [edge(from, to), edge(to, from)] : [from, to];
  const inset = zoned ? 2 : from.width * 0.28;
  const tip = Math.hypot(end.x - start.x, end.y - start.y) - inset;
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: scene.attack ? "pending" : "made", transform: `translate(${start.x} ${start.y}) rotate(${degrees})` },
    svg("path", { class: "shaft", d: `M${inset} 0H${tip - HEAD}` }),
    svg("path", { d: `M${tip} 0l${-HEAD} ${-HEAD * 0.6}v${HEAD * 1.2}z` }),
  );
}

function boxOf(token, board) {
  const [{ left, top, width, height }, origin] = [token.getBoundingClientRect(), board.getBoundingClientRect()];
  return { x: left + width / 2 - origin.left, y: top + height / 2 - origin.top, width, height };
}

function edge(box, other) {
  const [across, down] = [other.x - box.x, other.y - box.y];
  if (Math.abs(across) > (box.width + other.width) / 2)
    return { x: box.x + (Math.sign(across) * box.width) / 2, y: box.y };
  return { x: box.x, y: box.y + (Math.sign(down) * box.height) / 2 };
}
