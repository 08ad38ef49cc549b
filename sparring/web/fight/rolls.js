// Asks for the result of a roll of real dice.

import { $, el, fill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { capital } from "../common/words.js";

const MAX_BUTTONS = 24;

/** Gives the result; or null to have the rest rolled; or undefined if the move is taken back. */
export function askForRoll({ text, results, counts, before }, move, signal) {
  const [dialog, input] = [$("roll"), $("rolled")];
  const [least, most] = [results[0], results.at(-1)];
  return new Promise((resolve) => {
    const answer = (result) => {
      resolve(result);
      dialog.close();
    };
    const button = (result) => el("button.square", { onclick: () => answer(result) }, String(result));
    const story = [move && el("b", {}, move.text), ...before.map((event) => event.text)];
    fill(
      $("roll-story"),
      story.filter(Boolean).map((line) => el("p", {}, line)),
    );
    fill($("roll-results"), results.slice(0, MAX_BUTTONS).map(button));
    $("roll-title").textContent = text;
    $("roll-counts").textContent = `${capital(counts)}, ${least} to ${most}`;
    Object.assign(input, { value: "", min: least, max: most });
    report($("roll-fault"), null);
    dialog.onsubmit = () => {
      if (results.includes(input.valueAsNumber)) answer(input.valueAsNumber);
      else report($("roll-fault"), new Error(`That roll cannot give ${input.value || "nothing"}.`));
    };
    $("roll-for-me").onclick = () => answer(null);
    dialog.onclose = () => dialog.open || resolve(undefined);
    signal.addEventListener("abort", () => dialog.close(), { once: true });
    dialog.showModal();
    $("roll-story").scrollTop = $("roll-story").scrollHeight;
    if (matchMedia("(pointer: fine)").matches) input.focus();
  });
}
