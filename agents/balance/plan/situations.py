"""A decision as a game master sees it. Cards are learned from these records, and read nothing else."""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from sparring.envs.core.action_mask import legal_targets
from sparring.envs.core.fight import MAX_FIGHTERS, Fight, enemies_of, side_of, team
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import FighterIndex, FighterSet, Int8, Record

MAX_FACTS = 16
MAX_TRAITS = 10


class Traits(Record):
    values: Annotated[list[int], MAX_TRAITS]


class Situation(Record):
    decider: FighterIndex
    allies: FighterSet  # The decider too.
    enemies: FighterSet
    legal: Annotated[list[FighterSet], MAX_VERBS]

    # A ruleset's `sense` fills these.
    moment: Int8
    marks: FighterSet  # Those whom a line may mean by "the target", if its own verb takes none.
    facts: Annotated[list[int], MAX_FACTS]
    traits: Annotated[list[Traits], MAX_FIGHTERS]


Sense: TypeAlias = Callable[[Fight, Situation], None]


@rule
def describe(fight: Fight, sense: Sense, seen: Situation) -> None:
    seen.decider = fight.decider
    seen.allies, seen.enemies = team(fight, side_of(fight, fight.decider)), enemies_of(fight, fight.decider)
    for verb in range(MAX_VERBS):
        seen.legal[verb] = legal_targets(fight, verb)
    sense(fight, seen)
