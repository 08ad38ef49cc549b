"""Fills in the engine's texts: those of events, of scenes, and of a rule's refusals.

A text may use `{fighter}`, `{target}`, `{terms}` (the sum begun by `events.base`), and
up to four values, in order of first use. A value takes one of these formats:

    {dice:die/dice}      a number with its noun
    {amount:+}           a signed number
    {cover:light|heavy}  a word, by index
    {weapon:item}        the name of one of the fighter's numbered things; `target_item` for the target's
    {ally:fighter}       a fighter's name
    {side:side}          a side's name

A part in angle brackets is left out if its first value is 0, as in `{fighter} drinks<, and regains {amount}>.`
`{fighter:id}` and `{target:id}` give the id in place of the name.
"""

import re
from collections.abc import Sequence
from functools import cache
from string import Formatter
from typing import Any, Protocol


class Names(Protocol):
    @property
    def ids(self) -> Sequence[str]: ...
    @property
    def names(self) -> Sequence[str]: ...
    @property
    def side_names(self) -> Sequence[str]: ...
    def item_name(self, fighter: int, kind: str, number: int) -> str: ...


@cache
def parts_of(text: str) -> list[list[Any]]:
    """The pieces of each part of a text. Every second part is optional."""
    return [list(Formatter().parse(part)) for part in re.split("[<>]", text)]


def worded(
    text: str, fighter: int, target: int, numbers: Sequence[int], names: Names, terms: Sequence[str] = ()
) -> tuple[str, dict[str, int | str]]:
    """The words, and the values in them as programs get them."""
    raw: dict[str, int] = {}
    values: dict[str, int | str] = {}

    def words_for(name: str | None, style: str) -> str:
        if name in ("fighter", "target"):
            return (names.ids if style else names.names)[fighter if name == "fighter" else target]
        if name in ("terms", None):
            return ", ".join(terms) if name else ""
        if name not in raw:
            raw[name] = numbers[len(raw)]
        value, words = _spelled(name, raw[name], style, target if style == "target_item" else fighter, names)
        values.setdefault(name, value)
        return words

    words = ""
    for position, pieces in enumerate(parts_of(text)):
        part = "".join(literal + words_for(name, style) for literal, name, style, _ in pieces)
        if position % 2 == 0 or next(raw[name] for _, name, *_ in pieces if name in raw):
            words += part
    return words, values


def _spelled(name: str, number: int, style: str, owner: int, names: Names) -> tuple[int | str, str]:
    """A value as programs get it, and as it reads."""
    if style.endswith("item"):
        item = names.item_name(owner, name, number)
        return item, item
    if style == "fighter":
        return names.ids[number], names.names[number]
    if style == "side":
        return number, names.side_names[number]
    if "|" in style:
        word = style.split("|")[number]
        return word, word
    if "/" in style:
        return number, f"{number} {style.split('/')[number != 1]}"
    return number, format(number, style)
