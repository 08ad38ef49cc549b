"""Cards, and the agent that plays by them and by nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from sparring.agents.balance.game import NO_TRAIT, Aim, Game, Line
from sparring.agents.balance.plan.situations import Sense, Situation, describe
from sparring.agents.compiled import CompiledAgent
from sparring.envs.battle.agent import Player, player_of
from sparring.envs.core.action_mask import NO_MOVE, next_move
from sparring.envs.core.fight import MAX_FIGHTERS, Fight, has, move_of, pop
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer, local
from sparring.envs.jit.records import NOBODY, FighterSet, Int8, Record

MAX_LINES = 24
"""With the defaults."""
MAX_BOUNDS = 2

BY_NAME = Aim("the first enemy in its order")


@dataclass(frozen=True)
class Card:
    """A decision list: at each decision, the first line that applies is played."""

    fighters: tuple[int, ...]
    order: tuple[int, ...]
    """The enemies, the preferred target first."""
    aim: Aim = BY_NAME
    lines: tuple[Line, ...] = ()

    @property
    def ranks(self) -> list[int]:
        """For each fighter, their place in a tie. Allies stand as they are listed."""
        return [self.order.index(index) if index in self.order else index for index in range(MAX_FIGHTERS)]


class PackedBound(Record):
    reading: Int8
    at_least: bool
    value: int
    of_target: bool


class PackedLine(Record):
    moment: Int8
    verb: Int8
    targeted: bool
    pursuit: bool
    trait: Int8
    highest: bool
    allies: bool
    bound_count: Int8
    bounds: Annotated[list[PackedBound], MAX_BOUNDS]


class PackedCard(Record):
    line_count: Int8
    ranks: Annotated[list[Int8], MAX_FIGHTERS]
    lines: Annotated[list[PackedLine], MAX_LINES]


class PackedCards(Record):
    sense: Sense
    card_of: Annotated[list[Int8], MAX_FIGHTERS]
    cards: Annotated[list[PackedCard], MAX_FIGHTERS]


@rule
def _target(seen: Situation, card: PackedCard, line: PackedLine) -> int:
    targets: FighterSet = (
        seen.enemies | seen.allies if line.pursuit else seen.legal[line.verb] if line.targeted else seen.marks
    )
    targets &= seen.allies if line.allies else seen.enemies
    best, least = NOBODY, 0
    while targets:
        index, targets = pop(targets)
        value = 0 if line.trait == NO_TRAIT else seen.traits[index].values[line.trait]
        key = (-value if line.highest else value) * MAX_FIGHTERS + card.ranks[index]
        if best == NOBODY or key < least:
            best, least = index, key
    return best


@rule
def _holds(seen: Situation, bound: PackedBound, target: int) -> bool:
    if bound.of_target and target == NOBODY:
        return False
    value = seen.traits[target].values[bound.reading] if bound.of_target else seen.facts[bound.reading]
    return value >= bound.value if bound.at_least else value <= bound.value


@kernel
def pick_by_card(fight: Fight, cards: PackedCards, noise: int) -> int:
    seen = local(Situation)
    describe(fight, cards.sense, seen)
    card = cards.cards[cards.card_of[seen.decider]]
    for number in range(card.line_count):
        line = card.lines[number]
        if line.moment != seen.moment or not seen.legal[line.verb]:
            continue
        target = _target(seen, card, line)
        applies = has(seen.legal[line.verb], target) or not line.targeted
        for position in range(line.bound_count):
            applies = applies and _holds(seen, line.bounds[position], target)
        if applies:
            return move_of(line.verb, target if line.targeted else seen.decider)
    return next_move(fight, NO_MOVE)  # Every ruleset lists `end_turn` and `decline` first.


class CardPlayer(CompiledAgent):
    """Plays the fighters of one side of one encounter."""

    def __init__(self, cards: Sequence[Card], game: Game, ruleset: Ruleset) -> None:
        super().__init__("the cards", 0)
        self.buffer = RecordBuffer(PackedCards)
        self.buffer.record.sense = game.sense
        for number, card in enumerate(cards):
            self.buffer.fields["card_of"][list(card.fighters)] = number
            packed, lines = self.buffer.fields["cards"][number], (*card.lines, *game.defaults)
            packed["line_count"], packed["ranks"] = len(lines), card.ranks
            packed["lines"][: len(lines)] = [_packed(line, line.aim or card.aim, game, ruleset) for line in lines]

    def compiled(self, ruleset: Ruleset) -> Player:
        return player_of(pick_by_card, self.buffer.record)


def _packed(line: Line, aim: Aim, game: Game, ruleset: Ruleset) -> tuple[Any, ...]:
    bounds = [*map(tuple, line.bounds), *[(0, False, 0, False)] * (MAX_BOUNDS - len(line.bounds))]
    targeted, pursuit = ruleset.verb_list[line.verb].targeted, line.verb in game.pursuits
    return line.moment, line.verb, targeted, pursuit, aim.trait, aim.highest, aim.allies, len(line.bounds), bounds
