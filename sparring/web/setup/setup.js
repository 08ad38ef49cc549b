// The screen on which a fight is built and started.

import * as api from "../common/api.js";
import { choose } from "../common/dialogs.js";
import { $, el, enable, fill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { PERSON, availablePlayer } from "../common/players.js";
import { AbortableTask } from "../common/task.js";
import { inPlainWords } from "../common/words.js";
import { balanceView } from "./balance.js";
import { offerCharacters } from "./characters.js";
import { Draft, blank, keptParty } from "./draft.js";
import { mapView } from "./map.js";
import { blankSource, isBlank, sourcesView } from "./sources.js";
import { editStatistics } from "./statistics.js";
import { teams } from "./teams.js";

/** `start({title, state, players, dice, seed}, signal)` gives true once the fight has begun. */
export function setupScreen({ start, bring }) {
  const [dialog, starting] = [$("setup"), new AbortableTask()];
  const seats = { players: [PERSON, null], dice: [false, false], picked: [] };
  const stock = new Map(); // By ruleset.
  const history = [];
  const fail = (error) => report($("setup-fault"), error);
  const actions = { change, bring, edit, keepParty };
  const [drawMap, balance] = [mapView(actions), balanceView(seats, actions)];
  let [draft, sources] = [null, null];
  let queue = Promise.resolve();

  /** Changes wait for one another, so that none is lost to a quick second click. Rejects if this one is refused. */
  function attempt(make) {
    const done = queue.then(async () => {
      const next = await make(draft);
      if (!stock.has(next.ruleset)) stock.set(next.ruleset, await api.catalog(next.ruleset));
      if (draft && history.at(-1) !== next) history.push(draft);
      else history.pop();
      if (next.saved && !draft?.saved) $("seed").value = "";
      draft = next;
      draft.store();
      fail(null);
      draw();
    });
    queue = done.catch(() => {});
    return done;
  }

  /** Gives whether it was made. */
  function change(make) {
    const refused = (error) => {
      if (draft) draw();
      fail(error);
      return false;
    };
    return attempt(make).then(() => true, refused);
  }

  async function pick(source) {
    const ruleset = source.split("/")[0];
    const made = change(() =>
      isBlank(source) ? Draft.of("Your encounter", blank(ruleset), source) : Draft.of(source, source, source),
    );
    if (!keptParty(ruleset) || !(await made)) return made;
    await change((now) => now.withParty(true));
    if (draft.usesParty) history.pop();
  }

  function edit(id) {
    const fighter = draft.state.sides.flatMap(({ fighters }) => fighters).find((each) => each.id === id);
    editStatistics(draft.ruleset, fighter, (fields) => attempt((now) => now.editing(id, fields))).catch(fail);
  }

  async function keepParty() {
    const text = "The party that this browser keeps for you will be replaced by the fighters of this side.";
    if (keptParty(draft.ruleset) && !(await choose("Replace your party?", text, ["Replace it"]))) return;
    change((now) => new Draft({ ...now, usesParty: true }));
  }

  function draw() {
    const { title, state, remarks } = draft;
    const remark = (text) => el("li", {}, inPlainWords(...text.split(/: (.*)/s, 2), state));
    $("draft").hidden = false;
    $("draft-title").textContent = title;
    $("draft-about").textContent = state.description ?? "";
    $("seed").placeholder = draft.saved ? "as saved" : "any";
    enable($("undo-draft"), history.length > 0);
    fill($("teams"), teams(draft, stock.get(draft.ruleset), seats, actions), $("start"));
    fill($("remarks"), remarks.map(remark));
    sources.show(draft);
    drawMap(draft);
    balance.show(draft);
  }

  async function begin(signal) {
    await queue;
    if (!draft) return;
    const { title, state, scene } = draft;
    const empty = state.sides.findIndex(({ fighters }) => !fighters.length);
    if (empty >= 0) throw new Error(`Nobody is on the side of ${scene.sides[empty]}. Add a fighter.`);
    const players = seats.players.map((player) => availablePlayer(player, state.ruleset));
    // The server reads a number from text, and a large seed would lose digits as a number here.
    const seed = $("seed").value.trim() || undefined;
    if (!(await start({ title, state, players, dice: [...seats.dice], seed }, signal))) return;
    dialog.close();
    $("decision").focus();
  }

  async function open() {
    fail(null);
    if (!dialog.open) dialog.showModal();
    if (sources) return queue;
    sources = await sourcesView(pick);
    const kept = await Draft.restored();
    await (kept ? change(() => kept) : pick(sources.first));
  }

  /** An encounter or a saved fight. A save says who played it. */
  async function take(title, state) {
    await open();
    for (const [side, { played_by: player, real_dice: dice = false }] of state.sides.entries())
      if (player) [seats.players[side], seats.dice[side]] = [player, dice];
    if (state.random_state) $("seed").value = "";
    await change(() => Draft.of(title, state));
  }

  async function takeCharacters(found, side = 0) {
    await open();
    if (draft?.ruleset !== found.ruleset) await pick(blankSource(found.ruleset));
    await offerCharacters(found, draft, side, (...addition) => attempt((now) => now.adding(...addition)));
  }

  dialog.onsubmit = () => starting.run(begin).catch(fail);
  dialog.addEventListener("close", () => [starting, balance].forEach((work) => work.cancel()));
  $("undo-draft").onclick = () => history.length && change((now) => history.at(-1) ?? now);
  $("bring").onclick = () => bring();

  return { open: () => open().catch(fail), take, takeCharacters, ruleset: () => draft?.ruleset };
}
