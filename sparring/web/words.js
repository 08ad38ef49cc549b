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
