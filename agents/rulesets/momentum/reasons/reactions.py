"""Reasons for each reaction, and for letting it pass."""

from collections.abc import Iterator

from sparring.agents.advice.forecast import Forecast, answer, forecast
from sparring.agents.advice.phrases import Figure, joined, listed, shift, span
from sparring.agents.advice.position import Position
from sparring.agents.rulesets.momentum.reasons.attacks import ON_A_HIT, spell_effects, stun_of, tag_name
from sparring.agents.rulesets.momentum.reasons.queries import (
    SUCCESSES,
    damage,
    follow,
    price,
    succeeded,
    success_chance,
)
from sparring.envs.core.fight import MOVE_STRIDE, move_of
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.rolls import BOTCH, SUCCESS, TRIUMPH
from sparring.envs.momentum.state import Defence, Kind, Stage, Tag
from sparring.envs.momentum.verbs import Verb

_DEFENCES: dict[int, tuple[str, str, str]] = {  # The words for a success, a Triumph and a Botch.
    Verb.BLOCK: ("to Block", "to take all {}'s Momentum", "to damage the shield"),
    Verb.DODGE: ("to Dodge", "to regain the Momentum", "to fall Prone"),
    Verb.PARRY: ("to Parry", "to strike back if in reach", "to damage the weapon"),
}


def reaction(position: Position, move: int) -> Iterator[str]:
    me, verb, stage = position.decider, move // MOVE_STRIDE, position.fields["attack"]["stage"]
    odds, declined = follow(position, move), follow(position, move_of(Verb.DECLINE, me))
    if stage == Stage.INTERFERE:
        yield from _interfere(position, odds, declined)
    elif stage == Stage.ASSIST:
        yield _assist(position, odds, declined)
    elif verb == Verb.DECLINE:
        yield f"takes {_blow(position, declined)}"
    else:
        yield _mitigate(me, odds, declined) if verb == Verb.MITIGATE else _defend(position, verb)
        yield f"if it fails, {_blow(position, declined)}"
    if stage != Stage.MITIGATE:
        yield f"keeps {position.fighters[me]['momentum']} Momentum" if verb == Verb.DECLINE else price(position)


def _blow(position: Position, declined: Forecast) -> str:
    """What the pending hit does if nothing answers it."""
    me, stuns = position.decider, declined.values(Event.STUNNED)
    harm = f"a Stun of {stun_of(position)} Momentum" if stuns else f"{damage(declined, me)} Body"
    if declined.was_offered(me, Verb.MITIGATE):
        harm += " before Mitigate"
    if declined.values(Event.OUT, me):
        return f"{harm}, enough to put {position.names[me]} out"
    tags = Tag(int(position.fields["attack"]["tags"])) & ~Tag.STUN
    effects = joined(tag_name(each) for each in tags if each in ON_A_HIT)
    return f"{harm}, with {effects}" if effects else harm


def _defend(position: Position, verb: int) -> str:
    me, attacker = position.decider, position.names[position.fields["attack"]["attacker"]]
    # It stops at the first roll, since a Parry's attack back is the same fighter's second.
    odds = forecast(position, move_of(verb, me), [answer(Verb.DECLINE)], [Event.ROLL], [Event.ROLL])
    successes, (success, triumph, botch) = odds.amount(Event.ROLL, me, SUCCESSES), _DEFENCES[verb]
    alone = " unassisted" if odds.asked(Verb.ASSIST) else ""
    figures = [odds.chance(successes >= SUCCESS, success + alone)]
    figures += [odds.chance(successes == TRIUMPH, triumph.format(attacker)), odds.chance(successes == BOTCH, botch)]
    return listed(figures)


def _mitigate(me: int, odds: Forecast, declined: Forecast) -> str:
    whole, held = odds.when(Event.SOAKED), succeeded(odds, me)
    figures = [odds.chance(whole, "to soak it all"), odds.chance(odds.when(Event.GEAR_DAMAGED), "to damage the armor")]
    if declined.values(Event.OUT, me):
        figures.insert(0, odds.chance(~odds.when(Event.OUT, me), "to stay in the fight"))
    elif (lessened := odds.amount(Event.DAMAGE, me)[held & ~whole]).any():
        figures.insert(0, odds.chance(held, f"to take at most {span(lessened)} Body"))
    return listed(figures)


def _chance_change(subject: str, alone: Figure, helped: Figure, others: list[int]) -> str:
    """A chance that a reaction would change, and that `others` could still change if it were declined."""
    change = shift(subject, alone, helped) or f"{subject} stays at {alone.shown}"
    return f"{change}, if nobody else steps in" if others and alone.reads_as(helped) else change


def _assist(position: Position, odds: Forecast, declined: Forecast) -> str:
    pending = position.fields["attack"]
    ally, defence = int(pending["target"]), Defence(pending["defence"]).name.title()
    alone, helped = (each.chance(each.when(Event.AVOIDED, ally)) for each in (declined, odds))
    return _chance_change(f"{position.names[ally]}'s {defence}", alone, helped, odds.asked(Verb.ASSIST))


def _interfere(position: Position, odds: Forecast, declined: Forecast) -> Iterator[str]:
    pending, names = position.fields["attack"], position.names
    attacker, target, kind = int(pending["attacker"]), int(pending["target"]), pending["kind"]
    aim = "Flourish" if kind == Kind.FLOURISH else "cast" if kind == Kind.SPELL else f"hit {names[target]}"
    free, hindered = success_chance(declined, attacker), success_chance(odds, attacker)
    yield _chance_change(f"{names[attacker]}'s chance to {aim}", free, hindered, odds.asked(Verb.INTERFERE))
    if kind == Kind.SPELL:
        yield spell_effects(position, declined, attacker)
    elif kind == Kind.ATTACK and (body := damage(declined, target)):
        fatal = f", and can put {names[target]} out" if declined.values(Event.OUT) else ""
        yield f"an unanswered hit takes {body} Body{fatal}"
