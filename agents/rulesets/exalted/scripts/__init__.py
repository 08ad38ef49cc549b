"""Scripts for the Exalted ruleset."""

from sparring.agents.rulesets.exalted.scripts import greedy, tactician

SCRIPTS = {"greedy": greedy.pick, "tactician": tactician.pick}
