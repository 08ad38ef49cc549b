// What this browser keeps from one visit to the next.

const PREFIX = "sparring.1.";

export function recall(name, fallback = null) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** A browser that refuses storage only forgets. */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    return;
  }
}

/** Have a control keep its `value` or its `checked`. */
export function keep(control, property) {
  control[property] = recall(control.id, control[property]);
  control.addEventListener("change", () => remember(control.id, control[property]));
}
