// Edits a fighter in mid-fight. The server's schema says which fields there are, and the server checks the result.

import * as api from "./api.js";
import { controlFor } from "./controls.js";
import { $, fill } from "./dom.js";
import { report, showError } from "./notices.js";
import { AbortableTask } from "./task.js";
import { describeFighter, fighterIn, spaced } from "./words.js";

const FIXED = ["id", "use", "count"];

const entryIn = (state, id) => state.sides.flatMap((side) => side.fighters).find((fighter) => fighter.id === id);

/** A ruleset's fighter fields, the `common` ones among them, and its `resets`: see `Scenery` on the server. */
function editingOf(schemas, ruleset) {
  const linked = ({ $ref }) => schemas[$ref.split("/").at(-1)];
  const side = linked(schemas[ruleset].properties.sides.items);
  return { properties: linked(side.properties.fighters.items.else).properties, ...schemas[ruleset]["x-editor"] };
}

/** Returns the function that opens the dialog on a fighter's id. */
export function editorDialog(fight) {
  const [dialog, task] = [$("editor"), new AbortableTask()];
  let schemas = null;
  dialog.addEventListener("close", () => task.cancel());

  async function open(id) {
    schemas ??= await api.schemas();
    if (!fight.live || !fighterIn(fight.frame.scene, id) || document.querySelector("dialog[open]")) return;
    const { state, scene } = fight.frame;
    const { properties, common, resets } = editingOf(schemas, state.ruleset);
    const usual = common.filter((name) => name in properties);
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
      const work = (signal) => apply(id, name, [...first, ...others], resets, signal);
      task.run(work).catch((error) => report($("editor-fault"), error));
    };
    dialog.showModal();
    dialog.querySelector("input").select();
  }

  async function apply(id, name, controls, resets, signal) {
    const changes = controls
      .map((control) => ({ ...control, now: control.read() }))
      .filter(({ was, now }) => JSON.stringify(was) !== JSON.stringify(now));
    if (changes.length) {
      const state = structuredClone(fight.frame.state);
      const edited = Object.fromEntries(changes.map(({ name, now }) => [name, now]));
      const entry = Object.assign(entryIn(state, id), edited);
      const text = `${name} is edited: ${changes.map(describeChange).join("; ")}.`;
      const event = { kind: "edit", text, fighter: id, target: null, values: {} };
      const send = () =>
        fight.edit(state, event, signal).catch((error) => {
          if (!resetInvalid(error.field ?? "", state, entry, edited, resets)) throw error;
          return send();
        });
      await send();
    }
    dialog.close();
  }

  return (id) => fight.live && open(id).catch(showError);
}

/** Clear the fields that the ruleset lists for a refused one, unless the user set it. Gives false if none was there. */
function resetInvalid(field, state, entry, edited, resets) {
  const [, inFighter] = field.split(`.fighters[${entry.id}].`);
  const [block, name] = inFighter ? [entry, inFighter] : [state, field.replace("state.", "")];
  const present = inFighter in edited ? [] : (resets[name] ?? []).filter((key) => key in block);
  for (const key of present) delete block[key];
  return present.length > 0;
}

function describeChange({ name, now }) {
  const value = typeof now === "string" ? now : JSON.stringify(now)?.replaceAll('"', "").replaceAll(",", ", ");
  if (value === undefined || value === "[]") return `${spaced(name)} cleared`;
  if (now === true) return spaced(name);
  return value.length > 40 ? `${spaced(name)} changed` : `${spaced(name)} ${value}`;
}
