// A game master's ruling on a fighter. The server says what may be set, and what follows from it.

import * as api from "../common/api.js";
import { $, fill } from "../common/dom.js";
import { changesIn, choiceField, flagField, numberField, placeField } from "../common/inputs.js";
import { report, showError } from "../common/notices.js";
import { AbortableTask } from "../common/task.js";
import { describeFighter, fighterIn, spaced } from "../common/words.js";

const FIELDS = {
  number: ({ label, value, least, most }) => numberField(label, { value, min: least, max: most }),
  flag: ({ label, value }) => flagField(label, value),
  place: ({ label, value }) => placeField(label, value),
  choice: ({ label, value, options }) =>
    choiceField(
      label,
      options.map((word) => [word, spaced(word)]),
      value,
    ),
};

/** Returns the function that opens the dialog on a fighter's id. */
export function rulingDialog(fight) {
  const [dialog, task] = [$("editor"), new AbortableTask()];
  dialog.addEventListener("close", () => dialog.open || task.cancel());

  function rule(make) {
    const work = async (signal) => {
      const ruling = make();
      if (!ruling || (await fight.rule(ruling, signal))) dialog.close();
    };
    task.run(work).catch((error) => report($("editor-fault"), error));
  }

  async function open(fighter) {
    const { state, scene } = fight.frame;
    $("editor-title").textContent = `Ruling on ${fighterIn(scene, fighter).name}`;
    $("editor-summary").textContent = describeFighter(fighterIn(scene, fighter));
    for (const id of ["values", "flags"]) fill($(id), []);
    report($("editor-fault"), null);
    dialog.onsubmit = null;
    $("give-turn").hidden = !scene.decision || !fighterIn(scene, fighter).order;
    $("give-turn").onclick = () => rule(() => ({ fighter, turn: true }));
    dialog.showModal(); // At once, so that the agents wait.

    const controls = await api.controls(state, fighter);
    const fields = controls.map((control) => [control.label, FIELDS[control.kind](control)]);
    const nodes = (flags) =>
      fields.filter((_, n) => (controls[n].kind === "flag") === flags).map(([, { node }]) => node);
    const changes = changesIn(fields);
    fill($("values"), nodes(false));
    fill($("flags"), nodes(true));
    dialog.onsubmit = () =>
      rule(() => {
        const set = changes().map(([label, value]) => [label, value ?? null]);
        return set.length > 0 && { fighter, set: Object.fromEntries(set) };
      });
    if (matchMedia("(pointer: fine)").matches) dialog.querySelector("input")?.select();
  }

  return (fighter) => {
    if (!fight.present || !fighterIn(fight.frame.scene, fighter) || document.querySelector("dialog[open]")) return;
    open(fighter).catch((error) => {
      dialog.close();
      showError(error);
    });
  };
}
