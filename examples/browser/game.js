// You play the first side, and an exported opponent plays the second. Any static file server will do.
//
//   sparring export trained --web momentum/skirmish --out examples/browser/opponents
//   python -m http.server --directory examples/browser --bind 127.0.0.1

import { load } from "./opponents/sparring.js";

const game = await load();
const [setup, field, fighters, status, moves, log] = ["setup", "field", "fighters", "status", "moves", "log"].map(
  (id) => document.getElementById(id),
);
let battle, npc;

setup.encounter.append(...game.encounters.map((name) => new Option(name)));
setup.onsubmit = (event) => {
  event.preventDefault();
  start();
};
start();

function start() {
  const seed = new URLSearchParams(location.search).get("seed");
  battle = game.battle(setup.encounter.value, { seed: seed && Number(seed) });
  npc = game.agent(setup.opponent.value);
  log.replaceChildren();
  goOn(battle.opening);
}

// Tell what has happened, and let the opponent play until the next decision is yours.
function goOn(events) {
  while (battle.decision?.side === 1) events = [...events, ...battle.play(npc.choose(battle))];
  for (const { text } of events) log.prepend(element("p", text));
  show(battle.scene());
}

function show(scene) {
  const decider = scene.fighters.find(({ id }) => id === scene.decision?.fighter);
  const chance = Math.round(100 * npc.winChance(battle, 0, 0));
  const result = ["You win.", "You lose."][scene.winner] ?? "It is a draw.";
  status.textContent = decider
    ? `${scene.attack?.text ?? ""} What does ${decider.name} do? (${chance}% to win)`
    : result;
  moves.replaceChildren(...battle.moves().map((move) => element("button", move.text, () => goOn(battle.play(move)))));
  fighters.replaceChildren(...battle.fighters().map(({ name, summary }) => element("li", `${name}: ${summary}`)));
  field.setAttribute("viewBox", `0 0 ${scene.field.width} ${scene.field.height}`);
  field.replaceChildren(
    ...ground(scene.field),
    ...tokens(
      scene.fighters.filter(({ standing }) => standing),
      decider,
    ),
  );
}

function* ground({ width, height, cells }) {
  const square = ([x, y], kind) => shape("rect", { x, y, width: 1, height: 1, class: kind });
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) yield square([x, y], "");
  for (const { at, kind } of cells) yield square(at, `thing ${kind}`);
  for (const at of battle.destinations()) {
    yield Object.assign(square(at, "open"), { onclick: () => goOn(battle.play(`move+to:${at}`)) });
  }
}

// Fighters who share a zone stand in a ring.
function* tokens(standing, decider) {
  for (const fighter of standing) {
    const crowd = standing.filter(({ at }) => `${at}` === `${fighter.at}`);
    const [angle, spread] = [(2 * Math.PI * crowd.indexOf(fighter)) / crowd.length, crowd.length > 1 ? 0.28 : 0];
    const [x, y] = [fighter.at[0] + 0.5 + spread * Math.cos(angle), fighter.at[1] + 0.5 + spread * Math.sin(angle)];
    const kind = `side-${fighter.side} ${fighter === decider ? "deciding" : ""}`;
    const token = shape("g", { class: kind, transform: `translate(${x} ${y}) scale(${spread ? 0.5 : 1})` });
    token.append(
      shape("circle", { r: 0.42 }),
      Object.assign(shape("text", { y: 0.1 }), { textContent: fighter.name.slice(0, 4) }),
    );
    yield token;
  }
}

function element(tag, textContent, onclick) {
  return Object.assign(document.createElement(tag), { textContent, onclick });
}

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
