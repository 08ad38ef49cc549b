// Fills in the engine's texts, such as "{fighter} loses {levels:level/levels}<, and is {state:out|down}>."

const parsed = new Map();

// The pieces of each part of a text. Every second part is optional, and is left out if its first value is 0.
function partsOf(text) {
  if (!parsed.has(text)) {
    const pieces = (part) => [...part.matchAll(/([^{]*)(?:\{([^:}]*):?([^}]*)\})?/g)].map((found) => found.slice(1));
    parsed.set(text, text.split(/[<>]/).map(pieces));
  }
  return parsed.get(text);
}

export function worded(text, fighter, target, numbers, encounter, terms = []) {
  const [raw, values] = [new Map(), {}];
  const wordsFor = (name, style) => {
    if (name === "fighter" || name === "target") {
      return (style ? encounter.ids : encounter.names)[name === "fighter" ? fighter : target];
    }
    if (name === "terms" || name === undefined) return name ? terms.join(", ") : "";
    if (!raw.has(name)) raw.set(name, numbers[raw.size]);
    const [value, words] = spelled(name, raw.get(name), style, style === "target_item" ? target : fighter, encounter);
    values[name] ??= value;
    return words;
  };
  const parts = partsOf(text).map((pieces, position) => {
    const part = pieces.map(([literal, name, style]) => literal + wordsFor(name, style)).join("");
    return position % 2 === 0 || raw.get(pieces.find(([, name]) => raw.has(name))[1]) ? part : "";
  });
  return { text: parts.join(""), values };
}

// A value as programs get it, and as it reads.
function spelled(name, number, style, owner, encounter) {
  if (style.endsWith("item")) return Array(2).fill(encounter.guests[Math.max(owner, 0)].items[name][number]);
  if (style === "fighter") return [encounter.ids[number], encounter.names[number]];
  if (style === "side") return [number, encounter.sideNames[number]];
  if (style.includes("|")) return Array(2).fill(style.split("|")[number]);
  if (style.includes("/")) return [number, `${number} ${style.split("/")[number === 1 ? 0 : 1]}`];
  return [number, style === "+" ? signed(number) : String(number)];
}

export function signed(number) {
  return number < 0 ? String(number) : `+${number}`;
}

// For the texts of moves and of reasons, whose fields are all names.
export function filled(text, fields) {
  return text.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}
