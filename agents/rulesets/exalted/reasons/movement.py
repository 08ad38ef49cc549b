"""Reasons for Moves, and for the actions that change a fighter's position."""

from collections.abc import Iterator
from functools import partial

from sparring.agents.advice.forecast import forecast
from sparring.agents.advice.phrases import joined, prefixed, reach_changes
from sparring.agents.advice.position import Explainer, Position
from sparring.agents.rulesets.exalted.reasons.attack_forecast import END_OF_TURN
from sparring.agents.rulesets.exalted.reasons.queries import (
    nearest,
    price,
    range_between,
    rolled,
    turn_of,
    within_reach,
)
from sparring.envs.core.fight import MOVE_STRIDE, move_of
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.state import Cover
from sparring.envs.exalted.verbs import Verb
from sparring.envs.jit.records import NOBODY

_LANDMARKS = {Verb.TAKE_COVER: "cover", Verb.TASK: "the task", Verb.DRAW: "the dropped weapon"}


def step(position: Position, move: int) -> Iterator[str]:
    me, after, names = position.decider, position.after(move), position.names
    named = move // MOVE_STRIDE in (Verb.MOVE_TOWARD, Verb.MOVE_AWAY)
    other = move % MOVE_STRIDE if named else [*nearest(after, me), me][0]
    if after.fighters[me]["wading"]:
        yield "the ground is difficult, and takes a second Move to enter"
    elif other != me:
        yield f"ends at {range_between(after, me, other).name.lower()} range from {names[other]}"
    yield from reach_changes(names, within_reach(position, me), within_reach(after, me))
    opened = set(turn_of(after, me).moves()) - set(turn_of(position, me).moves())
    yield prefixed("reaches", joined(words for verb, words in _LANDMARKS.items() if move_of(verb, me) in opened))
    if any(zone["hazard_damage"] and zone["at"] == after.fighters[me]["at"] for zone in after.fields["zones"]):
        yield "ends in a hazard"
    if position.fighters[me]["cover"]:
        yield "gives up cover"
    for enemy in position.enemies_of(me):
        was, now = position.fighters[enemy], after.fighters[enemy]
        if was["at"] != now["at"] and was["held_by"] != me:
            yield f"{names[enemy]} {'backs away' if was['rushing'] == NOBODY else 'follows'}"
        if was["aiming_at"] == me and now["aiming_at"] == NOBODY:
            yield f"spoils {names[enemy]}'s Aim"


def _attempt(success: Event, words: str, position: Position, move: int) -> Iterator[str]:
    odds = rolled(position, move)
    yield str(odds.chance(odds.when(success, position.decider), words.format(position.names[move % MOVE_STRIDE])))
    yield price(position, odds)


def _take_cover(position: Position, move: int) -> Iterator[str]:
    odds = rolled(position, move)
    grade = [Cover(cover).name.lower() for cover in odds.values(Event.COVER)[:1]]
    yield str(odds.chance(odds.when(Event.COVER), " ".join(["to gain", *grade, "cover"])))


def _withdraw(position: Position, move: int) -> Iterator[str]:
    odds = forecast(position, move, (), END_OF_TURN)
    tally = odds.mean(odds.amount(Event.WITHDRAWAL), f"of {odds.values(Event.WITHDRAWAL)[1]} on average")
    yield str(odds.chance(odds.when(Event.OUT, position.decider), "to escape the fight now"))
    yield f"steps away, and the withdrawal reaches {tally}"
    yield price(position, odds)


BY_VERB: dict[int, Explainer] = {
    Verb.HIDE: partial(_attempt, Event.HIDDEN, "to hide, and be no target until noticed"),
    Verb.RISE: partial(_attempt, Event.RISEN, "to stand up, with an action and the movement"),
    Verb.RUSH: partial(_attempt, Event.CONTEST_WON, "to outrun {}, and so follow their next step for free"),
    Verb.DISENGAGE: partial(_attempt, Event.CONTEST_WON, "to leave close range, and back off again if followed"),
    Verb.TAKE_COVER: _take_cover,
    Verb.WITHDRAW: _withdraw,
}
