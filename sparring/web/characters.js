// Reads pasted or uploaded characters, shows what could not be modelled, and hands over those that are ticked.

import * as api from "./api.js";
import { $, el, fill } from "./dom.js";
import { onFiles, readFile } from "./files.js";
import { report } from "./notices.js";
import { AbortableTask } from "./task.js";

/** Returns the function that opens the dialog for one side. */
export function charactersDialog() {
  const [dialog, task] = [$("characters"), new AbortableTask()];
  let ruleset = null;
  dialog.addEventListener("close", () => task.cancel());

  let found = { fighters: [], notes: [] };
  function show(answers) {
    // The server names a note about the whole file after the request's field.
    const notes = answers.flatMap((answer) => answer.notes).map((note) => note.replace(/^(text|base64): /, ""));
    found = { fighters: answers.flatMap(({ fighters }) => fighters), notes };
    const tick = ({ id, name }) => el("label.check", {}, el("input", { type: "checkbox", checked: true }), name ?? id);
    fill($("found-fighters"), found.fighters.map(tick));
    fill(
      $("found-notes"),
      found.notes.map((note) => el("li", {}, note)),
    );
    $("found").hidden = $("add-found").disabled = !found.fighters.length;
    $("found-verdict").textContent = found.notes.length ? "Not modelled, or assumed:" : "Everything was modelled.";
    report($("characters-fault"), null);
    if (found.fighters.length) $("add-found").focus();
  }

  function read(work) {
    show([]);
    task.run(async (signal) => show(await work(signal))).catch((error) => report($("characters-fault"), error));
  }

  $("read-characters").onclick = () =>
    read(async (signal) => [await api.characters({ text: $("characters-text").value }, ruleset, signal)]);
  $("characters-text").oninput = () => {
    task.cancel();
    show([]);
  };
  onFiles($("upload-characters"), $("character-files"), (files) =>
    read((signal) =>
      Promise.all(files.map((file) => readFile(file, (upload) => api.characters(upload, ruleset, signal)))),
    ),
  );

  return (sideName, wantedRuleset, add) => {
    ruleset = wantedRuleset;
    $("characters-title").textContent = `Add characters to ${sideName}`;
    show([]);
    dialog.onsubmit = () => {
      const ticks = $("found-fighters").querySelectorAll("input");
      $("characters-text").value = "";
      dialog.close();
      add(
        found.fighters.filter((_, index) => ticks[index].checked),
        found.notes,
      );
    };
    dialog.showModal();
  };
}
