"""How a fight goes: who wins, who goes down, and how long it lasts."""

import math

import numpy as np

from sparring.agents.arena.tally import DRAW, LOSS, Z_95
from sparring.agents.balance.findings import Findings, Measure, Member, Team
from sparring.agents.balance.limits import DEFAULT_FIGHTS
from sparring.agents.balance.simulator import Matchup, Outcomes, Simulator, chance
from sparring.agents.registry import agent
from sparring.envs.core.errors import SparringError, quoted, suggest
from sparring.envs.encounters.encounter import Encounter

STREAM = "Playing"
FEW_FIGHTS = 500
PILOT_FIGHTS = 100
USUAL_WORK = 2500
"""A fight with more work than this, counted as its decisions times its fighters, is played fewer times."""
SEARCHERS = ("search", "expert")


def side_named(encounter: Encounter, wanted: str | None) -> int:
    """A side, by its name or its number."""
    if wanted is None:
        return 0
    for labels in ([name.casefold() for name in encounter.side_names], ["0", "1"]):
        if wanted.strip().casefold() in labels:
            return labels.index(wanted.strip().casefold())
    hint = suggest(wanted, [*encounter.side_names, "0", "1"])
    raise SparringError(f"{encounter.origin}: has no side {quoted(wanted)}. {hint}")


def check_undecided(encounter: Encounter) -> None:
    if encounter.spec.winner is not None or getattr(encounter.spec, "over", None):
        raise SparringError(f"{encounter.origin}: this fight is over. Give one that is yet to be decided.")


def play_out(simulator: Simulator, matchup: Matchup, fights: int | None) -> Outcomes:
    """Play so many fights; by default the usual number, or fewer if they are slow."""
    check_undecided(encounter := matchup.encounter)
    if fights is not None:
        return simulator.play(matchup, STREAM, range(fights))
    agents = [agent(source, 0) for source in (matchup.party, matchup.opponent)]
    if any(each.name.partition(":")[0] in SEARCHERS or not each.compiled(encounter.ruleset) for each in agents):
        return simulator.play(matchup, STREAM, range(FEW_FIGHTS))
    pilot = simulator.play(matchup, STREAM, range(PILOT_FIGHTS))
    fights = max(affordable(DEFAULT_FIGHTS, work_of(matchup, pilot), USUAL_WORK), FEW_FIGHTS)
    return Outcomes.joined([pilot, simulator.play(matchup, STREAM, range(PILOT_FIGHTS, fights))])


def work_of(matchup: Matchup, outcomes: Outcomes) -> float:
    """What one fight costs. It is counted, not timed, so that a busy machine gives the same answer."""
    return max(outcomes.decisions / len(outcomes), 1) * len(matchup.encounter.ids)


def affordable(fights: int, work: float, usual_work: float) -> int:
    """So many fights, or as many hundreds as cost what they would at the usual work."""
    return min(fights, math.ceil(fights * usual_work / work / 100) * 100)


def forecast(matchup: Matchup, outcomes: Outcomes, seed: int) -> Findings:
    party = sum(1 << index for index in matchup.members(matchup.side))
    lengths, counts = np.unique(outcomes.rounds, return_counts=True)
    mean, margin = outcomes.rounds.mean(), Z_95 * outcomes.rounds.std(ddof=1) / math.sqrt(len(outcomes))
    return Findings(
        encounter=matchup.encounter.origin,
        seed=seed,
        fights=len(outcomes),
        win=Measure.of(outcomes.wins),
        draw=Measure.of(chance(outcomes.results == DRAW)),
        loss=Measure.of(chance(outcomes.results == LOSS)),
        anyone_down=Measure.of(chance(outcomes.fallen & party != 0)),
        party=_team(matchup, matchup.side, str(matchup.party), outcomes),
        foes=_team(matchup, 1 - matchup.side, str(matchup.opponent), outcomes),
        rounds=Measure(value=mean, interval=(mean - margin, mean + margin)),
        lengths=dict(zip(lengths.tolist(), counts.tolist(), strict=True)),
    )


def _team(matchup: Matchup, side: int, player: str, outcomes: Outcomes) -> Team:
    encounter = matchup.encounter
    members = [
        Member(
            id=encounter.ids[index],
            name=encounter.names[index],
            down=Measure.of(chance(outcomes.fallen >> index & 1 == 1)),
            unmodelled=encounter.fighters[index].unmodelled,
        )
        for index in matchup.members(side)
    ]
    return Team(side=side, name=encounter.side_names[side], agent=player, members=members)
