// The field of a draft, on which its fighters are placed: choose one, and then a place.

import { boardRows, layOutBoard } from "../field/board.js";
import { $, el, fill, icon } from "../common/dom.js";
import { fighterIn } from "../common/words.js";

const SQUARE = { least: 18, most: 40 };
const ZONES_AROUND = 2;

/** Returns the function that draws a draft. */
export function mapView({ change }) {
  const [frame, board] = [$("plan"), $("plan-board")];
  let [draft, chosen] = [null, null];

  function draw() {
    const { scene, state, goals } = draft;
    const fighter = fighterIn(scene, chosen);
    const placeable = state.sides.some(({ fighters }) => fighters.some(({ at }) => at));
    frame.hidden = !placeable;
    layOutBoard(frame, board, scene, ZONES_AROUND);
    fill(board, boardRows(scene, null, [], "plan", ZONES_AROUND));
    for (const token of board.querySelectorAll(".token"))
      token.classList.toggle("aimed", token.dataset.fighter === chosen);
    $("plan-caption").textContent = fighter
      ? `Choose a place for ${fighter.name}.`
      : "Choose a fighter, and then a place.";
    fill($("plan-goals"), goals.map(goal));
    fit();
  }

  function fit() {
    if (!draft) return;
    const square = Math.floor((frame.clientWidth - 48) / draft.scene.field.width);
    board.parentNode.parentNode.style.setProperty(
      "--cell",
      `${Math.max(SQUARE.least, Math.min(SQUARE.most, square))}px`,
    );
  }

  function goal(each) {
    const remove = { "aria-label": `Remove ${each.text}`, onclick: () => change((now) => now.withoutGoal(each)) };
    const words = `${each.text}, for ${draft.scene.sides[each.side]}`;
    return el(
      "li.row",
      { "data-side": each.side },
      icon("goal"),
      words,
      el("button.plain.square", remove, icon("close")),
    );
  }

  board.onclick = ({ target }) => {
    const [cell, token, id] = [target.closest(".cell"), target.closest(".token"), chosen];
    chosen = token && token.dataset.fighter !== id ? token.dataset.fighter : null;
    draw();
    if (cell && !token && id) change((now) => now.editing(id, { at: cell.dataset.at.split(",").map(Number) }));
  };
  new ResizeObserver(fit).observe(frame);

  return (shown) => {
    draft = shown;
    draw();
  };
}
