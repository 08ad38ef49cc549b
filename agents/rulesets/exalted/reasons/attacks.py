"""Reasons for an attack, and for each choice and reaction that it asks."""

from collections.abc import Iterator

from sparring.agents.advice.phrases import compared, counted, joined, listed, prefixed, roll_call, shift, span
from sparring.agents.advice.position import Position
from sparring.agents.rulesets.exalted.reasons.attack_forecast import AttackForecast, Blow
from sparring.agents.rulesets.exalted.reasons.queries import (
    charm_terms,
    defense_change,
    range_between,
    to_hit,
    within_reach,
)
from sparring.envs.core.action_mask import among
from sparring.envs.core.fight import MOVE_STRIDE, move_of, verb_of
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.state import Kind, Stage
from sparring.envs.exalted.verbs import BLOWS, CHARM_OF, CLASHES, EXCELLENCIES, KIND_OF, SAVAGES, SMASHING, Verb
from sparring.envs.jit.records import NOBODY


def attack(position: Position, move: int) -> Iterator[str]:
    me, (verb, target), names = position.decider, divmod(move, MOVE_STRIDE), position.names
    attack_odds = AttackForecast(position, move, *_blows(position, move))
    victim = attack_odds.blow.victim
    yield attack_odds.qualified(listed(attack_odds.figures()))
    yield from _remarks(attack_odds)
    if among(SMASHING, verb) and not position.fighters[victim]["group"]:
        yield f"a hit knocks {names[victim]} down or back"
    if verb in (Verb.THROW_WITHERING, Verb.THROW_DECISIVE):
        yield f"leaves {names[victim]} prone, and ends the hold"
    if verb == Verb.DECLINE:
        yield _kept(position)
    elif verb != Verb.BENEFIT:
        yield from _price(attack_odds)
    elif gained := attack_odds.odds.values(Event.GAIN, target):
        yield f"that lifts {names[target]} to Initiative {gained[1]}"
    if among(CLASHES, verb):
        yield f"uses up {names[me]}'s turn"


def spending(position: Position, move: int) -> Iterator[str]:
    """An Excellency, a Charm or Willpower, set against buying nothing."""
    me, verb, blows = position.decider, verb_of(move), _blows(position, move)
    spent, fighter = AttackForecast(position, move, *blows), position.fighters[me]
    if not position.brief:
        changes = compared(AttackForecast(position, move_of(Verb.DECLINE, me), *blows).figures(), spent.figures())
        yield spent.qualified(changes) if changes else "leaves this attack's odds as they are"
    if verb == Verb.WILLPOWER:
        if position.brief:
            yield "+1 Defense" if position.fields["stage"] == Stage.DEFEND else "+1 success"
        yield f"for 1 of {fighter['willpower_points']} Willpower"
    elif among(EXCELLENCIES, verb):
        amount, defending, motes, left = spent.odds.values(Event.EXCELLENCY, me)
        bought = "Defense" if defending else "die" if amount == 1 else "dice"
        yield f"+{amount} {bought} for {motes} of {counted(motes + left, 'mote')}"
    else:
        yield position.encounter.item_name(me, "effects", int(CHARM_OF[verb]))
        yield charm_terms(position, move)


def knock(position: Position, move: int) -> Iterator[str]:
    me, victim, after = position.decider, int(position.fields["attack"]["smashed"]), position.after(move)
    name = position.names[victim]
    if move // MOVE_STRIDE == Verb.KNOCK_BACK:
        yield f"drives {name} to {range_between(after, me, victim).name.lower()} range"
        if me not in within_reach(after, victim):
            yield f"{name} cannot attack {position.names[me]} from there"
    elif position.fighters[victim]["prone"]:
        yield f"{name} is prone already"
    else:
        yield f"{name} is prone until they spend an action to rise"
        yield defense_change(position, after, victim)
        if me in within_reach(position, victim):
            yield shift(f"{name}'s chance to hit", to_hit(position, victim, me), to_hit(after, victim, me))


