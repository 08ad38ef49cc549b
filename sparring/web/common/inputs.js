// Plain controls for forms. Each is `{node, read}`.

import { el, icon } from "./dom.js";

const labelled = (label, input, about) =>
  el("label.field", {}, el("span", {}, label), input, about && el("small", {}, about));

function numberIn(input, label) {
  if (input.validity.badInput) throw new Error(`${label}: should be a whole number.`);
  return input.value === "" ? undefined : input.valueAsNumber;
}

/** A number between two buttons, which a finger can use. */
export function stepper(label, attributes) {
  const input = el("input", { type: "number", "aria-label": label, ...attributes });
  const button = (name, word, onclick) =>
    el("button.square", { "aria-label": `${word} ${label}`, tabindex: -1, onclick }, icon(name));
  const less = button("minus", "Lower", () => input.stepDown());
  const more = button("plus", "Raise", () => input.stepUp());
  return { node: el("span.stepper", {}, less, input, more), read: () => numberIn(input, label) };
}

export function numberField(label, attributes, about) {
  const { node, read } = stepper(label, attributes);
  return { node: el("div.field", {}, el("span", {}, label), node, about && el("small", {}, about)), read };
}

export function textField(label, value) {
  const input = el("input", { value, autocomplete: "off" });
  return { node: labelled(label, input), read: () => input.value.trim() || undefined };
}

export function flagField(label, checked) {
  const box = el("input", { type: "checkbox", checked });
  return { node: el("label.check", {}, box, label), read: () => box.checked };
}

/** `choices` are `[value, words]` pairs. */
export function choiceField(label, choices, chosen, about) {
  const options = choices.map(([value, words]) => el("option", { selected: value === chosen }, words));
  const select = el("select", { "aria-label": label }, options);
  return { node: labelled(label, select, about), read: () => choices[select.selectedIndex][0] };
}

export function placeField(label, at) {
  const axis = (name, n) => el("input", { type: "number", min: 0, value: at[n], "aria-label": `${label}, ${name}` });
  const inputs = ["column", "row"].map(axis);
  const node = el("fieldset.field", {}, el("legend", {}, label), el("div", {}, inputs));
  return { node, read: () => inputs.map((input) => numberIn(input, label)) };
}

/** Of some fields by name, a function that gives the values that differ from what they hold now. */
export function changesIn(fields) {
  const values = () => fields.map(([name, { read }]) => [name, read()]);
  const before = values().map(String);
  return () => values().filter((pair, index) => String(pair) !== before[index]);
}
