// Small pieces of wording that several views share.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const spaced = (word) => word.replaceAll("_", " ");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const fighterIn = (scene, id) => scene.fighters.find((fighter) => fighter.id === id);

/** A short mark for each fighter's token, by id: `Mi` for Mira, `G2` for goblin 2. No two are alike. */
export function initials(fighters) {
  const marks = new Map();
  for (const { id, name } of fighters) {
    const [first = "?", ...rest] = name.match(/\p{L}/gu) ?? [];
    const seconds = [name.match(/\d{1,2}$/)?.[0], name.match(/[\s_](\p{L})/u)?.[1], ...rest, rest.length ? null : ""];
    const numbers = fighters.map((_, index) => String(index + 1));
    const offers = [...seconds, ...numbers].filter((second) => typeof second === "string");
    const taken = new Set(marks.values());
    marks.set(
      id,
      offers.map((second) => first.toUpperCase() + second).find((mark) => !taken.has(mark)),
    );
  }
  return marks;
}

/** One line for a screen reader, or for the caption under the field. */
export function describeFighter({ name, gauges, conditions }) {
  const figures = gauges.map(({ label, value, max }) => `${label} ${value}${max ? ` of ${max}` : ""}`);
  return `${name}: ${[...figures, ...conditions].join(", ")}`;
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const ORDINALS = { one: "st", two: "nd", few: "rd", other: "th" };
export const ordinal = (number) => number + ORDINALS[new Intl.PluralRules("en", { type: "ordinal" }).select(number)];

const REQUEST_FIELDS = /^(state|text|base64|body|move|ruling|results|fighter)(\.|$)/;
const IN_A_SIDE = /^sides\[(.*?)\](?:\.fighters\[(.*?)\](?=\.|$))?\.?(.*)$/;

/** A refusal, with `sides[raiders].fighters[orc_2].at` as `Orc 2 (raiders), place`. The state gives the names. */
export function inPlainWords(field, message, state) {
  const path = field.replace(REQUEST_FIELDS, "");
  const [, side, id, rest = path] = path.match(IN_A_SIDE) ?? [];
  const sideName = /^\d$/.test(side) ? `side ${side}` : side;
  const entry = state?.sides?.flatMap(({ fighters }) => fighters).find((fighter) => fighter.id === id);
  const name = entry?.name ?? (/^\d+$/.test(id) ? `fighter ${Number(id) + 1}` : id && spaced(id));
  const steps = rest
    .replace(/\[(\d+)\]/g, (_, index) => ` ${Number(index) + 1}`)
    .split(/[.[\]]+/)
    .map((step) => (step === "at" ? "place" : spaced(step)));
  const place = [name ? `${name} (${sideName})` : sideName, ...steps].filter(Boolean).join(", ");
  return (place ? `${capital(place)}: ${message}` : message).replaceAll("`", "");
}
