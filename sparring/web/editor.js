// Edits a fighter in mid-fight. The server's schema says which fields there are, and the server checks the result.

import * as api from "./api.js";
import { controlFor } from "./controls.js";
import { $, fill } from "./dom.js";
import { Errand } from "./errand.js";
import { alarm, report } from "./notices.js";
import { describeFighter, fighterIn, spaced } from "./words.js";

/** What a game master changes most. All other fields are folded away. */
const USUAL = {
  exalted: "damage initiative motes willpower_points onslaught status at name prone hidden full_defense".split(" "),
  momentum: "damage body momentum spirit initiative potions at name conditions focused retreated".split(" "),
};
const FIXED = ["id", "use", "count"];

const entryIn = (state, id) => state.sides.flatMap((side) => side.fighters).find((fighter) => fighter.id === id);

/** Returns the function that opens the dialog on a fighter's id. */
export function editorDialog(fight) {
  const [dialog, errand] = [$("editor"), new Errand()];
  let schemas = null;
  dialog.addEventListener("close", () => errand.cancel());

  async function open(id) {
    schemas ??= await api.schemas();
    if (!fight.live || !fighterIn(fight.frame.scene, id) || document.querySelector("dialog[open]")) return;
    const { state, scene } = fight.frame;
    const { properties } = schemas[`${state.ruleset}.FighterSpec`];
    const usual = USUAL[state.ruleset] ?? [];
    const rest = Object.keys(properties).filter((name) => !usual.includes(name) && !FIXED.includes(name));
    const control = (name) => {
      const made = controlFor(name, properties[name], entryIn(state, id)[name], usual.includes(name));
      return { ...made, name, was: made.read() };
    };
    const [first, others] = [usual.map(control), rest.map(control)];
    const { name } = fighterIn(scene, id);

    $("editor-title").textContent = `Edit ${name}`;
    $("editor-summary").textContent = describeFighter(fighterIn(scene, id));
    fill(
      $("usual-fields"),
      first.map(({ node }) => node),
    );
    fill(
      $("other-fields"),
      others.map(({ node }) => node),
    );
    $("more-fields").open = false;
    report($("editor-fault"), null);
    dialog.onsubmit = () => {
      const work = (signal) => apply(id, name, [...first, ...others], signal);
      errand.run(work).catch((error) => report($("editor-fault"), error));
    };
    dialog.showModal();
    dialog.querySelector("input").select();
  }

  async function apply(id, name, controls, signal) {
    const changes = controls
      .map((control) => ({ ...control, now: control.read() }))
      .filter(({ was, now }) => JSON.stringify(was) !== JSON.stringify(now));
    if (changes.length) {
      const state = structuredClone(fight.frame.state);
      const entry = Object.assign(entryIn(state, id), Object.fromEntries(changes.map(({ name, now }) => [name, now])));
      // The server refuses the marks of a Crash on a fighter whom the edit has lifted out of it.
      if (entry.initiative > 0) entry.crashed_by = entry.crash_turns = undefined;
      const text = `${name} is edited: ${changes.map(told).join("; ")}.`;
      const event = { kind: "edit", text, fighter: id, target: null, values: {} };
      await fight.edit(state, event, signal).catch((error) => {
        // An edit that leaves a fighter unable to go on with the turn ends it.
        if (!error.message.startsWith("turn.fighter:") || state.ruleset !== "exalted") throw error;
        return fight.edit({ ...state, stage: undefined, turn: undefined }, event, signal);
      });
    }
    dialog.close();
  }

  return (id) => fight.live && open(id).catch(alarm);
}

function told({ name, now }) {
  const value = typeof now === "string" ? now : JSON.stringify(now)?.replaceAll('"', "").replaceAll(",", ", ");
  if (value === undefined || value === "[]") return `${spaced(name)} cleared`;
  if (now === true) return spaced(name);
  return value.length > 40 ? `${spaced(name)} changed` : `${spaced(name)} ${value}`;
}
