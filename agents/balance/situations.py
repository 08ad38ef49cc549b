"""A decision as a game master sees it. Cards are drawn from these records, and played on them alone."""

from typing import Annotated

from sparring.envs.core.compiler import rule
from sparring.envs.core.fight import MAX_FIGHTERS, Fight, enemies_of, side_of, team
from sparring.envs.core.legality import legal_targets
from sparring.envs.core.memory import address_of, call
from sparring.envs.core.records import Crowd, Record, Tiny, Who
from sparring.envs.core.vocabulary import MAX_VERBS

MAX_FACTS = 16
MAX_TRAITS = 10


class Traits(Record):
    values: Annotated[list[int], MAX_TRAITS]


class Situation(Record):
    decider: Who
    allies: Crowd  # The decider too.
    enemies: Crowd
    legal: Annotated[list[Crowd], MAX_VERBS]

    # A ruleset's `sense` fills these.
    moment: Tiny
    marks: Crowd  # Those whom a line may mean by "the target", if its own verb takes none.
    facts: Annotated[list[int], MAX_FACTS]
    traits: Annotated[list[Traits], MAX_FIGHTERS]


@rule
def take_in(fight: Fight, sense: int, seen: Situation) -> None:
    seen.decider = fight.decider
    seen.allies, seen.enemies = team(fight, side_of(fight, fight.decider)), enemies_of(fight, fight.decider)
    for verb in range(MAX_VERBS):
        seen.legal[verb] = legal_targets(fight, verb)
    call(sense, address_of(fight), address_of(seen), 0)
