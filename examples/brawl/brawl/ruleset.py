"""Brawl's file format, and the Ruleset that its entry point names."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from brawl.observation import Observation, observe
from brawl.rules import play
from brawl.state import MAX_POWER, Brawl, Brawler, Event, Verb, Why
from sparring.authoring import (
    NOBODY,
    BaseEncounter,
    BaseFighter,
    BaseSide,
    FieldError,
    RecordBuffer,
    Ruleset,
    saved_model,
    verb_set,
)

BrawlerState: Any = saved_model(Brawler)
BrawlState: Any = saved_model(Brawl)


class BrawlerSpec(BrawlerState, BaseFighter):
    power: int = Field(default=2, ge=1, le=MAX_POWER)
    """The dice of a jab."""


class SideSpec(BaseSide):
    fighters: list[BrawlerSpec] = Field(min_length=1)


class EncounterSpec(BrawlState, BaseEncounter):
    ruleset: Literal["brawl"]
    sides: list[SideSpec] = Field(min_length=2, max_length=2)


def pack(spec: EncounterSpec, buffer: RecordBuffer[Brawl]) -> None:
    """The record holds the saved fields already. Add the rest, and refuse what the rules could not have led to."""
    fight = buffer.record
    for index, given in enumerate(fighter for side in spec.sides for fighter in side.fighters):
        fight.fighters[index].power = given.power
        fight.standing &= ~((fight.fighters[index].health == 0) << index)
    for field, index in (("turn", fight.turn), ("struck", fight.struck)):
        if index != NOBODY and not fight.standing >> index & 1:
            raise FieldError(field, "names a brawler who is out. Remove it.")


def appraise(buffer: RecordBuffer[Brawl], index: int) -> dict[str, Any]:
    brawler = buffer.record.fighters[index]
    return {"power": brawler.power, "summary": f"health {brawler.health}, breath {brawler.breath}"}


RULESET = Ruleset(
    name="brawl",
    record=Brawl,
    play=play,
    observation=Observation,
    observe=observe,
    verbs=Verb,
    essential=verb_set(Verb.REST, Verb.DECLINE),
    events=Event,
    reasons=Why,
    spec=EncounterSpec,
    encounters=Path(__file__).with_name("encounters"),
    pack=pack,
    appraise=appraise,
)
