"""Reads another tool's JSON. Keys match in any case and spacing, and numbers may be quoted."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NoReturn

from sparring.envs.core.errors import FieldError, quoted
from sparring.envs.importing.text import key_of, one_line, plain, truth, whole_number

MAX_ENTRIES = 2000


class Node:
    """A value and its path. Asking for what is not there gives a blank node."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path = value, path
        self._asked: set[str] = set()

    @cached_property
    def _keys(self) -> dict[str, list[str]]:
        if not self.blank and not isinstance(self.value, Mapping):
            self.refuse("a block of fields")
        keys = defaultdict(list)
        for key in self.value if isinstance(self.value, Mapping) else ():
            keys[key_of(key)].append(key)
        return keys

    def __getitem__(self, path: str) -> "Node":
        key, _, rest = path.partition(".")
        self._asked.add(key_of(key))
        spellings = self._keys.get(key_of(key), [])
        where = f"{self.path}.{key}".lstrip(".")
        if len(spellings) > 1:
            raise FieldError(where, f"is given twice, as {quoted(spellings[0])} and {quoted(spellings[1])}. Keep one.")
        child = Node(self.value[spellings[0]] if spellings else None, where)
        return child[rest] if rest else child

    def has(self, key: str) -> bool:
        return isinstance(self.value, Mapping) and key_of(key) in self._keys

    def first(self, *paths: str) -> "Node":
        """A field that the tool has renamed, under whichever name is filled in."""
        nodes = [self[path] for path in paths]
        return next((node for node in nodes if not node.blank), nodes[0])

    def unread(self) -> Iterator[tuple[str, "Node"]]:
        """The fields that have not been read, in alphabetical order."""
        for key, spellings in sorted(self._keys.items()):
            if key not in self._asked:
                yield (
                    one_line(str(spellings[0])).lower(),
                    Node(self.value[spellings[0]], f"{self.path}.{key}".lstrip(".")),
                )

    @property
    def blank(self) -> bool:
        return self.value in (None, [], {}) or (isinstance(self.value, str) and not self.value.strip())

    @property
    def filled(self) -> bool:
        """It holds something other than blanks, zeros and `false`."""
        waiting = [self.value]
        while waiting:
            value = waiting.pop()
            if isinstance(value, Mapping | list):
                waiting += value.values() if isinstance(value, Mapping) else value
            elif value and not Node(value).blank and truth(value) is not False and whole_number(value) != 0:
                return True
        return False

    def refuse(self, wanted: str) -> NoReturn:
        raise FieldError(self.path, f"should be {wanted}, not {quoted(self.value)}.")

    def given(self) -> int | None:
        number = whole_number(self.value)
        if number is None and not self.blank:
            self.refuse("a whole number")
        return number

    def number(self, default: int = 0) -> int:
        number = self.given()
        return default if number is None else number

    def count(self, default: int = 0) -> int:
        if not 0 <= (number := self.number(default)) <= 99:
            self.refuse("from 0 to 99")
        return number

    def flag(self, default: bool = False) -> bool:
        answer = default if self.blank else truth(self.value)
        return self.refuse("true or false") if answer is None else answer

    def text(self) -> str:
        if not self.blank and isinstance(self.value, Mapping | list):
            self.refuse("text")
        return "" if self.blank else one_line(str(self.value))

    def word(self) -> str:
        """In lower case, with no spaces or marks. A number is in plain digits."""
        number = whole_number(self.value)
        return key_of(self.text()) if number is None else str(number)

    def words(self) -> list[str]:
        """A list of words, or one text with commas in it."""
        texts = [node.text() for node in self.entries()] if isinstance(self.value, list) else [self.text()]
        return [word for text in texts for word in map(plain, text.replace(";", ",").split(",")) if word]

    def entries(self) -> list["Node"]:
        if self.blank:
            return []
        if not isinstance(self.value, list):
            self.refuse("a list")
        if len(self.value) > MAX_ENTRIES:
            raise FieldError(self.path, f"may hold at most {MAX_ENTRIES} entries.")
        return [Node(value, f"{self.path}[{number}]") for number, value in enumerate(self.value)]
