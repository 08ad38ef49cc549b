"""What self-play keeps to learn from. Only the fighters who matter and the legal moves are stored, end to end."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.agents.neural.network import Network, ValueOutput, features_of
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.fight import MAX_FIGHTERS, MOVE_STRIDE, Fight, only, pop, side_of
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.arrays import Floats2D, Integers
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import clear, copy_items, new, pointer, records_in
from sparring.envs.jit.records import Float64, Int64, Record, dtype_of
from sparring.training.distribution import spans

FIGHTERS_A_SAMPLE, MOVES_A_SAMPLE = 12, 24
"""The room that there is, on average. A rollout of larger fights ends with fewer samples."""


class LegalMove(Record):
    verb: int
    fighter: int  # Counting among the sample's own.


class Sample(Record):
    """One observation. It has no moves if only its value is learnt."""

    first_fighter: Int64
    fighter_count: Int64
    first_move: Int64
    move_count: Int64

    side: Int64
    played: Int64  # Counting among its moves.
    log_prob: Float64
    explored: bool  # The move was drawn at random, and not by the policy.
    weight: Float64  # Makes up for the like samples that were not kept.
    advantage: Float64
    target: ValueOutput


class Section(Record):
    """One thread's part of a SampleBuffer, which it fills from `start` to `end`."""

    samples: Ptr[Sample]
    fights: Ptr[float]
    fighters: Ptr[float]
    moves: Ptr[LegalMove]
    start: Int64
    end: Int64

    next_sample: Int64
    next_fighter: Int64
    next_move: Int64


@rule
def empty(section: Section) -> None:
    section.next_sample = section.start
    section.next_fighter, section.next_move = section.start * FIGHTERS_A_SAMPLE, section.start * MOVES_A_SAMPLE


@rule
def is_full(section: Section) -> bool:
    """It may lack room for the three samples of one more decision."""
    return (
        section.next_sample + 3 > section.end
        or section.next_fighter + 3 * MAX_FIGHTERS > section.end * FIGHTERS_A_SAMPLE
        or section.next_move + MOVES_A_SAMPLE > section.end * MOVES_A_SAMPLE
    )


@rule
def has_room_for_moves(section: Section, network: Network) -> bool:
    return section.next_move + network.move_count <= section.end * MOVES_A_SAMPLE


@rule
def keep(section: Section, network: Network, fight: Fight, viewer: int, moves: int) -> Sample:
    """Make a sample of the observation that the network last encoded, and of so many of the moves that it scored."""
    sample, slots, standing = section.samples[section.next_sample], 0, fight.standing
    while standing:
        index, standing = pop(standing)
        slots |= only(slot_of(fight, viewer, index))
    for number in range(moves):
        slots |= only(slot_of(fight, viewer, network.moves[number].move % MOVE_STRIDE))
    clear(sample)
    sample.side, sample.first_fighter, sample.fighter_count = side_of(fight, viewer), section.next_fighter, count(slots)
    sample.first_move, sample.move_count = section.next_move, moves
    for number in range(moves):
        verb, target = divmod(network.moves[number].move, MOVE_STRIDE)
        legal = section.moves[section.next_move + number]
        legal.verb, legal.fighter = verb, count(slots & only(slot_of(fight, viewer, target)) - 1)
    fight_size, fighter_size = network.fight.inputs, network.fighter.inputs
    copy_items(section.fights + section.next_sample * fight_size, network.observation, fight_size)
    while slots:
        slot, slots = pop(slots)
        copy_items(section.fighters + section.next_fighter * fighter_size, features_of(network, slot), fighter_size)
        section.next_fighter += 1
    section.next_sample, section.next_move = section.next_sample + 1, section.next_move + moves
    return sample


@dataclass(frozen=True)
class Minibatch:
    """The samples with moves come first. `rows` gives each fighter's sample, and `targets` each move's fighter."""

    samples: NDArray[Any]
    fights: Floats2D
    fighters: Floats2D
    rows: Integers
    move_counts: Integers
    verbs: Integers
    targets: Integers


class SampleBuffer:
    def __init__(self, ruleset: Ruleset, size: int, sections: int) -> None:
        self.samples = np.zeros(size, dtype_of(Sample))
        self._fights = np.empty((size, len(ruleset.fight_feature_names)), np.float32)
        self._fighters = np.empty((size * FIGHTERS_A_SAMPLE, len(ruleset.fighter_feature_names)), np.float32)
        self._moves = np.empty(size * MOVES_A_SAMPLE, dtype_of(LegalMove))
        arrays = {"fights": pointer(self._fights), "fighters": pointer(self._fighters)}
        arrays |= {"samples": records_in(self.samples, Sample), "moves": records_in(self._moves, LegalMove)}  # type: ignore[dict-item]
        self.sections = [
            new(Section, start=size * number // sections, end=size * (number + 1) // sections, **arrays)
            for number in range(sections)
        ]

    def kept(self) -> Integers:
        return np.concatenate([np.arange(section.start, section.next_sample) for section in self.sections])

    def minibatch(self, numbers: Integers) -> Minibatch:
        has_moves = self.samples["move_count"][numbers] > 0
        numbers = np.concatenate([numbers[has_moves], numbers[~has_moves]])
        samples = self.samples.take(numbers)
        fighter_counts, move_counts = samples["fighter_count"], samples["move_count"]
        moves = self._moves.take(spans(samples["first_move"], move_counts))
        return Minibatch(
            samples,
            fights=self._fights.take(numbers, 0),
            fighters=self._fighters.take(spans(samples["first_fighter"], fighter_counts), 0),
            rows=np.arange(len(samples)).repeat(fighter_counts),
            move_counts=move_counts[: has_moves.sum()],
            verbs=moves["verb"].astype(np.int64),
            targets=(fighter_counts.cumsum() - fighter_counts).repeat(move_counts) + moves["fighter"],
        )
