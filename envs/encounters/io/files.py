"""Reading users' files within stated limits, and writing files atomically."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO
from uuid import uuid4

from sparring.envs.core.errors import FileError, InvalidFile, quoted
from sparring.envs.encounters.io.decoding import decoded, with_plain_lines
from sparring.envs.encounters.io.parsing import BadSyntax, from_json, from_yaml
from sparring.envs.encounters.io.repair import repaired, tab_expansions

MAX_FILE_BYTES = 1_000_000


@contextmanager
def errors_in(origin: object, kind: type[InvalidFile] = InvalidFile) -> Iterator[None]:
    """Put a file's name at the start of each error of this kind."""
    try:
        yield
    except kind as error:
        raise FileError(str(origin), str(error)) from None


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
        raise FileError(str(origin), f"is larger than the limit of {limit:,} bytes.")


def decode_text(content: bytes, origin: object, limit: int = MAX_FILE_BYTES) -> str:
    """Text in UTF-8, UTF-16, UTF-32, Windows-1252 or Windows-1251, with no byte-order mark and plain line ends."""
    _check_size(content, origin, limit)
    with errors_in(origin):
        return decoded(content)


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode_text(read_bytes(path, limit), path, limit)


def read_document(path: Path) -> Any:
    """The content of a YAML or JSON file.

    Plain words stay text, so a fighter may be called `No` or `1e3`: validation converts what needs it.
    """
    text = read_text(path)
    with errors_in(path):
        return parse_document(text)


def parse_document(text: str) -> Any:
    """The content of YAML or JSON text, as it was typed or pasted."""
    # YAML reads nearly all JSON, but not its escaped surrogate pairs.
    with suppress(ValueError, RecursionError):
        return from_json(text)
    text = repaired(with_plain_lines(text))
    with suppress(ValueError, RecursionError):
        return from_json(text)
    documents, faults = [], []
    for reading in tab_expansions(text):
        try:
            documents.append(from_yaml(reading))
        except BadSyntax as fault:
            faults.append(fault)
    if documents and all(document == documents[0] for document in documents):
        return documents[0]
    if len(documents) + len(faults) == 1:
        raise InvalidFile(str(faults[0]))
    problem = "could be read in two ways." if documents else faults[0]
    raise InvalidFile(f"{problem} Indent with spaces, not tabs.")


def find_file(folder: Path, name: str) -> Path:
    """A file that another names. The name may have been written on Windows, so it may have `\\` and any case."""
    if os.path.lexists(folder / name):
        return folder / name
    path = folder
    for part in Path(name.strip().replace("\\", "/")).parts:
        alike = []
        with suppress(OSError, ValueError):
            alike = [other for other in path.iterdir() if other.name.casefold() == part.casefold()]
        path = alike[0] if len(alike) == 1 else path / part
    return path


def write_atomically(path: Path, content: bytes | str) -> None:
    with written_atomically(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def written_atomically(path: Path) -> Iterator[BinaryIO]:
    """Write a whole file or none of it."""
    partial = path.with_name(f".{path.name}.{uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidFile(f"{path}: cannot be written: {error.strerror}.") from None
