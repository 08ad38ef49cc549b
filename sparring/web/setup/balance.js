// How deadly a draft is, and the changes that would give the party a wanted chance.

import * as api from "../common/api.js";
import { $, el, fill } from "../common/dom.js";
import { report } from "../common/notices.js";
import { quickAgent } from "../common/players.js";
import { AbortableTask } from "../common/task.js";
import { capital, counted, percent } from "../common/words.js";

const FIGHTS = 2000;
const LEVELS = ["If it plays badly", "Fairly well", "Very well"];

const margin = ({ value, interval: [low, high] }) => `±${(100 * Math.max(value - low, high - value)).toFixed(1)}`;

/** Returns `{show, cancel}`. `show` is told of each new draft. */
export function balanceView(seats, { change }) {
  const task = new AbortableTask();
  let draft = null;

  function showProgress(progress) {
    $("weighing").hidden = !progress;
    $("weigh").hidden = Boolean(progress);
    if (!progress) return;
    const { stage, played, of } = progress;
    $("weighing-stage").textContent = of
      ? `${stage}: ${played.toLocaleString("en")} of ${counted(of, "fight")}`
      : stage;
    Object.assign($("weighing-bar"), { max: of || 1, value: played });
  }

  function cancel() {
    task.cancel();
    showProgress(null);
  }

  function weigh(target) {
    const [party, opponent] = seats.players.map((player) => quickAgent(player, draft.ruleset));
    const request = { state: draft.state, party, opponent, fights: FIGHTS, target };
    clear();
    showProgress({ stage: "Starting", played: 0, of: 0 });
    $("stop-weighing").focus();
    const work = async (signal) => {
      if (draft.state.sides.some(({ fighters }) => !fighters.length)) throw new Error("Each side needs a fighter.");
      fill($("findings"), findings(await api.balance(request, showProgress, signal), apply));
      $("findings").scrollIntoView({ block: "nearest" });
    };
    task
      .run(work)
      .catch((error) => report($("balance-fault"), error))
      .then(() => task.busy || showProgress(null));
  }

  async function apply({ state, opponent, kind }) {
    if (kind === "difficulty") seats.players[1] = opponent;
    if (await change((now) => now.changed((changing) => Object.assign(changing, state)))) weigh();
  }

  function clear() {
    fill($("findings"), []);
    report($("balance-fault"), null);
  }

  $("weigh").onclick = () => weigh(Number($("target").value) || undefined);
  $("stop-weighing").onclick = cancel;

  function show(shown) {
    if (shown.state === draft?.state) return;
    draft = shown;
    cancel();
    clear();
  }
  return { show, cancel };
}

function findings({ win, draw, fights, party, foes, levels, rounds, anyone_down, adjustment }, apply) {
  const row = (label, measure) =>
    el(
      "li",
      {},
      el("span", {}, label),
      el("span.bar", { "--share": measure.value }),
      el("b", {}, percent(measure.value)),
      el("small", {}, margin(measure)),
    );
  const chart = (title, rows) => rows.length > 0 && el("div", {}, el("h5", {}, title), el("ul.chart", {}, rows));
  const lacking = [...party.members, ...foes.members].filter(({ unmodelled }) => unmodelled.length);
  const left = ({ name, unmodelled }) => el("li", {}, `${name}: ${unmodelled.join(", ")}`);
  const drawn = draw.value >= 0.005 ? ` ${percent(draw.value)} are drawn.` : "";
  return [
    el("p.verdict", {}, `${capital(party.name)} wins `, el("b", {}, percent(win.value)), ` ${margin(win)}`),
    el(
      "p.quiet",
      {},
      `In ${counted(fights, "fight")}, played by ${party.agent} against ${foes.agent}.${drawn} `,
      `A fight lasts ${rounds.value.toFixed(1)} rounds. The margins are 95%.`,
    ),
    chart(
      "Its chance, by how well it plays",
      levels.map((level, index) => row(LEVELS[index], level.win)),
    ),
    chart("Who goes down", [...party.members.map(({ name, down }) => row(name, down)), row("Anyone", anyone_down)]),
    lacking.length > 0 &&
      el("div.wide", {}, el("h5", {}, "Not modelled, and so left out"), el("ul.notes", {}, lacking.map(left))),
    adjustment && offers(adjustment, win, apply),
  ];
}

function offers({ target, verdict, offers: found }, now, apply) {
  const titles = {
    met: `That is ${percent(target)} already, near enough`,
    reached: `To make it ${percent(target)}`,
    out_of_reach: `No change that was tried gives ${percent(target)}. The nearest`,
  };
  const helps = ({ win }) => Math.abs(win.value - target) < Math.abs(now.value - target);
  const offer = (each) =>
    el(
      each.on_target ? "li.on-target" : "li",
      {},
      el("span", {}, el("b", {}, percent(each.win.value)), el("small", {}, ` ${margin(each.win)}`)),
      el("span", {}, each.changes.map(capital).join(". "), "."),
      el("button", { onclick: () => apply(each) }, "Apply"),
    );
  return el("div.wide", {}, el("h5", {}, titles[verdict]), el("ul.offers", {}, found.filter(helps).map(offer)));
}
