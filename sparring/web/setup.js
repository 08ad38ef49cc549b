// Sets up a new fight: the encounter, who is in it, and who plays each side.

import * as api from "./api.js";
import { charactersDialog } from "./characters.js";
import { $, el, fill, icon } from "./dom.js";
import { PERSON } from "./fight.js";
import { onFiles, readFile, stemOf } from "./files.js";
import { Lineup } from "./lineup.js";
import { report } from "./notices.js";
import { aboutPlayer, availablePlayer, playerOptions } from "./players.js";
import { AbortableTask } from "./task.js";
import { capital, spaced } from "./words.js";

/** The dialog opens on the first encounter whose name ends in this, or else on the first of all. */
const FIRST_PICK = "/skirmish";
const OWN = "own";

/** Returns the function that opens the dialog. It keeps its choices from one fight to the next. */
export function setupDialog(fight) {
  const [dialog, form] = [$("setup"), $("setup").querySelector("form")];
  const [loading, starting] = [new AbortableTask(), new AbortableTask()];
  const addCharacters = charactersDialog();
  const fail = (error) => report($("setup-fault"), error);
  const players = [PERSON, null];
  let encounters = null;
  /** A Lineup, or null while there is nothing to start. */
  let draft = null;
  const lastDrafts = new Map(); // By ruleset.
  let loaded = Promise.resolve();

  function load(work) {
    draft = null;
    $("draft").inert = true;
    fail(null);
    const take = async (signal) => {
      draft = await work(signal);
      lastDrafts.set(draft.state.ruleset, draft);
    };
    loaded = loading
      .run(take)
      .catch(fail)
      .then(() => loading.busy || drawDraft());
  }

  function pick(name) {
    load(async (signal) => {
      const lineup = new Lineup(name, await api.encounter(name, signal));
      if (lastDrafts.has(lineup.state.ruleset)) lineup.copyImports(lastDrafts.get(lineup.state.ruleset));
      return lineup;
    });
  }

  function paste() {
    load(async (signal) => new Lineup("Your encounter", await api.parse({ text: $("encounter-text").value }, signal)));
  }

  function upload([file]) {
    load(async (signal) => new Lineup(stemOf(file), await readFile(file, (sent) => api.parse(sent, signal))));
  }

  function forget() {
    loading.cancel();
    draft = null;
    drawDraft();
  }

  function drawSource(wanted = null) {
    const source = form.elements.source.value;
    const listed = encounters.filter(({ ruleset }) => ruleset === source);
    const chosen = wanted ?? listed[0]?.name;
    $("own").hidden = source !== OWN;
    $("shipped").hidden = source === OWN;
    fill(
      $("shipped"),
      listed.map((encounter) => listing(encounter, encounter.name === chosen, pick)),
    );
    $("shipped").querySelector(":checked")?.scrollIntoView({ block: "center" });
    if (chosen) pick(chosen);
    else forget();
  }

  function drawDraft() {
    $("draft").inert = false;
    if (!draft)
      return fill($("draft"), el("p.quiet.vacant", {}, "The two sides appear here, once an encounter is read."));
    const { title, state } = draft;
    const heading = el("header", {}, el("h3", {}, title), el("p.quiet", {}, state.description ?? ""));
    fill($("draft"), [heading, state.sides.map(drawSide)], $("start"));
  }

  function drawSide({ name: given, fighters }, side) {
    const [name, { ruleset }] = [given ?? `side ${side}`, draft.state];
    const player = availablePlayer(players[side], ruleset);
    const member = (fighter) => {
      const called = fighter.name ?? fighter.id;
      const onclick = () => {
        draft.remove(side, fighter);
        drawDraft();
      };
      const remove = el(
        "button.plain.square",
        { "aria-label": `Remove ${called}`, "data-key": `remove ${side}`, onclick },
        icon("close"),
      );
      return el("li", {}, el("span", {}, called), remove);
    };
    const add = () =>
      addCharacters(name, ruleset, (found, notes) => {
        draft.add(side, found, notes);
        drawDraft();
      });
    const about = el("small", {}, aboutPlayer(player));
    const onchange = ({ target }) => (about.textContent = aboutPlayer((players[side] = target.value)));
    const select = el("select", { "aria-label": `Who plays ${name}`, onchange }, playerOptions(ruleset, player));
    const notes = draft.notes[side].map((note) => el("li", {}, note));
    return el(
      "section.team",
      { "data-side": side },
      el("h4", {}, name),
      el("label.field", {}, el("span", {}, "Played by"), select, about),
      el("ul.members", {}, fighters.map(member)),
      el(
        "button",
        { "data-key": `add ${side}`, "aria-label": `Add characters to ${name}`, onclick: add },
        icon("plus"),
        "Add characters",
      ),
      notes.length > 0 &&
        el("details", {}, el("summary", {}, `Notes from the import (${notes.length})`), el("ul.notes", {}, notes)),
    );
  }

  async function start(signal) {
    if (!draft && !loading.busy && form.elements.source.value === OWN) paste();
    await loaded;
    if (!draft) return;
    const [title, state] = [draft.title, await draft.placed(signal)];
    const assigned = players.map((player) => availablePlayer(player, state.ruleset));
    // The server reads a number from text, and a large seed would lose digits as a number here.
    await fight.start({ title, state, players: assigned, seed: $("seed").value.trim() || undefined }, signal);
    dialog.close();
    $("decision").focus();
  }

  async function list() {
    encounters = await api.encounters();
    const rulesets = [...new Set(encounters.map(({ ruleset }) => ruleset))];
    const first = encounters.find(({ name }) => name.endsWith(FIRST_PICK)) ?? encounters[0];
    const tab = (value, text) => {
      const radio = el("input", {
        type: "radio",
        name: "source",
        value,
        checked: value === first.ruleset,
        onchange: () => drawSource(),
      });
      return el("label", {}, radio, el("span", {}, text));
    };
    fill($("sources"), [rulesets.map((ruleset) => tab(ruleset, capital(ruleset))), tab(OWN, "Your own")]);
    drawSource(first.name);
    $("shipped").querySelector(":checked")?.focus();
  }

  form.onsubmit = () => starting.run(start).catch(fail);
  dialog.addEventListener("close", () => starting.cancel());
  $("read-encounter").onclick = paste;
  $("encounter-text").oninput = forget;
  onFiles($("upload-encounter"), $("encounter-file"), upload);

  return () => {
    fail(null);
    dialog.showModal();
    if (!encounters) list().catch(fail);
  };
}

function listing({ name, description }, checked, pick) {
  // On a click, and not a change, so that choosing a random encounter again draws another.
  const radio = el("input", { type: "radio", name: "encounter", value: name, checked, onclick: () => pick(name) });
  return el("label.listing", {}, radio, el("b", {}, capital(spaced(name.split("/")[1]))), el("small", {}, description));
}
