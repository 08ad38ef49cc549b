// Has the engine draw a fight, and puts its marks into words.

import { view } from "./records.js";
import { NOBODY, decode, savedFields } from "./saving.js";
import { worded } from "./wording.js";

function drawn({ encounter, record }, fighters) {
  const { engine } = encounter;
  const { mark: layout, canvas: canvasLayout } = engine.layouts;
  const canvas = Object.assign(view(canvasLayout, engine.data, engine.at.canvas), { marks: engine.at.marks, count: 0 });
  engine.exports.draw(engine.hold(record), engine.at.canvas, BigInt(fighters));
  const marks = Array.from({ length: Number(canvas.count) }, (_, index) => {
    const { part, text, fighter, target, a, b, c, kind, x, y, side } = view(
      layout,
      engine.data,
      engine.at.marks + index * layout.size,
    );
    const words = worded(engine.tables.texts[text], fighter, target, [a, b, c], encounter).text;
    return { part, fighter, text: words, a, b, at: [x, y], kind: engine.tables.texts[kind], side };
  });
  const { words: parts } = layout.fields.part;
  return (part, index) => marks.filter((each) => each.part === parts[part] && (index ?? each.fighter) === each.fighter);
}

const texts = (marks) => marks.map(({ text }) => text);

function figure({ encounter, fight }, index) {
  const [side, standing] = [index < fight.split ? 0 : 1, ((fight.standing >> index) & 1) === 1];
  return { id: encounter.ids[index], name: encounter.names[index], side, standing };
}

function gauges(engine, marks) {
  return marks.map(({ text, a, b }) => ({ label: text, value: a, max: b === engine.NO_MAXIMUM ? null : b }));
}

export function sceneOf(position, decision, winner) {
  const { encounter, fight } = position;
  const { engine, ids } = encounter;
  const marks = drawn(position, engine.WHOLE_SCENE);
  const { attacker, target } = fight.attack;
  const attack = { attacker: ids[attacker], target: ids[target] ?? null, text: texts(marks("attack")).join("") };
  const cells = marks("cell").map(({ at, kind, text, side }) => ({
    at,
    kind,
    text,
    side: side === NOBODY ? null : side,
  }));
  return {
    ruleset: engine.name,
    sides: [...encounter.sideNames],
    round: fight.round,
    max_rounds: fight.max_rounds,
    decision,
    winner,
    turn: (decision && ids[fight.turn.fighter]) ?? null,
    attack: decision && attack.text ? attack : null,
    field: { width: fight.width, height: fight.height, cell: engine.tables.cell, cells },
    fighters: ids.map((_, index) => ({
      ...figure(position, index),
      at: [fight.fighters.get(index).at.x, fight.fighters.get(index).at.y],
      gauges: gauges(engine, marks("gauge", index)),
      conditions: texts(marks("condition", index)),
      details: texts(marks("detail", index)),
      order: marks("order", index)[0]?.a ?? null,
      acted: Boolean(marks("order", index)[0]?.b),
    })),
  };
}

export function fighterView(position, index) {
  const { engine, ids } = position.encounter;
  const [marks, record] = [drawn(position, 1 << index), position.fight.fighters.get(index)];
  const { standing, ...who } = figure(position, index);
  const saved = savedFields(engine.fighterLayout)
    .filter(([, field]) => !field.length)
    .map(([name, field]) => [
      name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
      decode(field, record[name], ids),
    ]);
  const summary = texts(marks("summary")).join(", ");
  return Object.freeze({
    ...who,
    out: !standing,
    ...Object.fromEntries(saved),
    gauges: gauges(engine, marks("gauge")),
    summary,
  });
}
