// Keeps the fight through a reload of this tab.

import { readReplay, replayText } from "./replay.js";

const KEY = "sparring.fight";

export function storeFight(fight) {
  if (!fight.frame) return;
  const { title, players, replaying } = fight;
  // A very long fight may not fit. Its present still does.
  for (const [frames, cursor] of [
    [fight.frames, fight.cursor],
    [fight.frames.slice(-1), 0],
  ]) {
    try {
      const text = replayText({ title, players, frames });
      return sessionStorage.setItem(KEY, JSON.stringify({ text, cursor, replaying }));
    } catch {
      continue;
    }
  }
}

/** What `Fight.show` takes, or null. */
export async function restoreFight() {
  try {
    const { text, cursor, replaying } = JSON.parse(sessionStorage.getItem(KEY));
    return { ...(await readReplay({ text })), cursor, replaying };
  } catch {
    return null;
  }
}
