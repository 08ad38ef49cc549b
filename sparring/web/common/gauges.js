// The parts that show a fighter, on a card or on the field.

import { el } from "./dom.js";
import { fighterIn, signed } from "./words.js";

const MAX_PIPS = 8;

export const shareOf = ({ value, max }) => (max > 0 ? Math.max(0, Math.min(1, value / max)) : 1);

/** The sides differ in shape as well as in colour. */
export const emblem = (fighter, mark) => el("span.emblem", { "data-side": fighter.side, "aria-hidden": "true" }, mark);

export function bar(gauge) {
  const share = shareOf(gauge);
  return el("span.bar", { "--share": share, "data-level": share > 0.5 ? "high" : share > 0.25 ? "half" : "low" });
}

export function figure({ label, value, max }) {
  const pips = max > 0 && max <= MAX_PIPS && Array.from({ length: max }, (_, n) => el(n < value ? "i.full" : "i"));
  return el(
    "span.figure",
    {},
    `${label} `,
    el(value < 0 ? "b.negative" : "b", {}, String(value).replace("-", "−")),
    pips ? el("span.pips", { "aria-hidden": "true" }, pips) : max > 0 && `/${max}`,
  );
}

/** The health that a fighter lost or gained since the scene before, if any. */
export function healthChange(fighter, before) {
  const change = fighter.gauges[0].value - (before && fighterIn(before, fighter.id))?.gauges[0].value;
  return change ? el(change < 0 ? "span.change.loss" : "span.change", { "aria-hidden": "true" }, signed(change)) : null;
}

/** A fighter's numbers on one line. */
export function numbersOf({ gauges, details = [], conditions }) {
  const figures = gauges.map(({ label, value, max }) => `${label} ${value}${max > value ? ` of ${max}` : ""}`);
  return [...figures, ...details, ...conditions].join(" · ");
}
