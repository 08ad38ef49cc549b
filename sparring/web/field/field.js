// The field: its size on the screen, its cursor, and what a click or a key does on it.

import { arrowFor } from "./arrow.js";
import { boardRows, extentOf, layOutBoard, placeId } from "./board.js";
import { $, el, fill, icon, whenChanged } from "../common/dom.js";
import { fighterIn } from "../common/words.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SQUARE = { least: 14, readable: 20, touchable: 34, most: 84 };
const ZOOM = 1.25;
const LEAST_SCALE = { readable: 50, touchable: 70 };
const AXES = [
  ["left", "right"],
  ["top", "bottom"],
];
const [RULER, MARGINS] = [20, 34];
/** The squares kept in view around the cursor: as far as a Move goes. */
const SURROUNDINGS = 6;

export function fieldView(fight, aim) {
  const [board, scroller] = [$("board"), $("scroller")];
  const tokens = () => new Map([...board.querySelectorAll(".token")].map((node) => [node.dataset.fighter, node]));
  let cursor = [0, 0];
  let zoom = 1;
  let square = 0;

  function layOut() {
    if (!fight.frame) return;
    const { width, height } = fight.frame.scene.field;
    const fit = Math.min(
      (scroller.offsetWidth - MARGINS) / width,
      (scroller.offsetHeight - MARGINS) / height,
      SQUARE.most,
    );
    const usual = Math.max(fit, matchMedia("(pointer: coarse)").matches ? SQUARE.touchable : SQUARE.readable);
    square = Math.floor(usual * zoom);
    scroller.style.setProperty("--cell", `${square}px`);
    shrinkZones();
    fill($("arrows"), arrowFor(fight.frame, fight.frames[fight.cursor - 1], tokens(), board));
  }

  /** How far those who stand stick out of the view, at its start and its end, along one axis. */
  function overhangs(start, end) {
    const boxes = [...board.querySelectorAll(".token:not(.out)")].map((token) => token.getBoundingClientRect());
    const outer = scroller.getBoundingClientRect();
    const before = outer[start] + RULER - Math.min(...boxes.map((box) => box[start]));
    return [before, Math.max(...boxes.map((box) => box[end])) - outer[end] + RULER / 2];
  }

  /** Zones have no zoom buttons, so they shrink until every fighter can be in view. */
  function shrinkZones() {
    const fits = () => AXES.every((axis) => overhangs(...axis).reduce((one, other) => one + other) <= 0);
    const least = matchMedia("(pointer: coarse)").matches ? LEAST_SCALE.touchable : LEAST_SCALE.readable;
    board.style.zoom = 1;
    if (fight.frame.scene.field.cell !== "zone") return;
    for (let scale = 95; scale >= least && !fits(); scale -= 5) board.style.zoom = scale / 100;
  }

  /** If those who stand can all be in view, scroll so that they are. */
  function revealEveryone() {
    const distance = ([before, after]) => (before + after > 0 ? 0 : Math.max(0, after) - Math.max(0, before));
    scroller.scrollBy(...AXES.map((axis) => distance(overhangs(...axis))));
  }

  function zoomBy(factor) {
    if (factor < 1 ? square <= SQUARE.least : square >= SQUARE.most) return;
    zoom *= factor;
    layOut();
    reveal($(placeId(cursor)));
  }

  function reveal(cell) {
    const [inner, outer] = [cell.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const overhang = (start, end, size) => {
      const margin = Math.max(0, Math.min(SURROUNDINGS * square, (outer[size] - inner[size]) / 2));
      return Math.min(0, inner[start] - outer[start] - margin) + Math.max(0, inner[end] - outer[end] + margin);
    };
    scroller.scrollBy(overhang("left", "right", "width"), overhang("top", "bottom", "height"));
  }

  function pointAt(at) {
    const lines = extentOf(fight.frame.scene);
    cursor = at.map((value, axis) => Math.max(lines[axis][0], Math.min(lines[axis].at(-1), value)));
    const cell = $(placeId(cursor));
    board.querySelector(".cursor")?.classList.remove("cursor");
    cell.classList.add("cursor");
    board.setAttribute("aria-activedescendant", cell.id);
    caption(board.matches(":focus-visible") ? cell : null);
    reveal(cell);
  }

  function caption(cell) {
    const { cell: kind } = fight.frame.scene.field;
    const usual = board.querySelector(".open") ? `Choose a lit ${kind} to move there, or a fighter to aim at.` : "";
    $("caption").textContent = cell?.getAttribute("aria-label") ?? usual;
  }

  function choose(cell) {
    const [x, y] = cell.dataset.at.split(",");
    if (cell.matches(".open")) fight.play({ id: `move+to:${x},${y}`, text: `Move to [${x}, ${y}]` });
    else aim.next([...cell.querySelectorAll(".token")].map((token) => token.dataset.fighter));
  }

  board.onclick = ({ target }) => {
    const [cell, token] = [target.closest(".cell"), target.closest(".token:not(.out)")];
    if (!cell) return;
    caption(cell);
    if (token) aim.next([token.dataset.fighter]);
    else choose(cell);
  };
  board.onpointerover = ({ target }) => caption(target.closest(".cell"));
  board.onpointerleave = board.onblur = () => caption(null);
  board.onfocus = () => board.matches(":focus-visible") && pointAt(cursor);
  board.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (step) pointAt([cursor[0] + step[0], cursor[1] + step[1]]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) choose($(placeId(cursor)));
    event.preventDefault();
  };
  $("zoom-in").onclick = () => zoomBy(ZOOM);
  $("zoom-out").onclick = () => zoomBy(1 / ZOOM);
  new ResizeObserver(layOut).observe(scroller);

  const resetZoom = whenChanged(() => (zoom = 1));
  const draw = whenChanged(({ scene, destinations }, playable) => {
    const from = new Map([...tokens()].map(([id, node]) => [id, placeOn(board, node)]));
    layOutBoard($("field"), board, scene);
    board.dataset.side = scene.decision?.side ?? "";
    fill(board, boardRows(scene, fight.frames[fight.cursor - 1]?.scene, playable ? destinations : []));
    const goals = scene.field.cells.filter(({ kind }) => kind === "goal");
    fill(
      $("goals"),
      goals.map(({ side, text }) => el("span", { "data-side": side }, icon("goal"), text)),
    );
    resetZoom(scene.field.width, scene.field.height);
    layOut();
    pointAt(fighterIn(scene, scene.decision?.fighter)?.at ?? cursor);
    revealEveryone();
    for (const [id, node] of tokens()) animateMove(node, from.get(id), placeOn(board, node));
  });

  return () => {
    draw(fight.frame, fight.awaitsPerson);
    for (const [id, node] of tokens()) node.classList.toggle("aimed", id === aim.target);
  };
}

/** Light up where a listed move would end, or nowhere. */
export function preview(destination) {
  $("board").querySelector(".previewed")?.classList.remove("previewed");
  if (destination) $(placeId(destination))?.classList.add("previewed");
}

function placeOn(board, node) {
  const [inner, outer] = [node.getBoundingClientRect(), board.getBoundingClientRect()];
  return [inner.left - outer.left, inner.top - outer.top];
}

function animateMove(node, from, to) {
  if (!from || String(from) === String(to) || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const translate = [`${from[0] - to[0]}px ${from[1] - to[1]}px`, "0 0"];
  node.animate({ translate }, { duration: 260, easing: "ease-out" });
}
