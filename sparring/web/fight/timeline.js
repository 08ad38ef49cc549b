// The graph of the win chance, which is also the slider through the fight, and the buttons that move along it.

import { $, enable, fill, icon, svg, whenChanged } from "../common/dom.js";
import { hasNetwork } from "../common/players.js";
import { keep } from "../common/settings.js";
import { percent } from "../common/words.js";

const [WIDTH, HEIGHT] = [1000, 100];

export function timelineView(fight) {
  const slider = $("slider");
  slider.oninput = () => fight.seek(slider.valueAsNumber);
  $("estimate").onclick = () => {
    slider.focus();
    fight.estimateChances();
  };
  $("undo").onclick = () => fight.undo();
  $("back").onclick = () => fight.seek(fight.cursor - 1);
  $("step").onclick = () => fight.step();
  $("run").onclick = () => fight.setRunning(!fight.running);
  keep($("pace"), "value");
  $("pace").onchange = () => (fight.pace = Number($("pace").value));
  $("pace").onchange();

  const drawGraph = whenChanged((frames) => {
    fill($("curve"), curve(frames));
    const known = frames.some(({ win_chance: chance }) => typeof chance === "number");
    const sliderOnly = !known && !hasNetwork(frames[0].scene.ruleset);
    $("estimate").hidden = known || sliderOnly;
    $("timeline").classList.toggle("slider-only", sliderOnly);
  });
  const drawRun = whenChanged((running) => {
    fill($("run"), icon(running ? "pause" : "play"));
    $("run").setAttribute("aria-label", running ? "Pause" : "Play");
  });

  return () => {
    const { frames, cursor, frame } = fight;
    const { scene, win_chance: chance } = frame;
    const known = typeof chance === "number";
    drawGraph(frames);
    drawRun(fight.running);
    enable($("undo"), fight.undoPoint >= 0);
    $("undo").title = fight.atEnd ? "" : "Take back the move on show, and all after it";
    enable($("back"), cursor > 0);
    enable($("step"), fight.canStep);

    const shares = known ? [Math.round(chance * 100), 100 - Math.round(chance * 100)] : null;
    for (const side of [0, 1]) {
      $(`name-${side}`).textContent = scene.sides[side];
      $(`chance-${side}`).textContent = shares ? `${shares[side]}%` : "–";
    }
    const position = `Move ${cursor} of ${frames.length - 1}`;
    $("position").textContent = position;
    Object.assign(slider, { max: frames.length - 1, value: cursor });
    slider.setAttribute("aria-valuetext", position + (known ? `. ${scene.sides[0]}: ${percent(chance)} to win.` : ""));
    $("graph").style.setProperty("--along", cursor / Math.max(1, frames.length - 1));
    $("graph").style.setProperty("--chance", known ? chance : 0.5);
  };
}

/** The first side's chance: above the middle in its colour, and below it in the other's. */
function curve(frames) {
  const across = (index) => ((index / Math.max(1, frames.length - 1)) * WIDTH).toFixed(1);
  const rounds = frames.map(({ scene }, index) => {
    return index > 0 && scene.round !== frames[index - 1].scene.round ? `M${across(index)} 0v${HEIGHT}` : "";
  });
  const points = frames.flatMap(({ win_chance: chance }, index) => {
    return typeof chance === "number" ? [[across(index), ((1 - chance) * HEIGHT).toFixed(1)]] : [];
  });
  const grid = svg("path", { class: "rules", d: `M0 ${HEIGHT / 2}h${WIDTH}${rounds.join("")}` });
  if (points.length < 2) return grid;
  const line = `M${points.join("L")}`;
  const area = `${line}V${HEIGHT / 2}H${points[0][0]}z`;
  const half = (side) =>
    svg(
      "g",
      { "data-side": side, "clip-path": `url(#half-${side})` },
      svg("path", { class: "area", d: area }),
      svg("path", { class: "line", d: line }),
    );
  return [grid, half(0), half(1)];
}
