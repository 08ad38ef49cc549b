// Keeps the fight through a reload of this tab.

import * as api from "../common/api.js";
import { drawable, replayText } from "./replay.js";

const KEY = "sparring.fight";

export function storeFight(fight) {
  if (!fight.frame) return;
  const { title, players, dice, replaying, unsaved } = fight;
  // A very long fight may not fit. Its present still does.
  for (const [frames, cursor] of [
    [fight.frames, fight.cursor],
    [fight.frames.slice(-1), 0],
  ]) {
    try {
      const text = replayText({ title, players, frames });
      return sessionStorage.setItem(KEY, JSON.stringify({ text, cursor, dice, replaying, unsaved }));
    } catch {
      continue;
    }
  }
}

/** What `Fight.show` takes, or null. */
export async function restoreFight() {
  try {
    const { text, ...rest } = JSON.parse(sessionStorage.getItem(KEY));
    return { ...drawable((await api.open({ text })).replay), ...rest };
  } catch {
    return null;
  }
}
