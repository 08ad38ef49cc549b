// The buttons with which a person decides.

import { el, whenChanged } from "../common/dom.js";
import { stepper } from "../common/inputs.js";
import { preview } from "../field/field.js";
import { emblem } from "../common/gauges.js";
import { grouped, isPass, labelOf } from "./groups.js";
import { capital, initials, percent } from "../common/words.js";

const NUMBERED = 9;
const MAX_TARGET_BUTTONS = 9;
const ECHO = 600;

let last = { key: undefined, decision: null };
let drawnAt = 0;
const noteDecision = whenChanged(() => (drawnAt = performance.now()));

export function moveButtons(fight, aim, advice, rule) {
  const { moves, scene, explanations } = fight.frame;
  const { target } = aim;
  const chances = new Map(advice?.map(({ move, win_chance }) => [move.id, win_chance]));
  let count = 0;
  noteDecision(scene);

  function button(move) {
    const [label, note] = labelOf(move, explanations?.[move.id]);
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
    const answers = el("div.answers", {}, moves.filter((move) => !isPass(move)).map(button));
    return { body: [answers, extras(fight, rule)], foot: passes() };
  }
  const group = ([name, members]) =>
    el("div.group", { role: "group", "aria-label": name }, el("h3", {}, name), el("div", {}, members.map(button)));
  return { body: [targetButtons(scene, aim), grouped(moves, target).map(group), extras(fight, rule)], foot: passes() };
}

/** What a person may buy by the amount, such as the dice of an Excellency, and the way to a ruling. */
function extras(fight, rule) {
  const { moves, amounts, scene } = fight.frame;
  const purchase = ([stem, most]) => {
    const label = moves.find(({ id }) => id === stem)?.text ?? capital(stem);
    const amount = stepper(label, { value: 1, min: 1, max: most });
    const onclick = () => fight.play({ id: `${stem}+${amount.read()}`, text: `${label}: ${amount.read()}` });
    const button = el("button", { "data-key": stem, onclick }, label, el("small", {}, `up to ${most}`));
    return el(
      "span.row",
      { onkeydown: ({ key, target }) => key === "Enter" && target !== button && onclick() },
      button,
      amount.node,
    );
  };
  const ruling = el(
    "button",
    { "data-key": "rule", onclick: () => rule(scene.decision.fighter) },
    "Modifier or ruling",
  );
  const content = el("div", {}, Object.entries(amounts).map(purchase), ruling);
  return el("div.group.amounts", { role: "group", "aria-label": "Add" }, el("h3", {}, "Add"), content);
}

/** The second of two quick presses would land on the next decision, which the person has not yet seen. */
function isEcho(key, { decision }) {
  const moved = decision.fighter !== last.decision?.fighter || decision.kind !== last.decision.kind;
  return key === last.key && moved && performance.now() - drawnAt < ECHO;
}

/** The handlers of any button that plays a move. */
export function playing(fight, move) {
  const [show, hide] = [() => preview(move.destination), () => preview(null)];
  const onclick = ({ detail, currentTarget }) => {
    const [key, { scene }] = [currentTarget.getAttribute("aria-keyshortcuts"), fight.frame];
    if (detail > 1 || (fight.cursor > 0 && isEcho(key, scene))) return;
    last = { key, decision: scene.decision };
    fight.play(move);
  };
  return { onclick, onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide };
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
