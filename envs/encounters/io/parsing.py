"""YAML and JSON to plain values, within stated limits. No word is taken for a boolean, a date or an octal number."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from sparring.envs.core.errors import InvalidFile, quoted
from sparring.envs.encounters.io.punctuation import DOUBLE_QUOTES
from sparring.envs.encounters.io.spelling import folded

MAX_NESTING = 20
MAX_VALUES = 100_000
"""Counted with aliases expanded."""
CHARACTERS_PER_VALUE = 100
"""Long text counts as many values, or aliases could multiply it without limit."""

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_JSON_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*")(\s*+:)?|[\[\]{}]')
_NULL = "null", "Null", "NULL"
_NAMING = "id", "name", "use"
_ID_IS_NULL = re.compile(r"\bid *: *null\b", re.IGNORECASE)
_TOO_DEEP = f"is nested more than {MAX_NESTING} levels deep."


class BadSyntax(InvalidFile):
    """The text is not YAML at all, as opposed to YAML that exceeds a limit or repeats a field."""


def from_json(text: str) -> Any:
    """Raises ValueError or RecursionError if the text is not JSON."""
    document = json.loads(text)
    blocks: list[dict[str, str]] = []
    # The json module would keep the last of two keys, and reports no line numbers.
    for token in _JSON_TOKEN.finditer(text):
        try:
            if token[2]:
                _note_key(json.loads(token[1]) if "\\" in token[1] else token[1][1:-1], blocks[-1])
            elif token[0] in "]}":
                blocks.pop()
            elif not token[1]:
                blocks.append({})
            if len(blocks) > MAX_NESTING:
                raise InvalidFile(_TOO_DEEP)
        except InvalidFile as error:
            raise _at(text.count("\n", 0, token.start()), str(error)) from None
    return document


def from_yaml(text: str) -> Any:
    try:
        return _Builder(text).document()
    except yaml.MarkedYAMLError as error:
        if "nesting" in str(error.problem) and error.problem_mark:  # Some parsers have a limit of their own.
            raise _at(error.problem_mark.line, _TOO_DEEP) from None
        raise BadSyntax(_syntax_fault(error, text)) from None
    except (yaml.YAMLError, UnicodeError):
        odd = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, odd.start() if odd else 0)
        raise _at(line, f"has the control character {ascii(odd[0]) if odd else ''}. Remove it.") from None


def _at(line: int, problem: str) -> InvalidFile:
    return InvalidFile(f"line {line + 1}: {problem}")


def _note_key(key: str, seen: dict[str, str]) -> None:
    if (first := seen.get(folded(key))) is not None:
        spelling = "" if first == key else f", the first time as {quoted(first)}"
        raise InvalidFile(f"the field {quoted(key)} is given twice{spelling}. Keep one.")
    seen[folded(key)] = key


def _syntax_fault(error: yaml.MarkedYAMLError, text: str) -> str:
    number = error.problem_mark.line if error.problem_mark else 0
    first = error.context_mark.line if error.context_mark and "quoted" in str(error.context) else number
    lines = "".join(text.split("\n")[max(first - 1, 0) : number + 1])
    advice = "Check the indentation, brackets and quotes."
    if "escape" in str(error.problem) or "hexdecimal" in str(error.problem):
        advice = "Between double quotes, write each \\ as \\\\, or use / in a path."
    elif re.search(f"[{DOUBLE_QUOTES}]", lines) and '"' in lines:
        advice = 'Check for curly quotes, and retype them as straight ones (").'
    elif error.context_mark and "simple key" in str(error.context):
        number, advice = error.context_mark.line, "Write `field: value`, with a colon and then a space."
    elif "quoted" in str(error.context):
        advice = f"Close the quotes that open on line {first + 1}."
    elif error.context_mark and "flow" in str(error.context):
        advice = f"Check the commas, and that the bracket opened on line {error.context_mark.line + 1} is closed."
    elif "mapping values" in str(error.problem):
        advice = (
            "Check the indentation, put a space after each field's colon and a # before a title, "
            "and put text that holds a colon in quotes."
        )
    return f"line {number + 1}: {error.problem}. {advice}"


class _Builder:
    """Builds values from YAML's events, counting as it goes, so that a hostile file costs little."""

    def __init__(self, text: str) -> None:
        self.events: Iterator[Any] = yaml.parse(text, Loader=_LOADER)
        self.lines = text.split("\n")
        # With a fighter of that id, `null` anywhere may refer to it.
        self.null_is_a_name = bool(_ID_IS_NULL.search(text))
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        """Each anchor's value, its size and its height."""
        self.values = self.deepest = 0

    def document(self) -> Any:
        documents = [
            self.value(next(self.events), 0) for event in self.events if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [document for document in documents if document is not None]
        if len(documents) != 1:
            raise InvalidFile("holds several documents. Give each its own file." if documents else "is empty.")
        return documents[0]

    def value(self, event: Any, depth: int, is_name: bool = False) -> Any:
        """`depth` counts the lists and blocks around it."""
        line, before, deepest = event.start_mark.line, self.values, self.deepest
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise _at(line, f"no anchor &{str(event.anchor)[:60]} comes before this alias.")
            value, size, height = self.anchors[str(event.anchor)]
            self.count(line, size, depth + height)
            return value
        self.deepest = 0
        if isinstance(event, yaml.ScalarEvent):
            self.count(line, 1 + len(event.value) // CHARACTERS_PER_VALUE, depth)
            value = event.value if event.style else self.unquoted(event.value, is_name)
        else:
            self.count(line, 1, depth + 1)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            value = [self.value(item, depth + 1) for item in self.items()] if is_list else self.block(depth + 1)
        self.anchors[event.anchor] = value, self.values - before, self.deepest - depth
        self.deepest = max(self.deepest, deepest)
        return value

    def count(self, line: int, values: int, depth: int) -> None:
        self.values, self.deepest = self.values + values, max(self.deepest, depth)
        if depth > MAX_NESTING:
            raise _at(line, _TOO_DEEP)
        if self.values > MAX_VALUES:
            raise _at(line, f"holds more than {MAX_VALUES:,} values, counting each use of an alias.")

    def unquoted(self, word: str, is_name: bool) -> Any:
        if word in ("", "~") or (word in _NULL and not is_name and not self.null_is_a_name):
            return None
        return int(word) if _WHOLE_NUMBER.fullmatch(word) else word

    def block(self, depth: int) -> dict[str, Any]:
        block: dict[str, Any] = {}
        seen: dict[str, str] = {}
        for item in self.items():
            key = self.value(item, depth, is_name=True)
            if not isinstance(key, str | int):
                raise _at(item.start_mark.line, "a field's name is missing, or is in brackets.")
            key = str(key)
            try:
                _note_key(key, seen)
            except InvalidFile as error:
                raise _at(item.start_mark.line, str(error)) from None
            event, is_name = next(self.events), folded(key) in _NAMING
            if is_name and isinstance(event, yaml.ScalarEvent) and not event.style:
                self.check_whole(event)
            block[key] = self.value(event, depth, is_name)
        merged: list[Any] = block["<<"] if isinstance(block.get("<<"), list) else [block.get("<<")]
        if all(isinstance(other, dict) for other in merged):
            del block["<<"]
            for other in merged:
                for key, value in other.items():
                    block.setdefault(seen.setdefault(folded(key), key), value)
        return block

    def check_whole(self, name: Any) -> None:
        """YAML would take part of `Guard #2` for a comment, and part of `!Kung hunter` for a tag."""
        line, column = name.end_mark.line, name.end_mark.column
        after = self.lines[line][column : column + 3] if line < len(self.lines) else ""
        if re.match(" #[0-9]", after) or (name.tag or "").startswith("!"):
            raise _at(line, "a name with # or ! in it would be cut short. Put it in quotes.")

    def items(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event
