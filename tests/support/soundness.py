"""What must hold at every decision of any ruleset, checked in compiled code as fights are played."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, IntFlag
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.agents.compiled import pick_at_random
from sparring.agents.registry import agent
from sparring.envs.battle.agent import Player, pick_move, player_of
from sparring.envs.battle.batch import Pool, PoolView, begin_fight, encounter_for
from sparring.envs.battle.battle import Battle, restored
from sparring.envs.core.action_mask import any_in, legal_targets, open_verbs, pop_verb
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import MOVE_STRIDE, Fight, has, is_decided, on_side
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.versions import PinnedSpaces, SpacesView, write_view
from sparring.envs.core.vocabulary import Worded
from sparring.envs.encounters.saving import MAX_COORDINATE
from sparring.envs.jit.arrays import Bytes, Floats, Integers
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import CHECKED, kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import RecordBuffer, bytes_of, new, pointer, records_in, zero_items
from sparring.envs.jit.records import (
    NOBODY,
    Field,
    FighterIndex,
    FighterSet,
    Int64,
    Point,
    Record,
    Ref,
    array_shape,
    dtype_of,
    fields_of,
    is_a,
)
from sparring.envs.rl.views import FEATURE_LIMIT

MAX_DECISIONS_A_FIGHTER = 200
"""In one round. More is taken for an endless turn."""

INSPECTION_STRIDE = 1 if CHECKED else 16
"""Every field and feature is inspected at one decision in so many, and at each fight's end."""

LAST_FIGHTER = -1
ALL_FIGHTERS = -2
"""Upper bounds that depend on the fight."""


class Fault(Worded):
    NONE = "nothing"
    FEW_MOVES = "a decision has fewer than two legal moves"
    STRAY = "the decider or a target is not a fighter"
    EMPTY_VERB = "a verb is open with no target"
    ENDLESS = "a round does not end"
    PAST_THE_CAP = "the fight goes on past its last round"
    UNFINISHED = "the fight goes on with nobody left on a side"
    FALLEN_WINNER = "a side with nobody left has beaten one with somebody"
    FIELD = "a saved field is outside its declared bounds"
    FEATURE = "a feature is outside the observation space"
    SCRIPT = "a script picked an illegal move"
    OVERRUN = "memory past the last fighter was written"


class Bound(Record):
    offset: Int64
    width: Int64
    fighter: Int64  # NOBODY for a field of the fight itself.
    least: Int64
    most: Int64
    default: Int64  # Never written to a file, so it may lie outside the bounds.


class Run(Record):
    pool: Ref[PoolView]
    spaces: Ref[SpacesView]
    fight: Ref[Fight]
    record_size: Int64
    bounds: Ptr[Bound]
    bound_count: Int64
    random: Ref[Player]
    script: Ref[Player]
    noise: Int64
    seed: Int64
    encounter: Int64
    decisions: Int64
    longest: Int64
    culprit: Int64  # The bound or the feature at fault.


@kernel
def play_checked(run: Run, fights: int, plays: Integers, observation: Floats, mask: Bytes) -> int:
    """Even fights are played at random. Odd ones mostly follow the script, to reach what sense leads to."""
    pool, fight = run.pool, run.fight
    for number in range(fights):
        run.seed = _draw(run)
        zero_items(bytes_of(fight), run.record_size)
        run.encounter = encounter_for(pool, run.seed)
        begin_fight(pool, fight, run.seed)
        last_round, in_round = fight.round, 0
        while True:
            fault = _fault(run, fight)
            if not fault and (fight.over or run.decisions % INSPECTION_STRIDE == 0):
                write_view(run.spaces, fight, max(fight.decider, 0), pointer(observation), pointer(mask))
                fault = _fault_in_numbers(run, fight, observation)
            if fault:
                return fault
            if fight.over:
                run.longest = max(run.longest, fight.round)
                break
            last_round, in_round = fight.round, in_round + 1 if fight.round == last_round else 0
            if in_round > MAX_DECISIONS_A_FIGHTER * fight.count:
                return Fault.ENDLESS
            scripted = number % 2 == 1 and _draw(run) % 4 != 0
            move = pick_move(run.script if scripted else run.random, fight, _draw(run))
            verb = move // MOVE_STRIDE
            if not 0 <= verb < run.spaces.verb_count or not has(legal_targets(fight, verb), move % MOVE_STRIDE):
                return Fault.SCRIPT
            plays[verb] += 1
            run.decisions += 1
            pool.play(fight, move)
    return Fault.NONE


@rule
def _draw(run: Run) -> int:
    run.noise = advance(run.noise)
    return scramble(run.noise)


@rule
def _fault_in_numbers(run: Run, fight: Fight, observation: Floats) -> int:
    for feature in range(len(observation)):
        if not abs(observation[feature]) <= FEATURE_LIMIT:
            run.culprit = feature
            return Fault.FEATURE
    for number in range(run.bound_count):
        if _breaks(fight, run.bounds[number]):
            run.culprit = number
            return Fault.FIELD
    return Fault.NONE


@rule
def _fault(run: Run, fight: Fight) -> int:
    if fight.round > fight.max_rounds:
        return Fault.PAST_THE_CAP
    return _fault_at_the_end(run, fight) if fight.over else _fault_in_decision(fight)


