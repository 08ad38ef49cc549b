"""Queries about a position, shared by the reasons for several moves."""

from sparring.agents.advice.forecast import Branches, Forecast, answer, forecast
from sparring.agents.advice.phrases import Figure, span
from sparring.agents.advice.position import Position
from sparring.envs.core.fight import move_of
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.grid import distance, square_at
from sparring.envs.momentum.rules.rolls import SUCCESS
from sparring.envs.momentum.verbs import Verb

SUCCESSES = 3
"""The position of that value in a roll's event."""


def follow(position: Position, move: int, *reactions: int) -> Forecast:
    """A move to its end, with every reaction declined but these."""
    return forecast(position, move, [*map(answer, reactions), answer(Verb.DECLINE)], (Event.ROUND, Event.TURN))


def succeeded(odds: Forecast, roller: int) -> Branches:
    """Of a fighter who rolls once."""
    return odds.amount(Event.ROLL, roller, SUCCESSES) >= SUCCESS


def success_chance(odds: Forecast, roller: int, label: str = "") -> Figure:
    return odds.chance(succeeded(odds, roller), label)


def damage(odds: Forecast, target: int) -> str:
    """The Body that a hit may take. Empty if none can."""
    amounts = odds.amount(Event.DAMAGE, target)
    return span(amounts[amounts > 0]) if amounts.any() else ""


def unanswered(position: Position, odds: Forecast) -> str:
    """The reactions of others that some figures leave out."""
    names = [position.names[each] for each in odds.asked(Verb.DECLINE) if each != position.decider]
    return ", if nobody reacts" if len(names) > 1 else "".join(f", if {name} does not react" for name in names)


def price(position: Position) -> str:
    momentum = position.fighters[position.decider]["momentum"]
    return "for the last Momentum" if momentum == 1 else f"for 1 of {momentum} Momentum"


def after_action(position: Position, move: int) -> Position:
    """With the Momentum given back, so that the turn does not end."""
    fork = position.fork()
    fork.fighters[position.decider]["momentum"] += 1
    return fork.after(move)


def gap(position: Position, me: int, place: tuple[int, int]) -> int:
    return distance(square_at(*position.fighters[me]["at"].item()), square_at(*place))


def nearest(position: Position, me: int) -> list[int]:
    return sorted(position.enemies_of(me), key=lambda enemy: gap(position, me, position.fighters[enemy]["at"].item()))


def fresh_moves(position: Position, me: int) -> list[int]:
    """What a fighter could do from here, on a fresh turn and free of any hold."""
    turn = position.with_turn_of(me)
    turn.fighters[me]["momentum"], turn.fighters[me]["conditions"] = 1, 0
    return turn.moves()


def within_reach(position: Position, me: int) -> list[int]:
    moves = fresh_moves(position, me)
    return [enemy for enemy in nearest(position, me) if move_of(Verb.ATTACK, enemy) in moves]


def likely_targets(position: Position) -> list[int]:
    """The decider's enemies: those within reach and then the rest, the nearest first."""
    reached = within_reach(position, position.decider)
    return sorted(nearest(position, position.decider), key=lambda enemy: enemy not in reached)
