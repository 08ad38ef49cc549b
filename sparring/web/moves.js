// The buttons with which a person decides.

import { el } from "./dom.js";
import { preview } from "./field.js";
import { emblem } from "./gauges.js";
import { grouped, isPass, labelOf } from "./groups.js";
import { capital, initials, percent } from "./words.js";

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
    const answers = el("div.answers", {}, moves.filter((move) => !isPass(move)).map(button), passes());
    return { body: [answers, amountMenus(fight)], foot: null };
  }
  const group = ([name, members]) =>
    el("div.group", { role: "group", "aria-label": name }, el("h3", {}, name), el("div", {}, members.map(button)));
  return { body: [targetButtons(scene, aim), grouped(moves, target).map(group), amountMenus(fight)], foot: passes() };
}

/** For what a person may buy by the amount, such as the dice of an Excellency. */
function amountMenus(fight) {
  const { moves, amounts } = fight.frame;
  const menus = Object.entries(amounts).map(([stem, most]) => {
    const label = moves.find(({ id }) => id === stem)?.text ?? capital(stem);
    const onchange = ({ target: { value } }) => fight.play({ id: `${stem}+${value}`, text: `${label}: ${value}` });
    const options = Array.from({ length: most }, (_, index) => el("option", { value: index + 1 }, `${label}: ${index + 1}`));
    const prompt = el("option", { value: "", disabled: true, selected: true }, `${label}…`);
    return el("select", { "aria-label": label, "data-key": stem, onchange }, prompt, options);
  });
  if (!menus.length) return null;
  return el("div.group.amounts", { role: "group", "aria-label": "Amount" }, el("h3", {}, "Amount"), el("div", {}, menus));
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
