// Puts the page together.

import { fieldView } from "./field/field.js";
import { Aim } from "./fight/aim.js";
import { decisionView } from "./fight/decision.js";
import { Fight } from "./fight/fight.js";
import { Hints } from "./fight/hints.js";
import { listenForKeys } from "./fight/keys.js";
import { logView } from "./fight/log.js";
import { askForRoll } from "./fight/rolls.js";
import { rulingDialog } from "./fight/rulings.js";
import { mayReplace, saveFight, saveReplay, savedState } from "./fight/saves.js";
import { sidesView } from "./fight/sides.js";
import { restoreFight, storeFight } from "./fight/storage.js";
import { timelineView } from "./fight/timeline.js";
import { listenForOpenings } from "./opening.js";
import { setupScreen } from "./setup/setup.js";
import { watchDialogs } from "./common/dialogs.js";
import { $, enable, whenChanged } from "./common/dom.js";
import { showError } from "./common/notices.js";
import { PERSON, availablePlayer, loadAgents } from "./common/players.js";
import { untilReady } from "./common/readiness.js";
import { capital } from "./common/words.js";

const fight = new Fight({ changed: draw, failed: showError, askForRoll });
const aim = new Aim(fight, draw);
const hints = new Hints(fight, draw);
const setup = setupScreen({ start, bring: (side) => bring(side) });
const bring = listenForOpenings({
  ruleset: setup.ruleset,
  takeCharacters: setup.takeCharacters,
  takeState: setup.take,
  takeReplay,
});
const actions = { newFight: setup.open, rule: rulingDialog(fight) };
const views = [
  sidesView(fight, actions),
  logView(fight),
  decisionView(fight, aim, hints, actions),
  timelineView(fight),
  fieldView(fight, aim),
];
const clearError = whenChanged(() => showError(null));

function draw() {
  if (!fight.frame) return;
  const { ruleset, round } = fight.frame.scene;
  $("table").hidden = $("present").hidden = false;
  $("welcome").hidden = true;
  $("title").textContent = fight.title;
  $("round").textContent = `${capital(String(ruleset))} · Round ${round}`;
  document.title = `${fight.title} · Sparring`;
  for (const id of ["save-fight", "save-replay"]) enable($(id), true);
  clearError(fight.frame);
  for (const view of views) view();
}

async function start(wanted, signal) {
  return (await mayReplace(fight)) && fight.start(wanted, signal);
}

async function takeReplay(replay) {
  if (!(await mayReplace(fight))) return;
  $("setup").close();
  fight.show({ ...replay, replaying: true });
  $("step").focus();
}

async function begin() {
  await untilReady();
  const [kept] = await Promise.all([restoreFight(), loadAgents()]);
  if (!kept) return setup.open();
  const { scene } = kept.frames[kept.cursor];
  const players = kept.replaying ? kept.players : kept.players.map((player) => availablePlayer(player, scene.ruleset));
  fight.show({ ...kept, players });
  fight.setRunning(!kept.replaying && fight.atEnd && players[scene.decision?.side] === PERSON);
}

$("new-fight").onclick = $("begin").onclick = setup.open;
$("present").onclick = () => setup.take(fight.title, savedState(fight));
$("save-fight").onclick = () => fight.frame && saveFight(fight);
$("save-replay").onclick = () => fight.frame && saveReplay(fight);
$("open").onclick = () => bring();
$("show-keys").onclick = () => $("keys").showModal();
$("dismiss").onclick = () => showError(null);
watchDialogs((anyOpen) => fight.suspend(anyOpen));
listenForKeys({
  e: () => actions.rule(fight.frame?.scene.decision?.fighter),
  f: () => $("board").focus(),
  m: () => ($("decision").querySelector(".move") ?? $("decision")).focus(),
  t: () => aim.next(),
});
// A tablet may drop a hidden tab without a `pagehide`.
document.addEventListener("visibilitychange", () => document.hidden && storeFight(fight));
addEventListener("pagehide", () => storeFight(fight));
begin().catch(showError);