def _blows(position: Position, move: int) -> tuple[Blow, Blow | None]:
    """The decider's own blow, or else the one that falls on them; and the other in a clash."""
    me, verb, target = position.decider, verb_of(move), move % MOVE_STRIDE
    pending = [
        Blow(int(each["attacker"]), int(each["target"]), Kind(each["kind"]), bool(each["savage"]))
        for each in (position.fields["attack"], position.fields["clash"])
        if each["attacker"] != NOBODY
    ]
    if among(SAVAGES, verb):
        return Blow(me, int(position.fighters[me]["holding"]), Kind(KIND_OF[verb]), sure=True), None
    if not pending:
        return Blow(me, target, Kind(KIND_OF[verb])), None
    first, last = pending[0], pending[-1]
    if among(CLASHES, verb):
        return Blow(me, first.attacker, Kind(KIND_OF[verb])), first
    if position.fields["stage"] == Stage.LATE:
        return (last if first.attacker == me else first)._replace(victim=me), None
    if len(pending) > 1:
        return (first, last) if first.attacker == me else (last, first)
    if verb == Verb.STRIKE:
        return first._replace(victim=target), None
    return first if first.attacker == me else first._replace(victim=me), None


def _remarks(attack_odds: AttackForecast) -> Iterator[str]:
    odds, names, (attacker, victim, *_) = attack_odds.odds, attack_odds.names, attack_odds.blow
    if stopped := odds.values(Event.HARDNESS, attacker):
        yield f"{names[victim]}'s Hardness of {stopped[0]} stops the damage"
    for guardian in set(odds.subjects(Event.GUARDED)) - {victim}:
        beaten = odds.chance(odds.when(Event.GUARD_BEATEN, attacker, guardian))
        choice = ", and may then fall on either" if odds.was_offered(attacker, Verb.STRIKE) else ""
        yield f"it must first beat {names[guardian]}'s Parry ({beaten.shown}){choice}"
    yield prefixed("it also falls on", roll_call([names[each] for each in attack_odds.bystanders]))
    if odds.values(Event.SHIFT, attacker):
        yield f"crashing {names[victim]} earns a Shift"
    if odds.was_offered(victim, BLOWS):
        yield f"{names[victim]} may counterattack"


def _price(attack_odds: AttackForecast) -> Iterator[str]:
    """What a blow takes from its maker's Initiative and Defense."""
    odds, me = attack_odds.odds, attack_odds.blow.attacker
    hit, miss = ("a win", "a loss") if attack_odds.clash else ("a hit", "a miss")
    landed, paid = attack_odds.landed(odds), odds.amount(Event.PAYMENT, me)
    if attack_odds.blow.kind == Kind.WITHERING:
        costs = [f"{span(paid)} Initiative" if paid.any() else ""]
    else:
        costs, reset = [], odds.values(Event.RESET, me)
        ends = [f"{hit} resets Initiative to {reset[0]}"] if reset else []
        for result, branches in ((hit, landed & (not reset)), (miss, ~landed)):
            if paid[branches].any():
                ends.append(f"{result} costs {span(paid[branches])}{'' if ends else ' Initiative'}")
        yield ", ".join(ends)
    yield prefixed("for", joined([*costs, "1 Defense" if odds.values(Event.TAG, me) else ""]))
    crashes, words = odds.when(Event.SELF_CRASH, me), f"the cost crashes {attack_odds.names[me]}"
    if crashes.any():
        yield words if crashes.all() else str(odds.chance(crashes, f"that {words}"))


def _kept(position: Position) -> str:
    if position.fields["stage"] == Stage.CLASH:
        return "keeps the turn"
    me = position.fighters[position.decider]
    stores = {counted(me["motes"], "mote"): me["motes"], f"{me['willpower_points']} Willpower": me["willpower_points"]}
    return prefixed("keeps", joined(words for words, amount in stores.items() if amount))
