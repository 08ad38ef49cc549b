// Errors, and what a screen reader is told.

import { $, el } from "./dom.js";

const MAX_ANNOUNCEMENTS = 20;

/** Show an error in a `role="alert"` element, or clear it with null. */
export function report(node, error) {
  node.textContent = error?.message ?? "";
  if (error) node.scrollIntoView({ block: "nearest" });
}

export function showError(error) {
  $("alarm").hidden = !error;
  $("alarm-text").textContent = error?.message ?? "";
}

export function announce(text) {
  const region = $("announcer");
  region.append(el("p", {}, text));
  if (region.children.length > MAX_ANNOUNCEMENTS) region.firstChild.remove();
}
