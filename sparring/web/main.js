// Puts the page together.

import { Aim } from "./aim.js";
import { decisionView } from "./decision.js";
import { watchDialogs } from "./dialogs.js";
import { $, enable, whenChanged } from "./dom.js";
import { editorDialog } from "./editor.js";
import { fieldView } from "./field.js";
import { Fight, PERSON } from "./fight.js";
import { download, onFiles, readFile, stemOf } from "./files.js";
import { Hints } from "./hints.js";
import { listenForKeys } from "./keys.js";
import { logView } from "./log.js";
import { showError } from "./notices.js";
import { availablePlayer, loadAgents } from "./players.js";
import { readReplay, replayText } from "./replay.js";
import { setupDialog } from "./setup.js";
import { sidesView } from "./sides.js";
import { restoreFight, storeFight } from "./storage.js";
import { AbortableTask } from "./task.js";
import { timelineView } from "./timeline.js";
import { capital } from "./words.js";

const fight = new Fight(draw, showError);
const aim = new Aim(fight, draw);
const hints = new Hints(fight, draw);
const opening = new AbortableTask();
const actions = { newFight: setupDialog(fight), edit: editorDialog(fight) };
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
  $("table").hidden = false;
  $("welcome").hidden = true;
  $("title").textContent = fight.title;
  $("round").textContent = `${capital(String(ruleset))} · Round ${round}`;
  document.title = `${fight.title} · Sparring`;
  for (const id of ["save-fight", "save-replay"]) enable($(id), true);
  clearError(fight.frame);
  for (const view of views) view();
}

function openReplay([file]) {
  const work = async (signal) => {
    const replay = await readFile(file, (upload) => readReplay(upload, signal));
    fight.show({ ...replay, title: replay.title || stemOf(file), replaying: true });
    $("step").focus();
  };
  opening.run(work).catch(showError);
}

function saveFight() {
  const { state, scene } = fight.frame;
  download(`${fight.title} round ${scene.round}`, ".json", `${JSON.stringify(state, null, 2)}\n`);
}

async function begin() {
  const [kept] = await Promise.all([restoreFight(), loadAgents()]);
  if (!kept) return actions.newFight();
  const { scene } = kept.frames[kept.cursor];
  const players = kept.replaying ? kept.players : kept.players.map((player) => availablePlayer(player, scene.ruleset));
  fight.show({ ...kept, players });
  fight.setRunning(!kept.replaying && fight.atEnd && players[scene.decision?.side] === PERSON);
}

$("new-fight").onclick = $("begin").onclick = actions.newFight;
$("save-fight").onclick = () => fight.frame && saveFight();
$("save-replay").onclick = () => fight.frame && download(fight.title, ".replay.json", replayText(fight));
$("show-keys").onclick = () => $("keys").showModal();
$("dismiss").onclick = () => showError(null);
onFiles($("open-replay"), $("replay-file"), openReplay);
watchDialogs((anyOpen) => {
  if (anyOpen) opening.cancel();
  fight.suspend(anyOpen);
});
listenForKeys({
  e: () => actions.edit(fight.frame?.scene.decision?.fighter),
  f: () => $("board").focus(),
  m: () => ($("decision").querySelector(".move") ?? $("decision")).focus(),
  t: () => aim.next(),
});
// A tablet may drop a hidden tab without a `pagehide`.
document.addEventListener("visibilitychange", () => document.hidden && storeFight(fight));
addEventListener("pagehide", () => storeFight(fight));
begin().catch(showError);
