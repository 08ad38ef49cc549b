"""The file from which an interrupted arena resumes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, NonNegativeInt, PositiveInt

from sparring.agents.arena.pairings import AgentError, MatchKey, Pairing
from sparring.agents.arena.tally import Tally
from sparring.envs.core.errors import InvalidFile
from sparring.envs.encounters.io.files import write_atomically

Cells = list[list[NonNegativeInt]]
"""An array's counts that are not zero, each as its indices and then its value."""


class _Entry(BaseModel):
    """A Pairing. `draw` is its key and `mishap` its error: saved files have these names."""

    draw: MatchKey
    goal: PositiveInt
    outcomes: Cells
    rounds: Cells
    uses: Cells
    mishap: AgentError | None


class _File(BaseModel):
    format: Literal[1]
    arena: str
    pairings: list[_Entry]


def save_progress(path: Path, key: str, pairings: Iterable[Pairing]) -> None:
    entries = [
        _Entry(
            draw=pairing.key,
            goal=pairing.goal,
            mishap=pairing.error,
            **{name: _cells(counts) for name, counts in vars(pairing.tally).items()},
        )
        for pairing in pairings
    ]
    write_atomically(path, _File(format=1, arena=key, pairings=entries).model_dump_json())


def load_progress(path: Path, key: str) -> list[Pairing]:
    advice = "Delete it to start the arena again."
    try:
        saved = _File.model_validate_json(path.read_bytes())
        pairings = [Pairing(entry.draw, entry.goal, _tally(entry), entry.mishap) for entry in saved.pairings]
    except OSError as error:
        raise InvalidFile(f"{path}: cannot be read: {error.strerror}.") from None
    except (ValueError, IndexError, OverflowError):
        raise InvalidFile(f"{path}: is damaged, or from a newer Sparring. {advice}") from None
    if saved.arena != key:
        raise InvalidFile(f"{path}: belongs to another arena. {advice}")
    return pairings


def _cells(counts: NDArray[np.int64]) -> Any:
    return np.column_stack([*counts.nonzero(), counts[counts != 0]]).tolist()


def _tally(entry: _Entry) -> Tally:
    tally = Tally()
    for name, counts in vars(tally).items():
        for *indices, count in getattr(entry, name):
            counts[tuple(indices)] = count
    if tally.rounds.sum() != 2 * tally.pairs:
        raise ValueError
    return tally
