"""All that balancing finds about one encounter, for the command and for the server."""

from dataclasses import replace

from sparring.agents.balance.adjusting import adjust
from sparring.agents.balance.changes import DIFFICULTIES, Change
from sparring.agents.balance.findings import Findings, Level, Measure
from sparring.agents.balance.forecast import forecast, play_out
from sparring.agents.balance.simulator import Matchup, Outcomes, Simulator

LEVEL_FIGHTS = 1000


def study(
    simulator: Simulator, matchup: Matchup, fights: int | None, target: float | None, plan: bool
) -> tuple[Findings, Change | None]:
    """The findings; and for a target, the smallest change to the encounter that reaches it."""
    outcomes, adjusted = play_out(simulator, matchup, fights), None
    findings = forecast(matchup, outcomes, simulator.seed)
    if matchup.encounter.ruleset.policy:
        findings.levels = [_level(simulator, matchup, outcomes, level) for level in DIFFICULTIES]
    if target is not None:
        findings.adjustment, adjusted = adjust(simulator, matchup, outcomes, target)
    if plan:
        from sparring.agents.balance.plan.planning import battle_plan  # Slow to import.

        findings.plan = battle_plan(simulator, matchup, outcomes)
    return findings, adjusted


def _level(simulator: Simulator, matchup: Matchup, seen: Outcomes, level: str) -> Level:
    if level != {"trained": DIFFICULTIES[-1]}.get(str(matchup.party), matchup.party):
        fights = range(min(len(seen), LEVEL_FIGHTS))
        seen = simulator.play(replace(matchup, party=level), f"Playing the party as {level}", fights)
    return Level(agent=level, fights=len(seen), win=Measure.of(seen.wins))
