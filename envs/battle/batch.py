"""Many fights side by side in one block of memory, for envs, matches and training."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.envs.battle.battle import Battle, restored
from sparring.envs.battle.sources import Source, is_generator, load_encounter
from sparring.envs.core.action_space import ILLEGAL, legal_move, write_mask
from sparring.envs.core.chance import scramble, seed_dice
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.core.fight import SETTLE, Fight, copy_fight
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.compiler import Bytes2D, Floats2D, Integers, kernel, rule
from sparring.envs.jit.memory import RecordBuffer, address_of, at, call, zero_bytes
from sparring.envs.jit.records import Int64, Record, dtype_of

GENERATED_FIGHTS = 1024
"""How many of a generator's fights a pool holds: those of seeds 0 and up."""
GENERATED_SLOTS = 12

FLOAT_BYTES = 4


class Layout(Record):
    """All that a shared kernel needs to know of a pool and its ruleset."""

    play: Int64
    observe: Int64
    starts: Int64
    start_count: Int64
    stride: Int64
    slots: Int64
    verb_count: Int64
    observation_size: Int64


@lru_cache(maxsize=4)
def _generated(source: str) -> tuple[Encounter, ...]:
    return tuple(load_encounter(source, seed) for seed in range(GENERATED_FIGHTS))


class Pool:
    """The encounters from which a batch draws its fights: one, several, or a generator's."""

    def __init__(self, sources: Source | Sequence[Source]) -> None:
        listed: Sequence[Source] = sources if isinstance(sources, list | tuple) else [sources]  # type: ignore[list-item]
        self.encounters: list[Encounter] = []
        for source in listed:
            self.encounters += _generated(str(source)) if is_generator(source) else [load_encounter(source)]
        if len({encounter.ruleset for encounter in self.encounters}) != 1:
            raise SparringError("Give at least one encounter, and all of one ruleset.")
        self.ruleset = self.encounters[0].ruleset
        self.slots = max(len(encounter.ids) for encounter in self.encounters)
        if any(map(is_generator, listed)):
            self.slots = max(self.slots, GENERATED_SLOTS)
        self.action_count = len(self.ruleset.verb_names) * self.slots
        self.observation_size = self.ruleset.observation_size(self.slots)
        self.stride = self.ruleset.record_size(self.slots)

        self._starts = np.frombuffer(
            b"".join(each.start.ljust(self.stride, b"\0") for each in self.encounters), np.int64
        )
        self.layout = RecordBuffer(Layout)
        layout = self.layout.fields
        layout["play"], layout["observe"] = self.ruleset.play.address, self.ruleset.observe.address
        layout["starts"], layout["start_count"] = self._starts.ctypes.data, len(self.encounters)
        layout["stride"], layout["slots"] = self.stride, self.slots
        layout["verb_count"], layout["observation_size"] = len(self.ruleset.verb_names), self.observation_size

    def __reduce__(self) -> tuple[type["Pool"], tuple[list[Encounter]]]:
        return Pool, (self.encounters,)

    def __deepcopy__(self, memo: object) -> "Pool":
        return self  # It never changes.


@rule
def begin_encounter(layout: Layout, address: int, chosen: int, seed: int, journal: int = 0) -> None:
    copy_fight(address, at(Fight, layout.starts + chosen * layout.stride))
    fight = at(Fight, address)
    seed_dice(fight, seed)
    fight.journal = journal
    call(layout.play, address, SETTLE, 0)
    fight.journal = 0


@rule
def begin_fight(layout: Layout, address: int, seed: int, journal: int = 0) -> int:
    """Start the fight of a seed at an address, and return which of the pool's encounters it is."""
    chosen = scramble(~seed) % layout.start_count
    begin_encounter(layout, address, chosen, seed, journal)
    return chosen


@rule
def write_view(layout: Layout, fight: Fight, viewer: int, observation: int, mask: int) -> None:
    """Write a fighter's observation and the decider's mask to two addresses."""
    zero_bytes(observation, layout.observation_size * FLOAT_BYTES)
    call(layout.observe, address_of(fight), observation, viewer)
    write_mask(fight, mask, layout.verb_count, layout.slots)


@kernel
def restart_rows(layout_at: int, fights: int, rows: Integers, seeds: Integers, chosen: Integers) -> None:
    layout = at(Layout, layout_at)
    for position in range(len(rows)):
        chosen[rows[position]] = begin_fight(layout, fights + rows[position] * layout.stride, seeds[position])


@kernel
def play_rows(layout_at: int, fights: int, rows: Integers, actions: Integers) -> int:
    """Play an action in each row. If one is illegal, play none and return its position; else -1."""
    layout = at(Layout, layout_at)
    for position in range(len(rows)):
        fight, action = at(Fight, fights + rows[position] * layout.stride), actions[position]
        if not 0 <= action < layout.verb_count * layout.slots or legal_move(fight, action, layout.slots) == ILLEGAL:
            return position
    for position in range(len(rows)):
        address = fights + rows[position] * layout.stride
        call(layout.play, address, legal_move(at(Fight, address), actions[position], layout.slots), 0)
    return -1


@kernel
def observe_rows(layout_at: int, fights: int, rows: Integers, observations: Floats2D, masks: Bytes2D) -> None:
    layout = at(Layout, layout_at)
    for position in range(len(rows)):
        fight = at(Fight, fights + rows[position] * layout.stride)
        write_view(
            layout, fight, max(fight.decider, 0), observations[position].ctypes.data, masks[position].ctypes.data
        )


class Batch:
    """Fights in rows. `headers` is a live view of their `Fight` fields: `batch.headers["over"]`.

    A row with the seed `s` rolls the same dice as `Battle(encounter, seed=s)`, queued rolls aside.
    Methods take distinct row numbers within the batch, as int64 arrays.
    """

    def __init__(self, pool: Pool, size: int) -> None:
        self.pool = pool
        self._records = np.zeros((size, pool.stride // 8), np.int64).view(np.uint8)
        self.address: int = self._records.ctypes.data
        self.headers = np.ndarray(size, dtype_of(Fight), self._records, strides=(pool.stride,))
        self.chosen = np.zeros(size, np.int64)

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy must not keep the original's address.
        return Batch, (self.pool, len(self.chosen)), (self._records, self.chosen)

    def __setstate__(self, state: tuple[Any, Any]) -> None:
        self._records[:], self.chosen[:] = state

    def restart(self, rows: Integers, seeds: Integers) -> None:
        restart_rows(self.pool.layout.address, self.address, rows, seeds, self.chosen)

    def play(self, rows: Integers, actions: Integers) -> None:
        position = play_rows(self.pool.layout.address, self.address, rows, actions)
        if position >= 0:
            raise IllegalMove(f"Action {actions[position]} is not legal in row {rows[position]}. Use the action mask.")

    def observe(self, rows: Integers) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        """The observation and the mask of whoever decides in each row."""
        observations = np.empty((len(rows), self.pool.observation_size), np.float32)
        masks = np.empty((len(rows), self.pool.action_count), np.int8)
        observe_rows(self.pool.layout.address, self.address, rows, observations, masks)
        return observations, masks

    def deciding_sides(self) -> NDArray[np.int64]:
        return (self.headers["decider"] >= self.headers["split"]).astype(np.int64)

    def battle(self, row: int) -> Battle:
        """A copy of one row."""
        encounter = self.pool.encounters[self.chosen[row]]
        return restored(encounter, self._records[row, : len(encounter.start)].tobytes())
