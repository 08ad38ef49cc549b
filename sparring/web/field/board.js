// Builds the field's grid from a scene: squares that hold one token, or zones that grow to hold a crowd.

import { el, fill, icon } from "../common/dom.js";
import { bar, emblem, figure, healthChange } from "../common/gauges.js";
import { describeFighter, initials } from "../common/words.js";

const ICONS = new Set(["door", "open_door", "cover", "difficult", "goal", "weapon", "exit", "hazard"]);
const MAX_PER_COLUMN = 6;

export const placeId = ([x, y], prefix = "place") => `${prefix}-${x}-${y}`;

/** The columns and rows to draw. Of a field of zones, only the part that is in play, and so many `around` it. */
export function extentOf({ field, fighters }, around = 1) {
  return [field.width, field.height].map((size, axis) => {
    let [first, last] = [0, size - 1];
    if (field.cell === "zone") {
      const steps = fighters.flatMap(({ at }) => [at[axis] - around, at[axis] + around]);
      const used = [...steps, ...field.cells.map(({ at }) => at[axis])];
      [first, last] = [Math.max(first, Math.min(...used)), Math.min(last, Math.max(...used))];
    }
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

/** Set a board's tracks, and number its columns and rows. `frame` holds the board and its two rulers. */
export function layOutBoard(frame, board, scene, around = 1) {
  const [columns, rows] = tracksOf(scene, around);
  frame.dataset.cell = scene.field.cell === "zone" ? "zone" : "square";
  Object.assign(board.style, { gridTemplateColumns: columns, gridTemplateRows: rows });
  for (const [axis, lines] of extentOf(scene, around).entries()) {
    fill(
      frame.querySelector(axis ? ".ruler.rows" : ".ruler.columns"),
      lines.map((line) => el("span", {}, String(line))),
    );
  }
}

/** A row or column of zones is as large as its largest crowd needs. */
function tracksOf(scene, around) {
  const crowds = [...byPlace(scene.fighters).values()];
  return extentOf(scene, around).map((lines, axis) => {
    if (scene.field.cell !== "zone") return `repeat(${lines.length}, var(--cell))`;
    const track = (line) => {
      if (axis === 1) return "auto";
      const here = crowds.filter(([{ at }]) => at[axis] === line);
      const labelled = scene.field.cells.some(({ at }) => at[0] === line);
      if (!here.length) return `minmax(var(${labelled ? "--least-labelled" : "--least-zone"}), 1fr)`;
      const columns = Math.max(...here.map((crowd) => bySide(crowd).reduce((sum, band) => sum + columnsOf(band), 0)));
      return `minmax(calc(${columns} * var(--least-token)), ${3 * columns}fr)`;
    };
    return lines.map(track).join(" ");
  });
}

/** In a zone, each side's tokens stand together, in as many columns as they need. */
const bySide = (crowd) =>
  [0, 1].map((side) => crowd.filter((each) => each.side === side)).filter((band) => band.length);
const columnsOf = (band) => Math.ceil(band.length / MAX_PER_COLUMN);

function byPlace(things) {
  const places = new Map();
  for (const thing of things) places.set(placeId(thing.at), [...(places.get(placeId(thing.at)) ?? []), thing]);
  return places;
}

export function boardRows(scene, before, destinations, prefix = "place", around = 1) {
  const [columns, rows] = extentOf(scene, around);
  const [crowds, features, marks] = [byPlace(scene.fighters), byPlace(scene.field.cells), initials(scene.fighters)];
  const open = new Set(destinations.map((at) => placeId(at)));
  const zoned = scene.field.cell === "zone";

  const cell = (at) => {
    const id = placeId(at);
    const [crowd, things] = [crowds.get(id) ?? [], features.get(id) ?? []];
    const contents = [...crowd.map(describeFighter), ...things.map(({ text }) => text), open.has(id) && "Move here"];
    const attributes = {
      id: placeId(at, prefix),
      role: "gridcell",
      "aria-label": [`[${at.join(", ")}]`, ...contents.filter(Boolean)].join(" · "),
      "data-at": at.join(),
      "data-kinds": things.map(({ kind }) => kind).join(" "),
    };
    const tokens = (band) => band.map((fighter) => token(fighter, marks.get(fighter.id), scene, before));
    const bands = bySide(crowd).map((band) => el("div.band", { "--columns": columnsOf(band) }, tokens(band)));
    const place = zoned && el("span.place", {}, at.join(", "));
    const classes = `div.cell${open.has(id) ? ".open" : ""}${crowd.length ? ".held" : ""}`;
    return el(classes, attributes, place, things.map(feature), bands.length > 0 && el("div.crowd", {}, bands));
  };
  return rows.map((y) =>
    el(
      "div",
      { role: "row" },
      columns.map((x) => cell([x, y])),
    ),
  );
}

function feature({ kind, text, side }) {
  return ICONS.has(kind) && el("span.feature", { "data-side": side, title: text }, icon(kind), el("span", {}, text));
}

function token(fighter, mark, scene, before) {
  const { id, name, side, standing, gauges, conditions } = fighter;
  const node = el(
    "div.token",
    { "data-fighter": id, "data-side": side, title: describeFighter(fighter) },
    emblem(fighter, mark),
    el("span.name", {}, name),
    gauges[1] && el("span.second", {}, figure(gauges[1])),
    bar(gauges[0]),
    standing && conditions.length > 0 && el("span.marked"),
    healthChange(fighter, before),
  );
  node.classList.toggle("out", !standing);
  node.classList.toggle("deciding", id === scene.decision?.fighter);
  return node;
}
