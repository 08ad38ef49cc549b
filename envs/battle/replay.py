"""Replays: the moves and events of a fight, stored as text so that showing one never runs the rules.

Reading validates only what showing needs. Scenes and states are kept as they are, and unknown fields are ignored.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, Self

from pydantic import BaseModel, ConfigDict, Field

from sparring.envs.core.errors import FieldError, InvalidFile, quoted
from sparring.envs.encounters.catalog import check_format
from sparring.envs.encounters.io.files import errors_in, read_text, written_atomically
from sparring.envs.encounters.spec import validated

if TYPE_CHECKING:
    from sparring.envs.battle.battle import Battle
    from sparring.envs.battle.moves import Move
    from sparring.envs.battle.narration import Event

FORMAT = 1
MAX_REPLAY_BYTES = 16_000_000
MAX_FRAMES = 20_000
MAX_PATH = 20
MAX_COPIED = 20_000_000
"""Entries copied in applying a file's changes, so that a small file cannot fill the memory."""

_END = b"\n]}\n"

Text = Annotated[str, Field(max_length=4000)]
WriteFrame = Callable[[dict[str, Any], dict[str, Any], dict[str, Any]], None]
"""Takes a frame's move and events, its scene and its state. None of them may change afterwards."""


class _Part(BaseModel):
    model_config = ConfigDict(extra="ignore", frozen=True, defer_build=True)


class ToldMove(_Part):
    id: Text
    text: Text


class ToldEvent(_Part):
    kind: Text
    text: Text
    fighter: Text | None = None
    target: Text | None = None
    values: dict[str, Any] = {}


class Frame(_Part):
    """A move, what came of it, and how the fight then stood. The first frame has no move, nor has an edit."""

    move: ToldMove | None = None
    events: list[ToldEvent] = Field(default=[], fail_fast=True)
    win_chance: Annotated[float, Field(ge=0, le=1)] | None = None
    scene: dict[str, Any]
    state: dict[str, Any]

    @classmethod
    def of(cls, battle: "Battle", move: "Move | None", events: Sequence["Event"]) -> Self:
        """The frame for a move that has just been played."""
        return cls(
            move=ToldMove(id=move.id, text=move.text) if move else None,
            events=[ToldEvent(**asdict(event)) for event in events],
            scene=battle.scene(),
            state=battle.to_dict(),
        )


class Replay(_Part):
    encounter: Text = ""
    players: tuple[Text, Text] = ("", "")
    frames: list[Frame] = Field(min_length=1, fail_fast=True)


def write_replay(path: Path, replay: Replay) -> None:
    with replay_writer(path, replay.encounter, replay.players) as write:
        for frame in replay.frames:
            told = frame.model_dump(mode="json", exclude={"scene", "state"}, exclude_defaults=True)
            write(told, frame.scene, frame.state)


@contextmanager
def replay_writer(path: Path, encounter: str, players: tuple[str, str]) -> Iterator[WriteFrame]:
    """A frame a line, each after the first as its changes from the one before, which is all that is kept."""
    before: dict[str, Any] = {}
    frames = count()

    def write(told: dict[str, Any], scene: dict[str, Any], state: dict[str, Any]) -> None:
        now = {"scene": scene, "state": state}
        line = told | ({"changes": list(_changes(before, now, []))} if before else now)
        file.write((",\n" if before else "\n").encode() + _compact(line).encode())
        before.update(now)
        if next(frames) >= MAX_FRAMES or file.tell() + len(_END) > MAX_REPLAY_BYTES:
            limits = f"{MAX_FRAMES:,} frames or {MAX_REPLAY_BYTES:,} bytes"
            raise InvalidFile(f"{path}: the fight is too long for a replay, which holds at most {limits}.")

    with written_atomically(path) as file:
        head = _compact({"format": FORMAT, "encounter": encounter, "players": players})
        file.write(head.removesuffix("}").encode() + b',"frames":[')
        yield write
        file.write(_END)


def _compact(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _changes(old: Any, new: Any, path: list[str | int]) -> Iterator[list[Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                yield [[*path, key], value]
            elif old[key] is not value and old[key] != value:
                yield from _changes(old[key], value, [*path, key])
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and isinstance(new[0], dict):
        for index, value in enumerate(new):
            if old[index] is not value and old[index] != value:
                yield from _changes(old[index], value, [*path, index])
    else:
        yield [path, new]


def reads_as_replay(text: str) -> bool:
    """True for a replay, even a truncated one, and False for an encounter."""
    return re.search(r'"frames"\s*:\s*\[', text) is not None


def is_replay(path: Path) -> bool:
    try:
        return reads_as_replay(read_text(path, MAX_REPLAY_BYTES))
    except InvalidFile:
        return False


def read_replay(path: Path) -> Replay:
    text = read_text(path, MAX_REPLAY_BYTES)
    with errors_in(path):
        return parse_replay(text)


def parse_replay(text: str) -> Replay:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise InvalidFile("is cut short, or is not a replay. `sparring fight --replay FILE` writes one.") from None
    if not isinstance(data, dict) or not isinstance(data.get("frames"), list):
        raise InvalidFile("is not a replay: it has no list of `frames`. `sparring fight --replay FILE` writes one.")
    check_format(data)
    if len(data["frames"]) > MAX_FRAMES:
        raise FieldError("frames", f"may hold at most {MAX_FRAMES:,} entries.")
    decoder = _DeltaDecoder()
    frames = [decoder.decode(frame, f"frames[{number}]") for number, frame in enumerate(data["frames"])]
    return validated(Replay, data | {"frames": frames})


class _DeltaDecoder:
    """Gives each frame its whole scene and state. Frames share whatever a change leaves alone."""

    def __init__(self) -> None:
        self.now: dict[str, Any] = {}
        self.copied = 0

    def decode(self, frame: Any, field: str) -> Any:
        if not isinstance(frame, dict):
            return frame
        self.now = self.now | {key: frame[key] for key in ("scene", "state") if key in frame}
        changes = frame.get("changes") or []
        for change in changes if isinstance(changes, list) else [changes]:
            match change:
                case [["scene" | "state", *_] as path, *value] if len(value) <= 1 and len(path) <= MAX_PATH:
                    self.now = self.changed(self.now, path, value, field)
                case _:
                    _refuse(field, change)
        for part in self.now.values():  # Validation copies each frame's outermost blocks.
            self.count(part if isinstance(part, dict) else (), field)
        return frame | self.now

    def changed(self, old: Any, path: list[Any], value: list[Any], field: str) -> Any:
        step, *rest = path
        if isinstance(old, dict):
            fits = isinstance(step, str) and (step in old or (bool(value) and not rest))
        else:
            fits = isinstance(old, list) and type(step) is int and 0 <= step < len(old) and bool(rest or value)
        if not fits:
            _refuse(field, step)
        self.count(old, field)
        new = old.copy()
        if rest:
            new[step] = self.changed(old[step], rest, value, field)
        elif value:
            new[step] = value[0]
        else:
            del new[step]
        return new

    def count(self, entries: Any, field: str) -> None:
        self.copied += len(entries)
        if self.copied > MAX_COPIED:
            raise FieldError(field, "unfolds to far more than any fight does. The file is damaged.")


def _refuse(field: str, change: object) -> NoReturn:
    raise FieldError(f"{field}.changes", f"{quoted(change)} leads nowhere in the frame before. The file is damaged.")
