// Text that is pasted and files that are opened or dropped, anywhere. The server says what each is.

import { drawable } from "./fight/replay.js";
import * as api from "./common/api.js";
import { $ } from "./common/dom.js";
import { onFiles, readFile, stemOf } from "./common/files.js";
import { report, showError } from "./common/notices.js";
import { AbortableTask } from "./common/task.js";

/** Returns the function that opens the box for pasting, with the side that characters would join. */
export function listenForOpenings({ ruleset, takeCharacters, takeState, takeReplay }) {
  const [dialog, task] = [$("paste"), new AbortableTask()];
  let side = 0;

  function fail(error) {
    const fault = [...document.querySelectorAll("dialog[open] .fault")].at(-1);
    if (fault) report(fault, error);
    else showError(error);
  }

  async function read(upload, title, wanted, signal) {
    const { characters, state, replay } = await api.open(upload, wanted, signal);
    return { title, characters, state, replay: replay && drawable(replay) };
  }

  function take(readAll) {
    const work = async (signal) => {
      const answers = await readAll(signal);
      const [{ title, characters, state, replay }] = answers;
      if (
        answers.length > 1 &&
        answers.some((each) => !each.characters || each.characters.ruleset !== characters.ruleset)
      )
        throw new Error("Several files can be opened at once only if all hold characters of one ruleset.");
      const wanted = dialog.open ? side : 0;
      dialog.close();
      $("pasted").value = "";
      if (replay) return takeReplay({ ...replay, title: replay.title || title });
      if (state) return takeState(title, state);
      const all = (name) => answers.flatMap((each) => each.characters[name]);
      return takeCharacters({ ...characters, fighters: all("fighters"), notes: all("notes") }, wanted);
    };
    task.run(work).catch(fail);
  }

  const takeText = (text) => take(async (signal) => [await read({ text }, "Your encounter", ruleset(), signal)]);
  const takeFiles = (files) =>
    take((signal) =>
      Promise.all(files.map((file) => readFile(file, (upload) => read(upload, stemOf(file), ruleset(), signal)))),
    );
  const isBusy = () => document.querySelector("dialog[open]:not(#setup, #paste)") !== null;

  document.addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    const text = clipboardData.getData("text/plain");
    const belongsThere = target.matches?.("textarea") || (target.matches?.("input") && !/[\n{]/.test(text.trim()));
    if (belongsThere || isBusy() || !(text.trim() || clipboardData.files.length)) return;
    event.preventDefault();
    if (text.trim()) takeText(text);
    else takeFiles([...clipboardData.files]);
  });
  document.addEventListener(
    "dragover",
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    if (!isBusy()) takeFiles([...event.dataTransfer.files]);
  });
  dialog.onsubmit = () => takeText($("pasted").value);
  onFiles($("upload"), $("files"), takeFiles);

  return (wanted = 0) => {
    side = wanted;
    report($("paste-fault"), null);
    dialog.showModal();
  };
}
