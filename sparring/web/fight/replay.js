// Replay files, as `sparring fight --replay` writes them: a frame a line, each as its changes from the one before.

const FORMAT = 1;
const MAX_SIDE = 99;

export function replayText({ title, players, frames }) {
  const lines = frames.map(({ move, events, win_chance, scene, state }, index) => {
    const now = { scene, state };
    const before = index && { scene: frames[index - 1].scene, state: frames[index - 1].state };
    const told = { move: move ?? undefined, events, win_chance: win_chance ?? undefined };
    return JSON.stringify({ ...told, ...(before ? { changes: [...changes(before, now, [])] } : now) });
  });
  const head = JSON.stringify({ format: FORMAT, encounter: title, players }).slice(0, -1);
  return `${head},"frames":[\n${lines.join(",\n")}\n]}\n`;
}

const isBlock = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function* changes(old, now, path) {
  if (isBlock(old) && isBlock(now)) {
    for (const key of Object.keys(old)) if (!Object.hasOwn(now, key)) yield [[...path, key]];
    for (const [key, value] of Object.entries(now)) yield* changes(old[key], value, [...path, key]);
  } else if (Array.isArray(old) && Array.isArray(now) && old.length === now.length && isBlock(now[0])) {
    for (const [index, value] of now.entries()) yield* changes(old[index], value, [...path, index]);
  } else if (JSON.stringify(old) !== JSON.stringify(now)) {
    yield [path, now];
  }
}

/** The server unfolds a replay's frames, but passes their scenes on unread. */
export function drawable({ encounter, players, frames }) {
  const damaged = frames.findIndex(({ scene }) => !isDrawable(scene));
  if (damaged >= 0) throw new Error(`frames[${damaged}].scene: cannot be drawn. The file is damaged.`);
  return { title: encounter, players, frames };
}

const isText = (value) => typeof value === "string";
const isSide = (value) => value === 0 || value === 1;
const below = (value, bound) => Number.isInteger(value) && value >= 0 && value < bound;
const all = (list, test) => Array.isArray(list) && list.every((item) => item !== null && test(item));

function isDrawable({ sides, field, fighters, decision, attack, winner, round }) {
  if (!below(field?.width - 1, MAX_SIDE) || !below(field.height - 1, MAX_SIDE)) return false;
  const isPlaced = ({ at }) => below(at?.[0], field.width) && below(at[1], field.height) && Array.isArray(at);
  const isGauge = ({ label, value, max }) => isText(label) && Number.isInteger(value) && Number.isInteger(max ?? 0);
  const isFighter = (each) =>
    isText(each.id) &&
    isText(each.name) &&
    isSide(each.side) &&
    isPlaced(each) &&
    all(each.conditions, isText) &&
    all(each.details ?? [], isText) &&
    Number.isInteger(each.order ?? 0) &&
    all(each.gauges, isGauge) &&
    each.gauges.length > 0;
  return (
    all(sides, isText) &&
    sides.length === 2 &&
    Number.isInteger(round) &&
    isSide(winner ?? 0) &&
    all(field.cells, (cell) => isPlaced(cell) && isText(cell.kind) && isText(cell.text)) &&
    all(fighters, isFighter) &&
    fighters.length > 0 &&
    (!attack || isText(attack.text)) &&
    (!decision || (isSide(decision.side) && fighters.some(({ id }) => id === decision.fighter)))
  );
}
