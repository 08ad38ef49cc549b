"""Scripted players of the Momentum ruleset."""

from sparring.agents.rulesets.momentum.scripts import greedy, tactician

SCRIPTS = {"greedy": greedy.pick, "tactician": tactician.pick}
