"""Plays fights, and counts an agent's blunders and tactics, and the rounds that it takes to end a won fight."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from benchmarks.strength.blunders.steps import Detector, Step, play
from benchmarks.strength.rollouts import roll_out
from sparring import Battle
from sparring.envs.battle.agent import Agent

SURE_WINS = 100
"""A fight is won once `tactician`, playing both sides, wins it for one side in all of so many rollouts."""


class Finish(NamedTuple):
    """The end of a won fight. The round in which it was first won counts as one."""

    rounds: int
    tactician_rounds: float
    won: bool


def fight(battle: Battle, agents: Sequence[Agent]) -> list[Step]:
    steps: list[Step] = []
    while decision := battle.decision:
        play(battle, agents[decision.side].choose(battle), steps)
    return steps


def finish_of(steps: Sequence[Step], end: Battle, sides: Collection[int]) -> Finish | None:
    """None unless one of these sides had the fight won at the first decision of some round."""
    for _, (step, *_) in groupby(steps, lambda step: step.before.round):
        # Most positions are in doubt, and a few rollouts show that.
        if roll_out(step.before, 8, 1).scores.std():
            continue
        scores, last_rounds = roll_out(step.before, SURE_WINS, 1)
        winner = step.decision.side if scores[0] else 1 - step.decision.side
        if scores.mean() in (0, 1) and winner in sides:
            past = step.before.round - 1
            return Finish(end.round - past, last_rounds.mean() - past, end.winner == winner)
    return None


@dataclass
class Census:
    detectors: Mapping[str, Detector]
    fights: int = 0
    chances: Counter[str] = field(default_factory=Counter)
    blunders: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """For each kind, the label of the fight in which each was made."""
    played: Counter[str] = field(default_factory=Counter)
    offered: set[str] = field(default_factory=set)
    finishes: list[tuple[Finish, str]] = field(default_factory=list)

    def add(self, label: str, steps: Sequence[Step], end: Battle, sides: Collection[int]) -> None:
        """Count the moves of some sides in a fight."""
        self.fights += 1
        for step in steps:
            if step.decision.side not in sides:
                continue
            self.played[step.move.verb] += 1
            self.offered.update(move.verb for move in step.before.moves())
            for kind, detector in self.detectors.items():
                verdict = detector(step)
                self.chances[kind] += verdict is not None
                self.blunders[kind] += [label] if verdict else []
        if finish := finish_of(steps, end, sides):
            self.finishes.append((finish, label))
