// A form control for any field of the encounter format, chosen by its JSON Schema.

import { el } from "./dom.js";
import { capital, spaced } from "./words.js";

/** `{node, read}`. `read()` gives the field's value, or undefined to leave it out. A `flag` is off by default. */
export function controlFor(name, schema, value, flag) {
  const shape = schema.anyOf?.[0] ?? schema;
  const [label, about] = [capital(spaced(name)), schema.description?.replaceAll("`", "")];
  const note = about && el("small", {}, about);
  const single = (input, read, style = "") => ({
    node: el(`label.field${style}`, {}, el("span", {}, label), input, note),
    read,
  });
  const several = (inputs, read, style) => ({
    node: el(`fieldset.field${style}`, {}, el("legend", {}, label), el("div", {}, inputs), note),
    read,
  });

  if (shape.type === "boolean" && (flag || schema.default === false)) {
    const box = el("input", { type: "checkbox", name, checked: value === true });
    return { node: el("label.check", { title: about }, box, label), read: () => box.checked || undefined };
  }
  if (shape.type === "boolean" || shape.enum) {
    const choices = [undefined, ...(shape.enum ?? [true, false])];
    const words = (choice) =>
      spaced({ true: "yes", false: "no" }[choice] ?? String(choice ?? schema.default ?? "default"));
    const select = el(
      "select",
      { name },
      choices.map((choice) => el("option", { selected: choice === value }, words(choice))),
    );
    return single(select, () => choices[select.selectedIndex]);
  }
  if (shape.type === "integer") {
    const input = numberInput(shape, { name, value, placeholder: schema.default });
    return single(input, () => numberIn(input, label));
  }
  if (shape.type === "string") {
    const input = el("input", { name, value, autocomplete: "off" });
    return single(input, () => input.value.trim() || undefined);
  }
  if (shape.prefixItems) {
    const axis = (item, n) => numberInput(item, { name, value: value?.[n], "aria-label": `${label}, ${"xy"[n]}` });
    const inputs = shape.prefixItems.map(axis);
    return several(inputs, () => inputs.map((input) => numberIn(input, label)), ".pair");
  }
  if (shape.items?.enum) {
    const boxes = shape.items.enum.map((word) =>
      el("input", { type: "checkbox", name, value: word, checked: value?.includes(word) }),
    );
    const labels = boxes.map((box) => el("label.check", {}, box, spaced(box.value)));
    return several(labels, () => boxes.filter((box) => box.checked).map((box) => box.value), ".wide");
  }
  const text = el("textarea", { name, rows: 2, spellcheck: "false", placeholder: "JSON" }, JSON.stringify(value) ?? "");
  return single(text, () => jsonIn(text, label), ".wide");
}

const numberInput = (shape, attributes) =>
  el("input", { type: "number", min: shape.minimum, max: shape.maximum, ...attributes });

function numberIn(input, label) {
  if (input.validity.badInput) throw new Error(`${label}: should be a whole number.`);
  return input.value === "" ? undefined : input.valueAsNumber;
}

function jsonIn(input, label) {
  try {
    return input.value.trim() ? JSON.parse(input.value) : undefined;
  } catch (error) {
    throw new Error(`${label}: should be JSON. ${error.message}`);
  }
}
