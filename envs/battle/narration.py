"""Turns the engine's rows of integers into events with words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sparring.envs.core.events import ADDED_TERM, BASE_TERM, OMITTED
from sparring.envs.core.vocabulary import Worded
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.encounters.wording import worded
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
            text, values = worded(event.text, fighter, target, numbers.tolist(), encounter, terms)
            fighter_id, target_id = (None if index == NOBODY else encounter.ids[index] for index in (fighter, target))
            events.append(Event(event.name.lower(), fighter_id, target_id, values, text))
    return events


def indented(event: Event) -> str:
    """An event as a line of a transcript, set in under its round and turn."""
    return {"round": "\n", "turn": "  ", "victory": "\n", "draw": "\n"}.get(event.kind, "    ") + event.text
