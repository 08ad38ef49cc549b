// The graph's win chances. The network's instant estimate can be some points off, and stays off in the same direction
// for a while. So once a round the server plays the fight out, and the difference corrects that round's estimates.

import * as api from "../common/api.js";

const OPENING_PLAYOUTS = 2000;
const LATER_PLAYOUTS = 300;

const odds = (chance) => (chance + 0.01) / (1.01 - chance);

/** An answer of `/v1/step`, with its chance corrected. `before` is the frame that it follows from, if any. */
export async function corrected(answer, before, signal) {
  const { state, scene, decision, win_chance: estimate } = answer;
  if (estimate === null || !decision) return answer;
  if (before?.oddsRatio && before.scene.round === scene.round) {
    const { oddsRatio } = before;
    return { ...answer, oddsRatio, win_chance: (estimate * oddsRatio) / (estimate * oddsRatio + 1 - estimate) };
  }
  const { win_chance } = await api.step({ state, playouts: before ? LATER_PLAYOUTS : OPENING_PLAYOUTS }, signal);
  return { ...answer, win_chance, oddsRatio: odds(win_chance) / odds(estimate) };
}
