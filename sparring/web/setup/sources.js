// The list that a draft starts from: for each ruleset, a blank fight and the shipped encounters.

import * as api from "../common/api.js";
import { $, el, fill } from "../common/dom.js";
import { capital, spaced } from "../common/words.js";

/** The first visit begins with the first encounter whose name ends in this, or else with the first of all. */
const FIRST_PICK = "/skirmish";

export const blankSource = (ruleset) => `${ruleset}/`;
export const isBlank = (source) => source.endsWith("/");

/** Returns `{first, show}`: the source to begin with, and the function that marks a draft's. */
export async function sourcesView(pick) {
  const encounters = await api.encounters();
  const rulesets = [...new Set(encounters.map(({ ruleset }) => ruleset))];
  let listed = null;

  function listing(source, title, description) {
    // On a click, and not a change, so that choosing a random encounter again draws another.
    const radio = el("input", { type: "radio", name: "encounter", value: source, onclick: () => pick(source) });
    return el("label.listing", {}, radio, el("b", {}, title), el("small", {}, description));
  }

  function list(ruleset) {
    const shipped = ({ name, description }) => listing(name, capital(spaced(name.split("/")[1])), description);
    $("sources").querySelector(`[value="${ruleset}"]`).checked = true;
    if (ruleset === listed) return;
    listed = ruleset;
    fill($("shipped"), [
      listing(blankSource(ruleset), "Blank", "An empty field, for your own party and foes."),
      encounters.filter((each) => each.ruleset === ruleset).map(shipped),
    ]);
  }

  const tab = (value) => {
    const radio = el("input", { type: "radio", name: "source", value, onchange: () => list(value) });
    return el("label", {}, radio, el("span", {}, capital(value)));
  };
  fill($("sources"), rulesets.map(tab));

  function show({ ruleset, source }) {
    list(ruleset);
    for (const radio of $("shipped").querySelectorAll("input")) radio.checked = radio.value === source;
    const chosen = $("shipped").querySelector(":checked")?.parentNode;
    const { scrollTop, clientHeight } = $("shipped");
    if (chosen && (chosen.offsetTop < scrollTop || chosen.offsetTop > scrollTop + clientHeight - chosen.offsetHeight))
      $("shipped").scrollTop = chosen.offsetTop - clientHeight / 3;
  }
  return { first: (encounters.find(({ name }) => name.endsWith(FIRST_PICK)) ?? encounters[0]).name, show };
}
