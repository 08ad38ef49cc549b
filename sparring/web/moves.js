// The buttons with which a person decides.

import { el } from "./dom.js";
import { preview } from "./field.js";
import { emblem } from "./gauges.js";
import { grouped, isPass, labelOf } from "./groups.js";
import { initials, percent } from "./words.js";

const NUMBERED = 9;
const MAX_TARGET_BUTTONS = 9;

export function moveButtons(fight, aim, advice) {
  const { moves, scene } = fight.frame;
  const { target } = aim;
  const chances = new Map(advice?.map(({ move, win_chance }) => [move.id, win_chance]));
  let count = 0;

  function button(move) {
    const [label, note] = labelOf(move);
    const key = isPass(move) ? "0" : ++count <= NUMBERED && String(count);
    const node = el(
      "button.move",
      { "data-key": move.id, "aria-keyshortcuts": key, ...playing(fight, move) },
      key && el("kbd", { "aria-hidden": "true" }, key),
      el("span.label", {}, label, note && el("small", {}, ` ${note}`)),
      chances.has(move.id) && el("span.chance", {}, percent(chances.get(move.id))),
    );
    node.classList.toggle("best", move.id === advice?.[0]?.move.id);
    node.classList.toggle("elsewhere", Boolean(target && move.target && move.target !== target));
    return node;
  }

  const passes = () => moves.filter(isPass).map(button);
  if (scene.decision.kind !== "turn") {
    return { body: el("div.answers", {}, moves.filter((move) => !isPass(move)).map(button), passes()), foot: null };
  }
  const group = ([name, members]) =>
    el("div.group", { role: "group", "aria-label": name }, el("h3", {}, name), el("div", {}, members.map(button)));
  return { body: [targetButtons(scene, aim), grouped(moves, target).map(group)], foot: passes() };
}

/** The handlers of any button that plays a move. */
export function playing(fight, move) {
  const [show, hide] = [() => preview(move.destination), () => preview(null)];
  return {
    // The second click of a double click would land on the next decision's buttons.
    onclick: ({ detail }) => detail < 2 && fight.play(move),
    onpointerenter: show,
    onfocus: show,
    onpointerleave: hide,
    onblur: hide,
  };
}

function targetButtons(scene, aim) {
  const { targets, target } = aim;
  if (targets.length < 2) return null;
  const group = (...content) =>
    el("div.group.targets", { role: "group", "aria-label": "Target" }, el("h3", {}, "Target"), el("div", {}, content));
  if (targets.length > MAX_TARGET_BUTTONS) {
    const options = targets.map(({ id, name }) => el("option", { value: id, selected: id === target }, name));
    const onchange = (event) => aim.next([event.target.value]);
    return group(el("select", { "aria-label": "Target", "data-key": "aim", onchange }, options));
  }
  const marks = initials(scene.fighters);
  const button = (fighter) => {
    const { id, name } = fighter;
    const attributes = {
      "aria-pressed": String(id === target),
      "aria-label": name,
      title: name,
      "data-key": `aim ${id}`,
    };
    return el(
      "button.target",
      { ...attributes, onclick: () => aim.next([id]) },
      emblem(fighter, marks.get(id)),
      el("span", {}, name),
    );
  };
  return group(targets.map(button));
}
