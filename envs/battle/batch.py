"""Many fights side by side in one block of memory, for envs, matches and training."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sparring.envs.battle.actions import checked_slots
from sparring.envs.battle.battle import Battle, restored, with_other_dice
from sparring.envs.battle.sources import Source, is_generator, load_encounter
from sparring.envs.core.chance import scramble, seed_dice
from sparring.envs.core.errors import SparringError, quoted, suggest
from sparring.envs.core.fight import SETTLE, Fight, Play, copy_fight
from sparring.envs.core.versions import SpacesView, pinned_spaces, write_view
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.encounters.saving import saved_fields
from sparring.envs.jit.arrays import Bytes2D, Floats2D, Integers
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import new, pointer, records_in, shifted
from sparring.envs.jit.records import Int64, Point, Record, Ref, dtype_of, is_a, offset_of

GENERATED_FIGHTS = 1024
"""How many of a generator's fights a pool holds: those of seeds 0 and up."""
GENERATED_SLOTS = 12


class PoolView(Record):
    """All that a shared kernel needs to know of a pool and its ruleset."""

    play: Play
    starts: Ref[Fight]  # The first of the encounters' records.
    start_count: Int64
    stride: Int64  # The bytes from one fight to the next.
    slots: Int64


class BatchView(Record):
    pool: Ref[PoolView]
    first: Ref[Fight]
    chosen: Ptr[Int64]  # Each row's encounter. Past the pool's own, it is one that the row was given.


@lru_cache(maxsize=4)
def _generated(source: str) -> tuple[Encounter, ...]:
    return tuple(load_encounter(source, seed) for seed in range(GENERATED_FIGHTS))


class Pool:
    """The encounters from which a batch draws its fights: one, several, or a generator's."""

    def __init__(self, sources: Source | Sequence[Source], slots: int | None = None) -> None:
        listed: Sequence[Source] = sources if isinstance(sources, list | tuple) else [sources]  # type: ignore[list-item]
        self.encounters: list[Encounter] = []
        for source in listed:
            self.encounters += _generated(str(source)) if is_generator(source) else [load_encounter(source)]
        if len({encounter.ruleset for encounter in self.encounters}) != 1:
            raise SparringError("Give at least one encounter, and all of one ruleset.")
        self.ruleset = self.encounters[0].ruleset
        self.slots = checked_slots(slots, max(self.encounters, key=lambda encounter: len(encounter.ids)))
        if slots is None and any(map(is_generator, listed)):
            self.slots = max(self.slots, GENERATED_SLOTS)
        self.action_count = len(self.ruleset.verb_names) * self.slots
        self.observation_size = self.ruleset.observation_size(self.slots)
        self.stride = self.ruleset.record_size(self.slots)

        starts = b"".join(each.start.ljust(self.stride, b"\0") for each in self.encounters)
        self.view = self.view_of(np.frombuffer(starts, np.int64), len(self.encounters))

    def view_of(self, starts: NDArray[Any], count: int) -> PoolView:
        """This pool's sizes, with fights that start from other records."""
        view = new(PoolView, play=self.ruleset.play.quiet, start_count=count)
        view.starts, view.stride, view.slots = records_in(starts, Fight)[0], self.stride, self.slots
        return view

    def __reduce__(self) -> tuple[Any, ...]:
        return Pool, (self.encounters, self.slots)

    def __deepcopy__(self, memo: object) -> "Pool":
        return self  # It never changes.


@rule
def fight_at(batch: BatchView, row: int) -> Fight:
    return shifted(batch.first, row * batch.pool.stride)


@rule
def load_start(pool: PoolView, fight: Fight, chosen: int, seed: int) -> None:
    """Make a fight one of the pool's encounters, ready to be settled."""
    copy_fight(fight, shifted(pool.starts, chosen * pool.stride))
    seed_dice(fight, seed)


@rule
def encounter_for(pool: PoolView, seed: int) -> int:
    return scramble(~seed) % pool.start_count


@rule
def begin_fight(pool: PoolView, fight: Fight, seed: int) -> None:
    load_start(pool, fight, encounter_for(pool, seed), seed)
    pool.play(fight, SETTLE)


