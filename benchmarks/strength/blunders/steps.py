"""A fight as a list of steps, and the blunders that need no ruleset's words to describe."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sparring import Battle
from sparring.agents.advice.position import Position
from sparring.envs.battle.battle import code_for, find_move, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.battle.narration import Event
from sparring.envs.battle.views import Decision


@dataclass
class Step:
    """One decision, and all that happened up to the next. A forced move is no decision, and so no blunder."""

    before: Battle
    decision: Decision
    move: Move
    events: list[Event]
    opens_turn: bool
    following: "Step | None" = field(default=None, repr=False)

    @property
    def fighter(self) -> str:
        return self.decision.fighter

    @property
    def stem(self) -> str:
        """The verb without its options."""
        return self.move.verb.partition("+")[0]

    @property
    def position(self) -> Position:
        return Position(*raw_state(self.before))

    @property
    def code(self) -> int:
        return code_for(self.before, self.move)

    def onward(self) -> Iterator["Step"]:
        """This step and all that follow."""
        step: Step | None = self
        while step:
            yield step
            step = step.following

    def later_choices(self) -> Iterator["Step"]:
        """The fighter's later steps on turns of their own."""
        own = (step for step in self.onward() if step.fighter == self.fighter and step.decision.kind == "turn")
        return (step for step in own if step is not self)

    def until(self, *kinds: str) -> Iterator[Event]:
        """The events from here on, up to the first of these kinds."""
        events = (event for step in self.onward() for event in step.events)
        return takewhile(lambda event: event.kind not in kinds, events)

    def own(self, *kinds: str, until: Collection[str] = ("turn",)) -> list[Event]:
        """The fighter's events of some kinds, by default in the rest of the turn."""
        return [event for event in self.until(*until) if event.fighter == self.fighter and event.kind in kinds]


Detector: TypeAlias = Callable[[Step], bool | None]
"""Whether a step is a blunder of one kind. None if it was no chance to make one."""


def play(battle: Battle, move: Move | str, steps: list[Step]) -> None:
    """Play a move, and add it to the steps."""
    decision = battle.decision
    assert decision
    opens_turn = decision.kind == "turn" and (not steps or any(event.kind == "turn" for event in steps[-1].events))
    step = Step(battle.copy(), decision, find_move(battle, move), battle.play(move), opens_turn)
    if steps:
        steps[-1].following = step
    steps.append(step)


def idles(step: Step) -> bool | None:
    return step.stem == "end_turn" if step.opens_turn else None


def _displacement(step: Step) -> NDArray[np.int64]:
    start = step.before.fighter(step.fighter).at
    return np.subtract(step.move.destination or start, start)


def pacing(deeds: Collection[str]) -> Detector:
    """A Move on which the fighter's next Move turns back, with no move between whose stem is among the `deeds`."""

    def paces(step: Step) -> bool | None:
        if step.stem != "move":
            return None
        then = next((later for later in step.later_choices() if later.stem in ("move", *deeds)), None)
        return then is not None and then.stem == "move" and bool(_displacement(step) @ _displacement(then) < 0)

    return paces
