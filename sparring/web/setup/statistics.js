// Edits a fighter's own numbers before a fight. The server's schema says which there are, and the server checks them.

import * as api from "../common/api.js";
import { $, fill } from "../common/dom.js";
import { changesIn, choiceField, numberField, placeField, textField } from "../common/inputs.js";
import { report } from "../common/notices.js";
import { capital, spaced } from "../common/words.js";

let schemas = null;

/** `apply` is given the changed fields, and rejects if they are refused. */
export async function editStatistics(ruleset, fighter, apply) {
  schemas ??= await api.schemas();
  const linked = ({ $ref }) => schemas[$ref.split("/").at(-1)];
  const { properties } = linked(linked(schemas[ruleset].properties.sides.items).properties.fighters.items.else);
  const plain = schemas[ruleset]["x-statistics"].map((name) => [name, fieldFor(name, properties[name], fighter[name])]);
  const first = [
    ["name", textField("Name", fighter.name ?? fighter.id)],
    ["at", fighter.at && placeField("Place", fighter.at)],
  ];
  const fields = [...first, ...plain].filter(([, field]) => field);
  const [dialog, changes] = [$("statistics"), changesIn(fields)];

  $("statistics-title").textContent = `Edit ${fighter.name ?? fighter.id}`;
  fill(
    $("statistics-fields"),
    fields.map(([, { node }]) => node),
  );
  report($("statistics-fault"), null);
  dialog.onsubmit = async () => {
    try {
      await apply(Object.fromEntries(changes()));
      dialog.close();
    } catch (error) {
      report($("statistics-fault"), error);
    }
  };
  dialog.showModal();
}

/** Null for all but a number or one of a few words. */
function fieldFor(name, schema, value) {
  const shape = schema.anyOf?.[0] ?? schema;
  const [label, about] = [capital(spaced(name)), schema.description?.replaceAll("`", "")];
  if (shape.type === "integer" && !shape.enum && typeof value !== "string")
    return numberField(label, { value, min: shape.minimum, max: shape.maximum, placeholder: schema.default }, about);
  if (shape.type !== "boolean" && !shape.enum) return null;
  const words = (choice) => spaced({ true: "yes", false: "no" }[choice] ?? String(choice));
  const choices = (shape.enum ?? [true, false]).map((choice) => [choice, words(choice)]);
  return choiceField(label, [[undefined, `${words(schema.default ?? "usual")} (default)`], ...choices], value, about);
}