@kernel
def observe_rows(batch: BatchView, spaces: SpacesView, rows: Integers, observations: Floats2D, masks: Bytes2D) -> None:
    for position in range(len(rows)):
        fight = fight_at(batch, rows[position])
        write_view(spaces, fight, max(fight.decider, 0), pointer(observations[position]), pointer(masks[position]))


class Batch:
    """Fights in rows. `headers` is a live view of their `Fight` fields: `batch.headers["over"]`.

    Methods refuse a row that is not in the batch, since machine code would read whatever lies there.
    """

    def __init__(self, pool: Pool, size: int) -> None:
        self.pool = pool
        self._records = np.zeros((size, pool.stride // 8), np.int64).view(np.uint8)
        self.headers = np.ndarray(size, dtype_of(Fight), self._records, strides=(pool.stride,))
        self.headers.flags.writeable = False
        self.chosen = np.zeros(size, np.int64)
        self.given: dict[int, Encounter] = {}
        self.view = new(
            BatchView, pool=pool.view, first=records_in(self._records, Fight)[0], chosen=pointer(self.chosen)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy must not keep the original's address.
        return Batch, (self.pool, len(self.chosen)), (self._records, self.chosen, self.given)

    def __setstate__(self, state: tuple[Any, Any, Any]) -> None:
        self._records[:], self.chosen[:], self.given = state

    def _checked(self, rows: ArrayLike) -> Integers:
        rows, size = np.array(rows), len(self.chosen)
        if rows.ndim != 1 or (len(rows) and (rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= size)):
            raise SparringError(f"A batch's rows are whole numbers from 0 to {size - 1}, not {quoted(rows.tolist())}.")
        if not self.headers["count"][rows := rows.astype(np.int64)].all():
            raise SparringError("Some of these rows hold no fight yet. Use those that `act` is given.")
        return rows

    def observe(self, rows: ArrayLike, version: int | None = 0) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        """The observation and the mask of whoever decides in each row, as a version of the env gives them."""
        rows, spaces = self._checked(rows), pinned_spaces(self.pool.ruleset, self.pool.slots, version)
        observations = np.empty((len(rows), spaces.observation_size), np.float32)
        masks = np.empty((len(rows), spaces.action_count), np.int8)
        observe_rows(self.view, spaces.view(), rows, observations, masks)
        return observations, masks

    def deciding_sides(self) -> NDArray[np.int64]:
        return (self.headers["decider"] >= self.headers["split"]).astype(np.int64)

    def encounter(self, row: int) -> Encounter:
        chosen = self.chosen[row]
        return self.pool.encounters[chosen] if chosen < len(self.pool.encounters) else self.given[row]

    def battle(self, row: int) -> Battle:
        """A copy of one row, with other dice to come."""
        return with_other_dice(self.true_battle(row))

    def true_battle(self, row: int) -> Battle:
        """A copy with the row's own dice, which nobody who plays it may see."""
        encounter = self.encounter(self._checked([row])[0])
        return restored(encounter, self._records[row, : len(encounter.start)].tobytes())

    def fighter_values(self, name: str) -> NDArray[Any]:
        """A saved field of every fighter, as [rows, slots] in the encounter's order. Past the last fighter it is 0."""
        ruleset, indices = self.pool.ruleset, np.arange(self.pool.slots)
        kind = ruleset.fighter_record
        plain = (each for each in saved_fields(kind) if not each.shape)
        fields = [each.name for each in plain if each.hint is Point or not is_a(each.hint, Record)]
        if name == "out":
            values = self.headers["standing"][:, None] >> indices & 1 == 0
        elif name in fields:
            shape, strides = (len(self.chosen), len(indices)), (self.pool.stride, dtype_of(kind).itemsize)
            fighters = np.ndarray(shape, dtype_of(kind), self._records, offset_of(ruleset.record, "fighters"), strides)
            values = fighters[name]
            values = np.stack([values["x"], values["y"]], -1) if values.dtype.names else values
            values = values.astype(np.int64 if values.dtype.kind in "iu" else values.dtype)
        else:
            raise SparringError(f"A fighter has no saved number {quoted(name)}. {suggest(name, [*fields, 'out'])}")
        values[indices >= self.headers["count"][:, None]] = 0
        return values
