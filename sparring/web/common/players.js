// Who may play a side: a person, or one of the server's agents.

import * as api from "./api.js";
import { el } from "./dom.js";
import { capital } from "./words.js";

/** No agent's name has a space in it. */
export const PERSON = "a person";
const DEFAULT_AGENTS = ["trained", "tactician", "search"];

let agents = [];

export async function loadAgents() {
  agents = await api.agents();
}

const agentsFor = (ruleset) => agents.filter(({ rulesets }) => rulesets.includes(ruleset));

/** Hints and win chances need the ruleset's trained network. */
export const hasNetwork = (ruleset) => agentsFor(ruleset).some(({ advises }) => advises);

/** The wanted player if there is such a one for the ruleset, and otherwise the usual opponent. */
export function availablePlayer(wanted, ruleset) {
  const names = [PERSON, ...agentsFor(ruleset).map(({ name }) => name)];
  return [wanted, ...DEFAULT_AGENTS, PERSON].find((name) => names.includes(name));
}

/** The agent that stands for a player in thousands of fights. Undefined leaves that to the server. */
export function quickAgent(player, ruleset) {
  return agentsFor(ruleset).find(({ name, max_budget: budget }) => name === player && !budget)?.name;
}

export function playerOptions(ruleset, chosen) {
  const option = (value, text, title) => el("option", { value, title, selected: value === chosen }, text);
  const offered = agentsFor(ruleset).map(({ name, description }) => option(name, name, description));
  return [option(PERSON, capital(PERSON)), el("optgroup", { label: "Agents" }, offered)];
}

export const aboutPlayer = (player) =>
  agents.find(({ name }) => name === player)?.description ?? "You choose this side's moves and reactions.";
