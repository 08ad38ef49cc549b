"""Reasons for the actions that neither attack nor move."""

from collections.abc import Iterator

from sparring.agents.advice.forecast import forecast
from sparring.agents.advice.phrases import compared, counted, joined, listed, prefixed, roll_call, shift
from sparring.agents.advice.position import Explainer, Position
from sparring.agents.rulesets.exalted.reasons.attack_forecast import END_OF_TURN
from sparring.agents.rulesets.exalted.reasons.queries import (
    attack_changes,
    charm_terms,
    defense_change,
    nearest,
    price,
    rolled,
    threat_change,
    to_hit,
    withering,
    within_reach,
)
from sparring.envs.core.fight import MOVE_STRIDE, amount_and_verb, move_of, verb_of
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.pools import STUNT_DICE
from sparring.envs.exalted.state import Stage
from sparring.envs.exalted.verbs import CHARM_OF, WEAPONS, Verb

_DECLINES = {
    Stage.DELAYED: "waits on, and may still clash",
    Stage.FOLLOW_UP: "makes no further attack",
    Stage.COUNTER: "makes no counterattack",
    Stage.AFTER: "spends nothing on what has come of the attack",
}


def charm(position: Position, move: int) -> Iterator[str]:
    me, after, number = position.decider, position.after(move), int(CHARM_OF[verb_of(move)])
    was, now = position.fighters[me], after.fighters[me]
    yield position.encounter.item_name(me, "effects", number)
    if now["damage"] < was["damage"]:
        yield f"that heals {counted(was['damage'] - now['damage'], 'health level')}"
    if position.fields["stage"] == Stage.TURN == after.fields["stage"]:
        if now["initiative"] > was["initiative"]:
            yield shift("Initiative", int(was["initiative"]), int(now["initiative"]))
        yield from attack_changes(position, after)
        for field, words in (
            ("charm_attack", "the turn's action must be an attack"),
            ("actions_used", "takes the action"),
        ):
            if after.fields["turn"][field] > position.fields["turn"][field]:
                yield words
    yield charm_terms(position, move)


def stunt(_: Position, move: int) -> Iterator[str]:
    level = amount_and_verb(move)[0]
    yield (joined([f"+{STUNT_DICE} dice", ("", "1 success", "2 successes")[level - 1]]) + " on the next roll")
    yield f"or +{level} Defense"


def _draw(position: Position, move: int) -> Iterator[str]:
    me, after = position.decider, position.after(move, forced=WEAPONS)
    weapons = position.encounter.item_names(me, "weapon")
    if after.fields["stage"] == Stage.DRAW:
        choices = [weapons[choice // MOVE_STRIDE - Verb.WEAPON_1] for choice in after.moves()]
        yield f"readies the {joined(choices, 'or')}, as chosen next"
        return
    yield f"readies the {weapons[forecast(position, move, (), END_OF_TURN, ()).values(Event.WEAPON_READY, me)[0]]}"
    yield from attack_changes(position, after)
    yield defense_change(position, after, me)


def _aim(position: Position, move: int) -> Iterator[str]:
    me, target, after = position.decider, move % MOVE_STRIDE, position.after(move)
    name = position.names[target]
    if target not in within_reach(after, me):
        yield f"aims at {name}, who could not be attacked as things stand"
    elif target not in within_reach(position, me):
        yield f"permits an attack on {name} next turn: {to_hit(after, me, target)}, if withering"
    else:
        was, now = to_hit(position, me, target), to_hit(after, me, target)
        yield f"next turn's withering attack on {name} has {compared([was], [now]) or f'{now}, no more than now'}"
    yield "takes the whole turn"


def _flurry(position: Position, move: int) -> Iterator[str]:
    me, after = position.decider, position.after(move)
    yield "allows two different actions, each with fewer dice"
    moves = after.moves()
    for enemy in [each for each in nearest(position, me) if move_of(Verb.WITHERING, each) in moves][:1]:
        subject = f"the chance to hit {position.names[enemy]}"
        yield shift(subject, withering(position, enemy)[0], withering(after, enemy)[0])
    yield defense_change(position, after, me)


def _full_defense(position: Position, move: int) -> Iterator[str]:
    me, after = position.decider, position.after(move)
    yield defense_change(position, after, me) or "Defense stays at 0"
    yield threat_change(position, after, me)
    yield price(position, rolled(position, move))


def _defend_other(position: Position, move: int) -> Iterator[str]:
    ward = move % MOVE_STRIDE
    yield f"an attack on {position.names[ward]} must first beat {position.names[position.decider]}'s Parry"
    yield threat_change(position, position.after(move), ward)


def _task(position: Position, move: int) -> Iterator[str]:
    me, odds = position.decider, rolled(position, move)
    here = (each for each in position.fields["tasks"] if each["at"] == position.fighters[me]["at"])
    task = next(each for each in here if each["side"] == position.side_of(me) and each["progress"] < each["needed"])
    end, words = (Event.VICTORY, "to finish and win") if task["wins"] else (Event.TASK_DONE, "to finish")
    yield listed([odds.chance(odds.when(Event.TASK_PROGRESS), "to make progress"), odds.chance(odds.when(end), words)])
    yield f"the task stands at {task['progress']} of {task['needed']}"
    yield defense_change(position, position.after(move), me)


def _delay(position: Position, move: int) -> Iterator[str]:
    yield "acts after any later turn of the round, and may clash an attack until then"
    yield price(position, rolled(position, move))


def _act(position: Position, _: int) -> Iterator[str]:
    me = position.decider
    reached = [position.names[each] for each in within_reach(position, me)]
    yield f"takes the turn now, with {roll_call(reached) or 'no enemy'} within reach"


def _decline(position: Position, _: int) -> Iterator[str]:
    yield _DECLINES[position.fields["stage"]]


def _restrain(position: Position, move: int) -> Iterator[str]:
    was, now = (each.fighters[position.decider] for each in (position, position.after(move)))
    yield f"{position.names[was['holding']]} loses the next turn"
    yield f"for {was['control'] - now['control']} of {counted(was['control'], 'round')} of control"


def _release(position: Position, move: int) -> Iterator[str]:
    me = position.fighters[position.decider]
    yield f"frees {position.names[me['holding']]}, with {counted(me['control'], 'round')} of control unused"
    yield defense_change(position, position.after(move), position.decider)


def _end_turn(position: Position, move: int) -> Iterator[str]:
    odds, turn = forecast(position, move, (), (Event.ROUND, Event.TURN), ()), position.fields["turn"]
    if odds.values(Event.IDLE):
        yield "takes no action this turn"
    else:
        yield "does nothing more" if turn["moved"] else "stays in this zone"
    if position.fighters[position.decider]["aims"] and odds.values(Event.IDLE):
        yield "the Aim lapses"
    yield prefixed("lets the Distract's opening pass,", price(position, odds))
    if odds.values(Event.DRAW):
        yield "the last round ends, in a draw"


BY_VERB: dict[int, Explainer] = {
    Verb.END_TURN: _end_turn,
    Verb.DECLINE: _decline,
    Verb.RESTRAIN: _restrain,
    Verb.RELEASE: _release,
    Verb.AIM: _aim,
    Verb.FLURRY: _flurry,
    Verb.DEFEND_OTHER: _defend_other,
    Verb.DRAW: _draw,
    Verb.FULL_DEFENSE: _full_defense,
    Verb.TASK: _task,
    Verb.DELAY: _delay,
    Verb.ACT: _act,
}
