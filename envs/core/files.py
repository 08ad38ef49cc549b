"""Reading users' YAML and JSON within stated limits, and writing files atomically."""

import json
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import uuid4

import yaml

from sparring.envs.core.decoding import decoded
from sparring.envs.core.errors import InvalidFile, quoted

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 20
MAX_VALUES = 100_000
"""Counted with aliases expanded."""

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The content of a plain file. A device or a pipe might never end, so it is not even opened."""
    try:
        if not stat.S_ISREG(mode := path.stat().st_mode):
            kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
            raise InvalidFile(f"{path}: cannot be read: it is {kind}. Name a file.")
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InvalidFile(f"{path}: cannot be read: {error.strerror}.") from None
    except ValueError:
        raise InvalidFile(f"{quoted(str(path))}: is not a file's name.") from None
    _check_size(content, path, limit)
    return content


def _check_size(content: bytes, origin: object, limit: int) -> None:
    if len(content) > limit:
        raise InvalidFile(f"{origin}: is larger than the limit of {limit:,} bytes.")


def decode_text(content: bytes, origin: object, limit: int = MAX_FILE_BYTES) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, with no byte-order mark and plain line ends."""
    _check_size(content, origin, limit)
    try:
        return decoded(content)
    except InvalidFile as error:
        raise InvalidFile(f"{origin}: {error}") from None


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode_text(read_bytes(path, limit), path, limit)


def read_document(path: Path) -> Any:
    """The content of a YAML or JSON file.

    Plain words stay text, so a fighter may be called `No` or `1e3`: validation converts what needs it.
    """
    text = read_text(path)
    try:
        return parse_document(text)
    except InvalidFile as error:
        raise InvalidFile(f"{path}: {error}") from None


def parse_document(text: str) -> Any:
    # YAML reads nearly all JSON, but not its tabs or its escaped surrogate pairs.
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        pass
    try:
        return _Builder(yaml.parse(text, Loader=_LOADER)).document()
    except yaml.MarkedYAMLError as error:
        raise InvalidFile(_syntax_fault(error, text)) from None
    except yaml.YAMLError:
        raise InvalidFile("is not a text file. Save it as YAML or JSON.") from None


def _syntax_fault(error: yaml.MarkedYAMLError, text: str) -> str:
    number = error.problem_mark.line if error.problem_mark else 0
    line = "".join(text.splitlines()[number : number + 1])
    advice = "Check the indentation, brackets and quotes."
    if "\t" in line[: len(line) - len(line.lstrip())] and not text.lstrip().startswith("{"):
        advice = "Indent with spaces, not tabs."
    elif line.startswith("```"):
        advice = "Remove the ``` lines around it."
    elif ":\N{NO-BREAK SPACE}" in text:
        advice = "A no-break space follows a colon, as in text copied from a page. Retype it."
    elif text.lstrip().startswith("//"):
        advice = "Remove the // comment: JSON has none."
    elif "mapping values" in str(error.problem):
        advice = "Check the indentation, and put text that holds a colon in quotes."
    elif error.context_mark and "flow" in str(error.context):
        advice = f"Check the commas, and that the bracket opened on line {error.context_mark.line + 1} is closed."
    return f"line {number + 1}: {error.problem}. {advice}"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    block: dict[str, Any] = {}
    for key, value in pairs:
        if key in block:
            raise InvalidFile(f"the field {quoted(key)} is given twice. Keep one.")
        block[key] = value
    return block


class _Builder:
    """Builds values from YAML's events, counting as it goes, so that a hostile file costs little."""

    def __init__(self, events: Iterator[Any]) -> None:
        self.events = events
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def document(self) -> Any:
        documents = [
            self.value(next(self.events), 0) for event in self.events if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [document for document in documents if document is not None]
        if len(documents) != 1:
            raise InvalidFile("holds several documents. Give each its own file." if documents else "is empty.")
        return documents[0]

    def value(self, event: Any, depth: int) -> Any:
        line, before = f"line {event.start_mark.line + 1}", self.values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise InvalidFile(f"{line}: no anchor &{event.anchor} comes before this alias.")
            value, size = self.anchors[str(event.anchor)]
            self.values += size
        elif depth > MAX_NESTING:
            raise InvalidFile(f"{line}: is nested more than {MAX_NESTING} levels deep.")
        else:
            self.values += 1
            value = self.built(event, depth)
            self.anchors[event.anchor] = value, self.values - before
        if self.values > MAX_VALUES:
            raise InvalidFile(f"{line}: holds more than {MAX_VALUES:,} values, counting each use of an alias.")
        return value

    def built(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            if event.style:
                return event.value
            if event.value in ("", "~", "null", "Null", "NULL"):
                return None
            return int(event.value) if _WHOLE_NUMBER.fullmatch(event.value) else event.value
        if isinstance(event, yaml.SequenceStartEvent):
            return [self.value(item, depth + 1) for item in self.until(yaml.SequenceEndEvent)]
        block: dict[str, Any] = {}
        for item in self.until(yaml.MappingEndEvent):
            key = str(self.value(item, depth + 1))
            if key in block:
                raise InvalidFile(f"line {item.start_mark.line + 1}: the field {quoted(key)} is given twice. Keep one.")
            block[key] = self.value(next(self.events), depth + 1)
        merged: list[Any] = block["<<"] if isinstance(block.get("<<"), list) else [block.get("<<")]
        if all(isinstance(other, dict) for other in merged):
            del block["<<"]
            for other in merged:
                block = other | block
        return block

    def until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self.events), end):
            yield event


def write_atomically(path: Path, content: bytes | str) -> None:
    """Write a whole file or none of it."""
    partial = path.with_name(f".{path.name}.{uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidFile(f"{path}: cannot be written: {error.strerror}.") from None
