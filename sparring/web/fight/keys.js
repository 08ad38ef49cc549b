// Shortcuts. An element declares its own in `aria-keyshortcuts`, and the key then clicks it.

import { $ } from "../common/dom.js";
import { keep } from "../common/settings.js";

const REPEATING = new Set([",", "."]);
const TAKES_KEYS = "select, option, textarea, input:not([type=range], [type=checkbox])";

/** `others` has the shortcuts that belong to no button, by key. */
export function listenForKeys(others) {
  keep($("shortcuts"), "checked");
  document.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (!key || ctrlKey || metaKey || altKey || !$("shortcuts").checked || (event.repeat && !REPEATING.has(key)))
      return;
    if (document.querySelector("dialog[open]") || event.target.matches(TAKES_KEYS)) return;
    const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
    const action = button ? () => button.click() : others[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
