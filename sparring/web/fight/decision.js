// The panel that says who owes what, and takes a person's answer.

import { $, el, fill, whenChanged } from "../common/dom.js";
import { hintList } from "./hints.js";
import { moveButtons } from "./moves.js";
import { announce } from "../common/notices.js";
import { PERSON, availablePlayer } from "../common/players.js";
import { capital, fighterIn, percent } from "../common/words.js";

const ASKS = {
  turn: (name) => `${name}'s turn`,
  reaction: (name) => `${name} may react`,
  choice: (name) => `${name} must choose`,
};
const KINDS = { turn: "Your move", reaction: "Your reaction", choice: "Your choice" };
const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

export function decisionView(fight, aim, hints, { newFight, rule }) {
  const panel = $("decision");
  $("hints").onclick = () => hints.toggle();
  panel.onkeydown = (event) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // A held key would play move after move.
    if (!STEPS[event.key] || event.target.matches("select, input")) return;
    const buttons = [...panel.querySelectorAll("#options button:not([tabindex]), #passes button")];
    const index = buttons.indexOf(document.activeElement);
    buttons.at(index < 0 ? 0 : (index + STEPS[event.key]) % buttons.length)?.focus();
    event.preventDefault();
  };

  const tell = whenChanged(({ scene }, awaitsPerson) => {
    $("options").scrollTop = 0;
    if (awaitsPerson) announce([KINDS[scene.decision.kind], headline(scene), scene.attack?.text ?? ""].join(". "));
  });
  const tellHint = whenChanged((best) => {
    if (best) announce(`Hint: ${best.move.text}, ${percent(best.win_chance)} to win. ${best.reason}`);
  });

  const draw = whenChanged(({ scene }, awaitsPerson, status, target, hinting, answer) => {
    panel.dataset.side = scene.decision?.side ?? scene.winner ?? "";
    panel.dataset.asks = awaitsPerson ? scene.decision.kind : "";
    $("status").textContent = status;
    $("headline").textContent = headline(scene);
    $("pending").textContent = scene.attack?.text ?? "";
    const { body, foot } = awaitsPerson
      ? moveButtons(fight, aim, answer?.advice, rule)
      : { foot: idleButtons(fight, newFight) };
    $("advice").hidden = !hinting;
    fill($("advice"), hinting && hintList(fight, answer), panel);
    fill($("options"), body, panel);
    fill($("passes"), foot, panel);
    tellHint(answer?.advice?.[0]);
  });

  return () => {
    $("hints").setAttribute("aria-pressed", hints.on);
    $("hints").hidden = !hints.available;
    hints.fetch();
    tell(fight.frame, fight.awaitsPerson);
    draw(
      fight.frame,
      fight.awaitsPerson,
      statusOf(fight),
      aim.target,
      hints.wanted,
      hints.wanted ? hints.answer : null,
    );
  };
}

function headline(scene) {
  if (scene.decision) return (ASKS[scene.decision.kind] ?? ASKS.choice)(fighterIn(scene, scene.decision.fighter).name);
  return scene.winner === 0 || scene.winner === 1 ? `Victory for ${scene.sides[scene.winner]}` : "A draw";
}

function statusOf(fight) {
  const { decision } = fight.frame.scene;
  if (fight.replaying) return "Replay";
  if (!fight.atEnd) return "Looking back";
  if (!decision) return "The fight is over";
  if (fight.players[decision.side] === PERSON) return KINDS[decision.kind];
  return fight.running ? `${capital(fight.players[decision.side])} is playing` : "Paused";
}

/** The buttons for when no person owes a move. */
function idleButtons(fight, newFight) {
  const button = (text, onclick, style = "") => el(`button${style}`, { "data-key": text, onclick }, text);
  const { decision, ruleset } = fight.frame.scene;
  if (fight.replaying || !fight.atEnd) {
    const playOn = () => fight.playOn(fight.replaying ? playersAfterReplay(fight, decision, ruleset) : fight.players);
    return [
      decision && button("Play on from here", playOn),
      !fight.replaying && button("Back to the present", () => fight.seek(Infinity), ".primary"),
    ];
  }
  if (!decision) return [button("Look back", () => fight.seek(0)), button("New fight", newFight, ".primary")];
  return !fight.running && button("Let the agent play", () => fight.setRunning(true), ".primary");
}

/** Whoever plays on from a replay takes the side that owes the decision. */
function playersAfterReplay(fight, decision, ruleset) {
  return fight.players.map((player, side) => (side === decision.side ? PERSON : availablePlayer(player, ruleset)));
}
