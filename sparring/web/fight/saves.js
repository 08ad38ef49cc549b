// Saving a fight, and asking before one that is not saved is replaced.

import { choose } from "../common/dialogs.js";
import { download } from "../common/files.js";
import { replayText } from "./replay.js";

/** The state on show, with who plays each side and who rolls real dice. */
export function savedState({ frame: { state }, players, dice, replaying }) {
  const seated = (side, index) => ({ ...side, played_by: players[index], real_dice: dice[index] || undefined });
  return replaying ? state : { ...state, sides: state.sides.map(seated) };
}

export function saveFight(fight) {
  const text = `${JSON.stringify(savedState(fight), null, 2)}\n`;
  download(`${fight.title} round ${fight.frame.scene.round}`, ".json", text);
  if (fight.atEnd) fight.unsaved = false;
}

export function saveReplay(fight) {
  download(fight.title, ".replay.json", replayText(fight));
  fight.unsaved = false;
}

export async function mayReplace(fight) {
  if (!fight.unsaved) return true;
  const [discard, save] = ["Discard it", "Save its replay"];
  const answer = await choose("Replace this fight?", `${fight.title} has moves that are not saved.`, [discard, save]);
  if (answer === save) saveReplay(fight);
  return answer !== null;
}
