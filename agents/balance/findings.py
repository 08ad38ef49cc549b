"""What balancing finds. `sparring balance --json` prints a `Findings`. Every interval is 95%."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from sparring.agents.arena.tally import Estimate


class Finding(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Measure(Finding):
    value: float
    interval: tuple[float, float]

    @classmethod
    def of(cls, estimate: Estimate) -> "Measure":
        return cls(value=estimate.score, interval=estimate.interval)

    def __str__(self) -> str:
        return str(Estimate(self.value, self.interval))


class Member(Finding):
    id: str
    name: str
    down: Measure
    unmodelled: list[str] = []


class Level(Finding):
    agent: str
    fights: int
    win: Measure


class Team(Finding):
    side: int
    name: str
    agent: str
    members: list[Member]


class Offer(Finding):
    kind: str
    steps: int
    changes: list[str]
    opponent: str
    fights: int
    win: Measure
    on_target: bool
    state: dict[str, Any] = {}
    """The encounter with these changes."""


class Adjustment(Finding):
    target: float
    tolerance: float
    verdict: Literal["met", "reached", "out_of_reach"]
    offers: list[Offer]
    """Those on target come first, in order of size. The rest follow, in order of their distance from the target."""


class Section(Finding):
    when: str
    lines: list[str]


class PrintedCard(Finding):
    fighters: list[str]
    name: str
    target: str
    sections: list[Section]
    habits: list[str]


class Plan(Finding):
    cards: list[PrintedCard]
    defaults: list[Section]
    fights: int
    score: Measure
    opponent_score: Measure
    kept: Measure | None
    """None if the opponent scores too little for a share of it to mean anything."""


class Findings(Finding):
    format: Literal[1] = 1
    encounter: str
    seed: int
    fights: int
    win: Measure
    draw: Measure
    loss: Measure
    anyone_down: Measure
    party: Team
    foes: Team
    rounds: Measure
    lengths: dict[int, int]
    """Fights, by the round in which they ended."""
    levels: list[Level] = []
    """The party's chance by how well it plays, the worst play first."""
    adjustment: Adjustment | None = None
    plan: Plan | None = None
