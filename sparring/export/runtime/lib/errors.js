// Bad input gets one of these, and changes nothing.

export class SparringError extends Error {
  name = "SparringError";
}

export class IllegalMove extends SparringError {
  name = "IllegalMove";
}

export class ImpossibleRoll extends IllegalMove {
  name = "ImpossibleRoll";
}

export function isBlock(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function quoted(value) {
  const plain = typeof value === "object" && value !== null;
  const text = typeof value === "string" ? `'${value}'` : plain ? JSON.stringify(value) : String(value);
  return text.length <= 60 ? text : `${text.slice(0, 57)}...`;
}

export function choices(known) {
  return `Choose from: ${known.slice(0, 24).join(", ")}${known.length > 24 ? ", ..." : "."}`;
}

export function checkedNumber(value, least, most, field) {
  if (Number.isInteger(value) && least <= value && value <= most) return value;
  throw new SparringError(`${field}: should be a whole number from ${least} to ${most}, not ${quoted(value)}.`);
}