@rule
def _breaks(fight: Fight, bound: Bound) -> bool:
    if bound.fighter >= fight.count:
        return False
    value = 0
    for byte in range(bound.width):
        value |= bytes_of(fight)[bound.offset + byte] << 8 * byte
    if value >> 8 * bound.width - 1:
        value -= 1 << 8 * bound.width
    most = bound.most
    if most < 0:
        most = fight.count - 1 if most == LAST_FIGHTER else (1 << fight.count) - 1
    return value != bound.default and not bound.least <= value <= most


@rule
def _fault_in_decision(fight: Fight) -> int:
    if is_decided(fight):
        return Fault.UNFINISHED
    if not 0 <= fight.decider < fight.count:
        return Fault.STRAY
    moves, verbs = 0, open_verbs(fight)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        targets = legal_targets(fight, verb)
        if targets >> fight.count:
            return Fault.STRAY
        if not targets:
            return Fault.EMPTY_VERB
        moves += count(targets)
    return Fault.NONE if moves > 1 else Fault.FEW_MOVES


@rule
def _fault_at_the_end(run: Run, fight: Fight) -> int:
    left = fight.standing | fight.awaited
    if fight.winner != NOBODY and not on_side(fight, fight.winner, left) and on_side(fight, 1 - fight.winner, left):
        return Fault.FALLEN_WINNER
    for offset in range(fight.size, run.record_size):
        if bytes_of(fight)[offset]:
            return Fault.OVERRUN
    return Fault.NONE


def _limits(field: Field) -> tuple[int, int]:
    assert field.saved
    if field.hint in (FighterIndex, FighterSet):
        return 0, LAST_FIGHTER if field.hint == FighterIndex else ALL_FIGHTERS
    if is_a(field.hint, Enum):
        values = [member.value for member in field.hint.__members__.values()]
        return min(0, *values), sum(values) if is_a(field.hint, IntFlag) else max(values)
    return (0, 1) if field.hint is bool else (field.saved.least, field.saved.most)


def _saved(kind: type[Record], start: int, fighter: int, path: str) -> Iterator[tuple[str, tuple[int, ...]]]:
    """The name and the Bound of each saved number in a record."""
    places: Any = dtype_of(kind).fields
    for field in fields_of(kind):
        offset, name, is_roster = start + places[field.name][1], f"{path}{field.name}", field.name == "fighters"
        if (shape := array_shape(field.hint)) and (field.saved or is_roster):
            for index in range(shape[1]):
                place = offset + index * dtype_of(shape[0]).itemsize
                yield from _saved(shape[0], place, index if is_roster else fighter, f"{name}[{index}].")
        elif field.saved and field.hint is Point:
            yield from (
                (f"{name}[{axis}]", (offset + axis, 1, fighter, 0, MAX_COORDINATE, field.default)) for axis in (0, 1)
            )
        elif field.saved and is_a(field.hint, Record):
            yield from _saved(field.hint, offset, fighter, f"{name}.")
        elif field.saved:
            yield name, (offset, dtype_of(field.hint).itemsize, fighter, *_limits(field), field.default)


@cache
def bounds_of(ruleset: Ruleset) -> tuple[tuple[str, ...], NDArray[Any]]:
    names, bounds = zip(*_saved(ruleset.record, 0, NOBODY, ""), strict=True)
    return names, np.array(list(bounds), dtype_of(Bound))


class Unsound(AssertionError):
    """`battle` is the fight as it stood when the fault was found."""

    def __init__(self, problem: str, battle: Battle) -> None:
        super().__init__(problem)
        self.battle = battle


@dataclass(frozen=True)
class Played:
    decisions: int
    longest: int
    """The most rounds that a fight lasted."""
    plays: NDArray[np.int64]
    """How often each verb was picked."""


def soak(pool: Pool, fights: int, seed: int, script: str = "tactician") -> Played:
    """Play fights from a pool, and raise Unsound at the first fault."""
    ruleset, player = pool.ruleset, agent(script).compiled(pool.ruleset)
    assert player
    (names, bounds), fight = bounds_of(ruleset), RecordBuffer(ruleset.record)
    in_use = np.flatnonzero(bounds["fighter"] < pool.slots)
    run = new(Run, pool=pool.view, fight=fight.record, record_size=len(fight.bytes), noise=seed, script=player)
    run.bounds, run.bound_count, run.random = records_in(bounds[in_use], Bound), len(in_use), player_of(pick_at_random)
    run.spaces = PinnedSpaces(ruleset, pool.slots, version=None).view()
    plays = np.zeros(len(ruleset.verb_names), np.int64)
    observation, mask = np.empty(pool.observation_size, np.float32), np.empty(pool.action_count, np.int8)
    if fault := play_checked(run, fights, plays, observation, mask):
        encounter, problem = pool.encounters[run.encounter], list(Fault)[fault].text
        if fault == Fault.FIELD:
            problem += f" ({names[in_use[run.culprit]]})"
        elif fault == Fault.FEATURE:
            features = ruleset.fight_feature_names + ruleset.fighter_feature_names * pool.slots
            problem += f" ({features[run.culprit]} is {observation[run.culprit]})"
        battle = restored(encounter, fight.bytes[: len(encounter.start)].tobytes())
        raise Unsound(f"{encounter.origin}, dice seed {run.seed}, round {battle.round}: {problem}.", battle)
    return Played(run.decisions, run.longest, plays)
