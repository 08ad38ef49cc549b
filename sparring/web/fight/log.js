// The narrated log, up to the frame on show.

import { $, el } from "../common/dom.js";
import { announce } from "../common/notices.js";
import { fighterIn } from "../common/words.js";

const IMPORTANT = new Set(["wound", "damage", "magnitude", "crash", "self_crash", "shift", "out", "retreat", "ruling"]);
const HEADINGS = new Set(["round", "turn", "victory", "draw"]);
/** A long replay is shown from this many frames back, so that jumping about in it stays quick. */
const MAX_FRAMES = 2000;

export function logView(fight) {
  const log = $("log");
  const entries = new WeakMap();
  let shown = [];
  let following = true;

  const follow = () => following && (log.scrollTop = log.scrollHeight);
  for (const type of ["wheel", "touchend", "keyup", "pointerup"]) {
    const check = () => (following = log.scrollHeight - log.scrollTop - log.clientHeight < 40);
    log.addEventListener(type, () => setTimeout(check, 250), { passive: true });
  }
  new ResizeObserver(follow).observe(log);

  return () => {
    const first = Math.max(0, fight.cursor + 1 - MAX_FRAMES);
    const wanted = fight.frames.slice(first, fight.cursor + 1);
    if (wanted.at(-1) === shown.at(-1)) return;
    let kept = 0;
    while (kept < wanted.length && wanted[kept] === shown[kept]) kept++;
    for (const frame of shown.slice(kept)) entries.get(frame).remove();
    for (const [offset, frame] of wanted.slice(kept).entries()) {
      if (!entries.has(frame)) entries.set(frame, entry(frame, fight.frames[first + kept + offset - 1]));
      log.append(entries.get(frame));
    }
    if (kept < shown.length || fight.awaitsPerson) following = true;
    shown = wanted;
    follow();
    announce(fight.frame.events.map(({ text }) => text).join(" ") || (fight.frame.move?.text ?? ""));
  };
}

function entry({ move, events, scene }, before) {
  const mover = fighterIn(scene, before?.scene.decision?.fighter);
  const line = ({ kind, text, fighter }) => {
    const style = HEADINGS.has(kind) ? `.${kind}` : IMPORTANT.has(kind) ? ".important" : "";
    return el(`p${style}`, { "data-side": fighterIn(scene, fighter)?.side }, text);
  };
  const choice = move && mover && el("p.choice", { "data-side": mover.side }, el("b", {}, mover.name), ` ${move.text}`);
  return el("div.entry", {}, choice, events.map(line));
}
