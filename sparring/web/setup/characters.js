// Shows the characters that were read, with their numbers and what could not be modelled, and hands over those ticked.

import * as api from "../common/api.js";
import { $, el, fill } from "../common/dom.js";
import { numbersOf } from "../common/gauges.js";
import { report } from "../common/notices.js";
import { blank, unplaced } from "./draft.js";

const AT_A_TIME = 20;

/** How each would stand in a fight. */
async function figuresOf(ruleset, fighters) {
  const figures = [];
  for (let first = 0; first < fighters.length; first += AT_A_TIME) {
    const state = blank(ruleset);
    const single = ({ count, ...fighter }, index) => ({ ...unplaced(fighter), id: String(index) });
    state.sides[0].fighters = fighters.slice(first, first + AT_A_TIME).map(single);
    figures.push(...(await api.preview(state)).scene.fighters);
  }
  return figures;
}

/** `add(side, fighters, {notes, replacing})` rejects if they do not fit. */
export async function offerCharacters({ fighters, notes }, draft, wantedSide, add) {
  const [dialog, figures] = [$("characters"), await figuresOf(draft.ruleset, fighters)];
  const ticks = fighters.map(() => el("input", { type: "checkbox", checked: true }));
  const entry = ({ id, name = id, count }, index) => {
    const words = el(
      "span",
      {},
      el("b", {}, name, count > 1 && ` × ${count}`),
      el("small", {}, numbersOf(figures[index])),
    );
    return el("label.check", {}, ticks[index], words);
  };
  // The server names a note about the whole file after the request's field.
  const told = notes.map((note) => note.replace(/^(text|base64): /, ""));
  const suggestReplacing = () => {
    const side = $("found-side").selectedIndex;
    const untouched = JSON.stringify(draft.state.sides[0].fighters) === JSON.stringify(draft.ownParty);
    $("replacing").checked = side === 0 && untouched && Boolean(draft.source) && !draft.saved;
  };

  fill($("found-fighters"), fighters.map(entry));
  fill(
    $("found-notes"),
    told.map((note) => el("li", {}, note)),
  );
  fill(
    $("found-side"),
    draft.scene.sides.map((name, side) => el("option", { selected: side === wantedSide }, name)),
  );
  $("found-verdict").textContent = told.length ? "Not modelled, or assumed:" : "Everything was modelled.";
  $("found-side").onchange = suggestReplacing;
  suggestReplacing();
  report($("characters-fault"), null);
  dialog.onsubmit = async () => {
    const chosen = fighters.filter((_, index) => ticks[index].checked);
    const dropped = fighters.filter((fighter) => !chosen.includes(fighter));
    const kept = told.filter((note) => !dropped.some(({ name }) => note.startsWith(`${name}: `)));
    try {
      await add($("found-side").selectedIndex, chosen, { notes: kept, replacing: $("replacing").checked });
      dialog.close();
    } catch (error) {
      report($("characters-fault"), error);
    }
  };
  dialog.showModal();
  $("add-found").focus();
}
