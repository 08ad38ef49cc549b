"""Who plays each side at the terminal, and who rolls real dice: from the options, or else as a file recorded it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sparring.agents.defaults import can_play, default_agent
from sparring.agents.registry import BUILT_IN
from sparring.envs.core.errors import SparringError, quoted, suggest
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.encounters.spec import PERSON

YOU = "you"
BOTH, NONE = "both", "none"

# A file may name a shipped agent, and never a path or a module.
_SHIPPED = re.compile(rf"(?:{'|'.join(BUILT_IN)})(?::[a-z0-9+]{{1,40}})?")


@dataclass
class Seating:
    sides: Collection[int]
    """Those that the person plays."""
    opponent: str
    real_dice: Collection[int]

    def players(self, person: str = YOU) -> tuple[str, str]:
        return person if 0 in self.sides else self.opponent, person if 1 in self.sides else self.opponent

    def recorded_in(self, state: dict[str, Any]) -> dict[str, Any]:
        sides = [
            side
            | {"played_by": player if player == PERSON or _SHIPPED.fullmatch(player) else None}
            | {"real_dice": number in self.real_dice or None}
            for number, (side, player) in enumerate(zip(state["sides"], self.players(PERSON), strict=True))
        ]
        return state | {"sides": [{key: value for key, value in side.items() if value is not None} for side in sides]}


def sides_named(words: str, side_names: Sequence[str], option: str) -> tuple[int, ...]:
    named = {name: (side,) for side, name in enumerate(side_names)}
    choices: dict[str, tuple[int, ...]] = {NONE: (), **named, "0": (0,), "1": (1,), BOTH: (0, 1)}
    if words not in choices:
        raise SparringError(f"{option}: there is no side {quoted(words)}. {suggest(words, choices)}")
    return choices[words]


def words_for(sides: Collection[int]) -> str:
    return BOTH if len(sides) == 2 else str(min(sides)) if sides else NONE


def seating_for(
    encounter: Encounter, players: Sequence[str], side: str | None, opponent: str | None, dice: str | None
) -> Seating:
    """`players` are a replay's, if one is being resumed."""
    specs, names = encounter.spec.sides, encounter.side_names
    players = players or [each.played_by or "" for each in specs]
    persons = [number for number, player in enumerate(players) if player in (YOU, PERSON)]
    sides = (persons or (0,)) if side is None else sides_named(side, names, "--side")
    if not sides:
        raise SparringError("--side: name a side to play. `sparring fight` plays two agents.")
    others = (player for number, player in enumerate(players) if number not in sides)
    recorded = next((each for each in others if _SHIPPED.fullmatch(each) and can_play(each, encounter.ruleset)), None)
    rolling = [number for number, each in enumerate(specs) if each.real_dice]
    return Seating(
        sides,
        opponent or recorded or default_agent("trained", encounter.ruleset),
        rolling if dice is None else sides_named(dice, names, "--dice"),
    )
