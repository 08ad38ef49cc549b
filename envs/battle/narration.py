"""Turns the engine's rows of integers into events with words.

An event's text may use `{fighter}`, `{target}`, `{terms}` (the sum begun by `journal.base`), and
up to four values, in order of first use. A value takes one of these formats:

    {dice:die/dice}      a number with its noun
    {amount:+}           a signed number
    {cover:light|heavy}  a word, by index
    {weapon:item}        the name of one of the fighter's numbered things; `target_item` for the target's
    {ally:fighter}       a fighter's name
    {side:side}          a side's name

A part in angle brackets is left out if its first value is 0, as in `{fighter} drinks<, and regains {amount}>.`
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any

from sparring.envs.core.events import ADDED_TERM, BASE_TERM, OMITTED
from sparring.envs.core.vocabulary import Worded
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.records import NOBODY, by_class


@dataclass(frozen=True)
class Event:
    """One thing that happened. `fighter` and `target` are ids, or None."""

    kind: str
    fighter: str | None
    target: str | None
    values: Mapping[str, int | str]
    text: str

    def __str__(self) -> str:
        return self.text


@by_class
def _members(enum: type[Worded]) -> list[Worded]:
    return list(enum)


@cache
def _parts(text: str) -> list[list[Any]]:
    """The pieces of each part of a text. Every second part is optional."""
    return [list(Formatter().parse(part)) for part in re.split("[<>]", text)]


def narrate(rows: list[Any], encounter: Encounter) -> list[Event]:
    events: list[Event] = []
    terms: list[str] = []
    for kind, fighter, target, numbers in rows:
        if kind in (BASE_TERM, ADDED_TERM):
            label, value = _members(encounter.ruleset.terms)[numbers[0]].text, int(numbers[1])
            terms = [f"{value} {label}"] if kind == BASE_TERM else [*terms, f"{value:+} {label}"]
        elif kind == OMITTED:
            text = f"{numbers[0]:,} events, in which nobody has a choice, are left out."
            events.append(Event("omitted", None, None, {"events": numbers[0]}, text))
        else:
            event = _members(encounter.ruleset.events)[kind]
            events.append(_event(event, fighter, target, numbers.tolist(), terms, encounter))
    return events


def _event(
    kind: Worded, fighter: int, target: int, numbers: list[int], terms: list[str], encounter: Encounter
) -> Event:
    raw: dict[str, int] = {}
    values: dict[str, int | str] = {}

    def words_for(name: str | None, style: str) -> str:
        if name in ("fighter", "target"):
            return encounter.names[fighter if name == "fighter" else target]
        if name in ("terms", None):
            return ", ".join(terms) if name else ""
        if name not in raw:
            raw[name] = numbers[len(raw)]
        value, words = _spelled(name, raw[name], style, target if style == "target_item" else fighter, encounter)
        values.setdefault(name, value)
        return words

    text = ""
    for position, pieces in enumerate(_parts(kind.text)):
        part = "".join(literal + words_for(name, style) for literal, name, style, _ in pieces)
        if position % 2 == 0 or next(raw[name] for _, name, *_ in pieces if name in raw):
            text += part
    fighter_id, target_id = (None if index == NOBODY else encounter.ids[index] for index in (fighter, target))
    return Event(kind.name.lower(), fighter_id, target_id, values, text)


def _spelled(name: str, number: int, style: str, owner: int, encounter: Encounter) -> tuple[int | str, str]:
    """A value as programs get it, and as it reads."""
    if style.endswith("item"):
        item = encounter.item_name(owner, name, number)
        return item, item
    if style == "fighter":
        return encounter.ids[number], encounter.names[number]
    if style == "side":
        return number, encounter.side_names[number]
    if "|" in style:
        word = style.split("|")[number]
        return word, word
    if "/" in style:
        return number, f"{number} {style.split('/')[number != 1]}"
    return number, format(number, style)


def indented(event: Event) -> str:
    """An event as a line of a transcript, set in under its round and turn."""
    return {"round": "\n", "turn": "  ", "victory": "\n", "draw": "\n"}.get(event.kind, "    ") + event.text
