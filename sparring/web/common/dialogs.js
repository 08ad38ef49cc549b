// What all the dialogs share.

import { $, el, fill } from "./dom.js";

/** `changed` is told whether any is open, but for one that only asks for a roll. */
export function watchDialogs(changed) {
  const watcher = new MutationObserver(() => changed(document.querySelector("dialog[open]:not(#roll)") !== null));
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.id !== "roll") watcher.observe(dialog, { attributeFilter: ["open"] });
    for (const button of dialog.querySelectorAll("[data-close]")) button.onclick = () => dialog.close();
    // No form is ever sent: each dialog acts on its own `submit`.
    dialog.addEventListener("submit", (event) => event.preventDefault());
  }
}

/** Gives the answer that was chosen, or null. */
export function choose(title, text, answers) {
  const dialog = $("question");
  $("question-title").textContent = title;
  $("question-text").textContent = text;
  return new Promise((resolve) => {
    const button = (answer) => {
      const onclick = () => {
        resolve(answer);
        dialog.close();
      };
      return el(answer === answers.at(-1) ? "button.primary" : "button", { onclick }, answer);
    };
    fill($("answers"), answers.map(button));
    dialog.onclose = () => dialog.open || resolve(null);
    dialog.showModal();
  });
}
