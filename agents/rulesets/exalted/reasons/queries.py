"""Queries about a position, shared by the reasons for several moves."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from sparring.agents.advice.forecast import Forecast, forecast
from sparring.agents.advice.phrases import Figure, compared, counted, joined, prefixed, reach_changes, shift
from sparring.agents.advice.position import Position
from sparring.agents.rulesets.exalted.reasons.attack_forecast import END_OF_TURN, AttackForecast, Blow
from sparring.envs.core.fight import move_of, verb_of
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.field import band
from sparring.envs.exalted.state import Band, Duration, Kind, Stage
from sparring.envs.exalted.verbs import CHARM_OF, Verb

_LASTS = {Duration.INSTANT: "", Duration.TURN: "lasts until the next turn, ", Duration.SCENE: "lasts the scene, "}


def turn_of(position: Position, me: int) -> Position:
    turn = position.with_turn_of(me)
    turn.fields["stage"] = Stage.TURN
    return turn


def range_between(position: Position, first: int, second: int) -> Band:
    places = (position.fighters[each]["at"].item() for each in (first, second))
    points: list[Any] = [SimpleNamespace(x=x, y=y) for x, y in places]
    return Band(band(*points))


def nearest(position: Position, me: int) -> list[int]:
    return sorted(position.enemies_of(me), key=lambda enemy: range_between(position, me, enemy))


def within_reach(position: Position, me: int) -> list[int]:
    """Whom a fighter could attack on a fresh turn, the nearest first."""
    moves = set(turn_of(position, me).moves())
    verbs = Verb.WITHERING, Verb.DECISIVE
    return [enemy for enemy in nearest(position, me) if any(move_of(verb, enemy) in moves for verb in verbs)]


def withering(turn: Position, target: int, harm: bool = False) -> list[Figure]:
    blow = Blow(turn.decider, target, Kind.WITHERING)
    return AttackForecast(turn, move_of(Verb.WITHERING, target), blow, harm=harm).figures()


def to_hit(position: Position, attacker: int, target: int) -> Figure:
    """With a withering attack, on a fresh turn."""
    return withering(turn_of(position, attacker), target)[0]


def threat_change(before: Position, after: Position, victim: int) -> str:
    """Of the nearest enemy who could attack."""
    for enemy in nearest(before, victim):
        if victim in within_reach(before, enemy):
            subject = f"{before.names[enemy]}'s chance to hit {before.names[victim]}"
            return shift(subject, to_hit(before, enemy, victim), to_hit(after, enemy, victim))
    return ""


def defense_change(before: Position, after: Position, who: int) -> str:
    subject = "Defense" if who == before.decider else f"{before.names[who]}'s Defense"
    return shift(subject, before.view(who)["defense"], after.view(who)["defense"])


def attack_changes(before: Position, after: Position) -> Iterator[str]:
    """Whom the decider can attack, and how well the nearest."""
    me = before.decider
    was, now = within_reach(before, me), within_reach(after, me)
    yield from reach_changes(before.names, was, now)
    for enemy in [each for each in was if each in now][:1]:
        old, new = (withering(turn_of(each, me), enemy, harm=True) for each in (before, after))
        yield prefixed(f"a withering attack on {before.names[enemy]} then has", compared(old, new))


def rolled(position: Position, move: int) -> Forecast:
    """An action that its rolls settle before any lot is drawn."""
    return forecast(position, move, (), END_OF_TURN, (Event.ROLL, Event.COIN))


def price(position: Position, odds: Forecast) -> str:
    """The Initiative that an action is sure to cost."""
    me = position.decider
    paid = odds.values(Event.PAYMENT, me)
    crash = f", which crashes {position.names[me]}" if odds.values(Event.SELF_CRASH, me) else ""
    return f"for {paid[0]} Initiative{crash}" if paid else ""


def charm_terms(position: Position, move: int) -> str:
    """How long a Charm lasts, and its cost."""
    me, number = position.fighters[position.decider], CHARM_OF[verb_of(move)]
    steps, charm = (
        forecast(position, move, (), (Event.CHARM_EFFECT,), ()).values(Event.CHARM_EFFECT)[0],
        me["charms"][number],
    )
    motes, initiative = (int(charm[cost]) + steps * int(charm[f"step_{cost}"]) for cost in ("motes", "initiative"))
    costs = {
        f"{motes} of {counted(me['motes'], 'mote')}": motes,
        f"{charm['willpower']} Willpower": charm["willpower"],
        f"{initiative} Initiative": initiative,
        counted(charm["health"], "health level"): charm["health"],
    }
    price = joined(words for words, amount in costs.items() if amount) or "nothing"
    return f"{_LASTS[charm['duration']]}{counted(steps, 'step') + ' ' if steps else ''}for {price}"
