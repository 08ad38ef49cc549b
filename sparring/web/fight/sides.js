// The two sides: who plays each, and a card for each fighter.

import { $, el, enable, fill, icon, whenChanged } from "../common/dom.js";
import { bar, emblem, figure, healthChange } from "../common/gauges.js";
import { playerOptions } from "../common/players.js";
import { initials, ordinal } from "../common/words.js";

/** The controls outlive each move, so that a click or an open menu is not lost while agents play. */
export function sidesView(fight, { rule }) {
  let cards = new Map();

  const build = whenChanged(() => {
    const { scene } = fight.frame;
    const marks = initials(scene.fighters);
    cards = new Map(scene.fighters.map((fighter) => [fighter.id, card(fighter, marks.get(fighter.id), rule)]));
    const sections = scene.sides.map((name, side) => {
      const members = scene.fighters.filter((fighter) => fighter.side === side).map(({ id }) => cards.get(id));
      const head = el("header", {}, el("h2", {}, name), player(fight, name, side), diceButton(fight, name, side));
      return el("section.side", { "data-side": side }, head, el("ul", {}, members));
    });
    fill($("sides"), sections);
  });

  const update = whenChanged(({ scene }, present) => {
    const before = fight.frames[fight.cursor - 1]?.scene;
    for (const fighter of scene.fighters) {
      const node = cards.get(fighter.id);
      node.classList.toggle("out", !fighter.standing);
      node.classList.toggle("deciding", fighter.id === scene.decision?.fighter);
      fill(node.querySelector(".order"), orderOf(fighter));
      fill(node.querySelector(".standing"), standing(fighter, before));
      enable(node.querySelector("button"), present);
    }
    reveal(cards.get(scene.decision?.fighter));
  });

  return () => {
    const { scene } = fight.frame;
    const cast = scene.fighters.map(({ id, name, side }) => [id, name, side]);
    const layout = JSON.stringify([scene.ruleset, scene.sides, cast, fight.players, fight.dice, fight.replaying]);
    build(layout);
    update(fight.frame, fight.present, layout);
  };
}

function player(fight, name, side) {
  if (fight.replaying) return el("span.quiet", {}, fight.players[side]);
  const onchange = ({ target }) => fight.setPlayer(side, target.value);
  const options = playerOptions(fight.frame.scene.ruleset, fight.players[side]);
  return el("select", { "aria-label": `Who plays ${name}`, "data-key": `player ${side}`, onchange }, options);
}

function diceButton(fight, name, side) {
  const attributes = {
    "aria-label": `Real dice for ${name}`,
    "aria-pressed": String(fight.dice[side]),
    title: "Roll real dice",
    "data-key": `dice ${side}`,
    onclick: () => fight.setDice(side, !fight.dice[side]),
  };
  return !fight.replaying && el("button.square", attributes, icon("die"));
}

function card(fighter, mark, rule) {
  const ruling = { "aria-label": `Ruling on ${fighter.name}`, title: "Ruling", "data-key": `rule ${fighter.id}` };
  return el(
    "li.card",
    {},
    emblem(fighter, mark),
    el("h3", { title: fighter.name }, fighter.name),
    el("span.order"),
    el("button.plain.square", { ...ruling, onclick: () => rule(fighter.id) }, icon("edit")),
    el("div.standing"),
  );
}

function orderOf({ order, acted }) {
  return order && el(acted ? "span.acted" : "span", { title: "Turn order" }, ordinal(order), acted && ", acted");
}

function standing(fighter, before) {
  const [health, ...others] = fighter.gauges;
  const outOf = typeof health.max === "number" && `/${health.max}`;
  const figures = el("span.figure", {}, `${health.label} `, el("b", {}, String(health.value)), outOf);
  return [
    el("div.health", {}, bar(health), healthChange(fighter, before), figures),
    fighter.standing && el("div.figures", {}, others.map(figure)),
    fighter.standing && fighter.details?.map((words) => el("small.details", {}, words)),
    fighter.conditions.length > 0 &&
      el(
        "ul.conditions",
        {},
        fighter.conditions.map((words) => el("li", {}, words)),
      ),
  ];
}

/** Scrolls the list alone, where `scrollIntoView` would also move a narrow page. */
function reveal(node) {
  const list = $("sides");
  if (!node || list.matches(":hover, :focus-within")) return;
  const [inner, outer] = [node.getBoundingClientRect(), list.getBoundingClientRect()];
  const heading = node.closest(".side").firstChild.offsetHeight;
  list.scrollTop += Math.min(0, inner.top - outer.top - heading) + Math.max(0, inner.bottom - outer.bottom);
}
