// Finds newcomers a place among their own side. By default, they would start beside an enemy.

const BARRIERS = new Set(["wall", "door"]);

/** The first free place, going outward from the side's `origins` without crossing a wall. A zone is never full. */
export function placeNear(origins, side, field, taken) {
  if (field.cell === "zone") return origins[0];
  const home = [Math.floor(field.width * (side ? 0.7 : 0.25)), Math.floor(field.height / 2)];
  const queue = origins.length ? [...origins] : [home];
  const full = new Set([...taken, ...field.cells.map(({ at }) => at)].map(String));
  const barriers = field.cells.filter(({ kind }) => BARRIERS.has(kind)).map(({ at }) => at);
  const seen = new Set([...queue, ...barriers].map(String));
  for (const [x, y] of queue) {
    if (!full.has(String([x, y]))) return [x, y];
    for (const next of [
      [x, y + 1],
      [x, y - 1],
      [x - 1, y],
      [x + 1, y],
    ]) {
      const inside = next[0] >= 0 && next[0] < field.width && next[1] >= 0 && next[1] < field.height;
      if (inside && !seen.has(String(next))) queue.push(next);
      seen.add(String(next));
    }
  }
  return undefined;
}
