// The two sides of a draft: who plays each, who is in it with what numbers, and the ways to change that.

import { el, icon } from "../common/dom.js";
import { emblem, numbersOf } from "../common/gauges.js";
import { stepper } from "../common/inputs.js";
import { aboutPlayer, availablePlayer, playerOptions } from "../common/players.js";
import { capital, initials, spaced } from "../common/words.js";
import { keptParty } from "./draft.js";

const MAX_COUNT = 23;

/** `seats` has `players` and `dice`, by side, and is changed in place. */
export function teams(draft, stock, seats, actions) {
  const marks = initials(draft.scene.fighters);

  function member(figure) {
    const { id, name, side } = figure;
    const button = (word, symbol, onclick) => {
      const attributes = { "aria-label": `${word} ${name}`, title: word, "data-key": `${word} ${id}`, onclick };
      return el("button.plain.square", attributes, icon(symbol));
    };
    return el(
      "li",
      {},
      emblem(figure, marks.get(id)),
      el("b", {}, name),
      button("Edit", "edit", () => actions.edit(id)),
      button("Duplicate", "copy", () => actions.change((now) => now.duplicating(side, id))),
      button("Remove", "close", () => actions.change((now) => now.removing(side, id))),
      el("small", {}, numbersOf(figure)),
    );
  }

  return draft.scene.sides.map((name, side) => {
    const members = draft.scene.fighters.filter((fighter) => fighter.side === side);
    const notes = draft.notes[side].map((note) => el("li", {}, note));
    const bring = { "data-key": `add ${side}`, "aria-label": `Add characters to ${name}` };
    return el(
      "section.team",
      { "data-side": side, "aria-label": name },
      el("h4", {}, name),
      seat(name, side, draft.ruleset, seats),
      side === 0 && party(draft, actions),
      members.length ? el("ul.members", {}, members.map(member)) : el("p.quiet", {}, "Nobody is on this side yet."),
      stock.length > 0 && stockPicker(name, side, stock, seats, actions),
      el("button", { ...bring, onclick: () => actions.bring(side) }, icon("plus"), "Paste or upload characters"),
      notes.length > 0 &&
        el("details", {}, el("summary", {}, `Notes from the import (${notes.length})`), el("ul.notes", {}, notes)),
    );
  });
}

function seat(name, side, ruleset, { players, dice }) {
  const player = availablePlayer(players[side], ruleset);
  const about = el("small", {}, aboutPlayer(player));
  const choose = ({ target }) => (about.textContent = aboutPlayer((players[side] = target.value)));
  const select = el(
    "select.player",
    { "aria-label": `Who plays ${name}`, onchange: choose },
    playerOptions(ruleset, player),
  );
  const box = el("input", { type: "checkbox", checked: dice[side], onchange: () => (dice[side] = box.checked) });
  return [
    el("label.field", {}, el("span", {}, "Played by"), select, about),
    el("label.check", {}, box, "Rolls real dice"),
  ];
}

function party(draft, actions) {
  const kept = keptParty(draft.ruleset);
  const onchange = ({ target: { checked } }) => actions.change((now) => now.withParty(checked));
  const box = el("input", { type: "checkbox", checked: draft.usesParty, "data-key": "party", onchange });
  const keepable = !draft.usesParty && draft.state.sides[0].fighters.length > 0;
  return el(
    "p.row",
    {},
    kept && !draft.saved && el("label.check", {}, box, `Use my party of ${kept.fighters.length}`),
    keepable && el("button.plain", { onclick: actions.keepParty }, "Keep as my party"),
  );
}

function stockPicker(name, side, stock, { picked }, actions) {
  const option = (use) => el("option", { value: use, selected: use === picked[side] }, capital(spaced(use)));
  const attributes = { "aria-label": `Stock fighter for ${name}`, onchange: () => (picked[side] = select.value) };
  const select = el("select", attributes, stock.map(option));
  const count = stepper(`How many for ${name}`, { value: 1, min: 1, max: MAX_COUNT });
  const onclick = () =>
    actions.change((now) => {
      const [use, many] = [select.value, count.read()];
      if (!Number.isInteger(many) || many < 1 || many > MAX_COUNT)
        throw new Error(`How many: should be a whole number from 1 to ${MAX_COUNT}.`);
      return now.adding(side, [{ use, id: use, name: capital(spaced(use)), count: many }]);
    });
  const add = el("button", { "aria-label": `Add to ${name}`, "data-key": `stock ${side}`, onclick }, "Add");
  return el("p.stock", {}, select, count.node, add);
}
