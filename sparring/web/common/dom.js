// Builds elements. Children that are strings become text, so nothing that a user wrote is ever read as markup.

export const $ = (id) => document.getElementById(id);

/** `el("button.move", {onclick, "aria-label": name}, text)`. A null or false attribute or child is left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (tag === "button") node.type = "button";
  return filled(node, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#i-${name}` }));

const given = (value) => value !== null && value !== undefined && value !== false;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (!given(value)) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--"))
      node.style.setProperty(name, value); // The policy forbids a style attribute.
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter(given));
  return node;
}

/** Replace a node's children. Focus goes to the new element with the same `data-key`, or else to `fallback`. */
export function fill(node, children, fallback = null) {
  const focused = node.contains(document.activeElement) && node !== document.activeElement;
  const key = document.activeElement?.dataset.key;
  node.replaceChildren(...[children].flat(Infinity).filter(given));
  if (!focused) return;
  const successor = key && node.querySelector(`[data-key="${CSS.escape(key)}"]`);
  (successor || fallback)?.focus({ preventScroll: true });
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

/** Wraps a drawing function, so that it runs only when one of its arguments is new. */
export function whenChanged(draw) {
  let last = null;
  return (...now) => {
    if (last?.every((value, index) => value === now[index])) return;
    last = now;
    draw(...now);
  };
}
