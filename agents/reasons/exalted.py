"""Exalted: reasons for all but attacks, which are in `exalted_attacks`."""

from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

from sparring.agents.reasons.exalted_attacks import END_OF_TURN, Blow, Outlook, charm_terms, explain_attack
from sparring.agents.reasons.forecast import Forecast, forecast
from sparring.agents.reasons.phrases import Figure, compared, counted, joined, listed, prefixed, roll_call, shift
from sparring.agents.reasons.position import Position
from sparring.envs.core.fight import FREE_MOVE, MOVE_STRIDE, move_of
from sparring.envs.core.legality import among
from sparring.envs.core.records import NOBODY
from sparring.envs.exalted.field import band
from sparring.envs.exalted.state import MAX_WEAPONS, Band, CharmType, Cover, Kind, Stage
from sparring.envs.exalted.verbs import ATTACKS, CHARMS, KNOCKS, MOVES, SAVAGES, WEAPONS, Verb
from sparring.envs.exalted.words import Event

_EFFECTS = {
    "attack_dice": "+{} attack dice",
    "attack_successes": "+{} to attack successes",
    "double_nines": "double 9s",
    "raw_damage": "+{} raw damage",
    "decisive_damage": "+{} decisive dice",
    "ignore_soak": "ignores {} soak",
    "defense": "+{} Defense",
    "soak": "+{} soak",
    "hardness": "+{} Hardness",
    "ignore_onslaught": "ignores onslaught",
    "waive_aim": "waives the Aim",
    "counterattack": "allows counterattacks",
}


def explain(position: Position, move: int) -> Iterator[str]:
    verb, stage = move // MOVE_STRIDE, position.fields["stage"]
    if move >= FREE_MOVE or among(MOVES, verb):
        return _move(position, move)
    if among(KNOCKS, verb):
        return _knock(position, move)
    if stage >= Stage.WEAPON or among(ATTACKS, verb) or among(SAVAGES, verb):
        return explain_attack(position, move)
    if among(CHARMS, verb):
        return _charm(position, move)
    return (_draw if among(WEAPONS, verb) else _ACTIONS[Verb(verb)])(position, move)


def _turn_of(position: Position, me: int) -> Position:
    turn = position.with_turn_of(me)
    turn.fields["stage"] = Stage.TURN
    return turn


def _range(position: Position, first: int, second: int) -> Band:
    places: list[Any] = [position.fighters[each]["at"].item() for each in (first, second)]
    here, there = (SimpleNamespace(x=x, y=y) for x, y in places)
    return Band(band(here, there))  # type: ignore[arg-type]


def _nearest(position: Position, me: int) -> list[int]:
    return sorted(position.enemies_of(me), key=lambda enemy: _range(position, me, enemy))


def _within_reach(position: Position, me: int) -> list[int]:
    """Whom a fighter could attack on a fresh turn, the nearest first."""
    moves = _turn_of(position, me).moves()
    return [enemy for enemy in _nearest(position, me) if move_of(Verb.WITHERING, enemy) in moves]


def _withering(turn: Position, target: int, harm: bool = False) -> list[Figure]:
    blow = Blow(turn.decider, target, Kind.WITHERING)
    return Outlook(turn, move_of(Verb.WITHERING, target), [blow], harm).figures()


def _to_hit(position: Position, attacker: int, target: int) -> Figure:
    return _withering(_turn_of(position, attacker), target)[0]


def _exposure(before: Position, after: Position, me: int) -> str:
    """How a fighter's Defense changes, and with it the chance of the nearest enemy who could attack."""
    defense = shift("Defense", before.view(me)["defense"], after.view(me)["defense"])
    return ", so ".join(filter(None, [defense, _threat(before, after, me)])) if defense else ""


def _threat(before: Position, after: Position, me: int) -> str:
    for enemy in _nearest(before, me):
        if me in _within_reach(before, enemy):
            subject = f"{before.names[enemy]}'s chance to hit{f' {before.names[me]}' * (me != before.decider)}"
            return shift(subject, _to_hit(before, enemy, me), _to_hit(after, enemy, me))
    return ""


def _reach(before: Position, after: Position, me: int) -> Iterator[str]:
    was, now = _within_reach(before, me), _within_reach(after, me)
    gained, lost = ([before.names[each] for each in a if each not in b] for a, b in ((now, was), (was, now)))
    yield (gained and f"brings {roll_call(gained)} within reach") or ""
    yield (lost and f"leaves {roll_call(lost)} out of reach") or ""


def _rolled(position: Position, move: int) -> Forecast:
    """An action that is settled by its rolls, before any lot is drawn."""
    return forecast(position, move, (), END_OF_TURN, (Event.ROLL, Event.COIN))


def _price(position: Position, odds: Forecast) -> str:
    me = position.decider
    paid, crash = odds.values(Event.PAYMENT, me), odds.values(Event.SELF_CRASH, me)
    return (paid and f"for {paid[0]} Initiative{f', which crashes {position.names[me]}' * bool(crash)}") or ""


def _move(position: Position, move: int) -> Iterator[str]:
    me, after, names = position.decider, position.after(move), position.names
    named = move // MOVE_STRIDE in (Verb.MOVE_TOWARD, Verb.MOVE_AWAY)
    other = move % MOVE_STRIDE if named else _nearest(after, me)[0]
    if after.fighters[me]["wading"]:
        yield "the ground is difficult, and takes a second Move to enter"
    else:
        yield f"ends at {_range(after, me, other).name.lower()} range from {names[other]}"
    yield from _reach(position, after, me)
    for enemy in position.enemies_of(me):
        was, now = position.fighters[enemy], after.fighters[enemy]
        if was["at"] != now["at"] and was["held_by"] != me:
            yield f"{names[enemy]} {'follows' if was['rushing'] == me else 'backs away'}"
        if was["aiming_at"] == me and now["aiming_at"] == NOBODY:
            yield f"spoils {names[enemy]}'s Aim"
    yield _ground(position, after)
    yield "gives up cover" * bool(position.fighters[me]["cover"])


def _ground(before: Position, after: Position) -> str:
    """What the mover could do in the new zone, and not in the old."""
    me, chances = before.decider, {Verb.TAKE_COVER: "cover", Verb.TASK: "the task", Verb.DRAW: "the dropped weapon"}
    was, now = (_turn_of(each, me).moves() for each in (before, after))
    return prefixed("reaches", joined(words for verb, words in chances.items() if move_of(verb, me) in {*now} - {*was}))


def _knock(position: Position, move: int) -> Iterator[str]:
    me, victim, after = position.decider, int(position.fields["attack"]["smashed"]), position.after(move)
    name = position.names[victim]
    if move // MOVE_STRIDE == Verb.KNOCK_BACK:
        yield f"drives {name} to {_range(after, me, victim).name.lower()} range"
        yield f"{name} must move to attack {position.names[me]}" * (me not in _within_reach(after, victim))
    elif position.fighters[victim]["prone"]:
        yield f"{name} is prone already"
    else:
        yield f"{name} must spend a turn to rise"
        yield shift(f"{name}'s Defense", position.view(victim)["defense"], after.view(victim)["defense"])
        if me in _within_reach(position, victim):
            yield shift(f"{name}'s chance to hit", _to_hit(position, victim, me), _to_hit(after, victim, me))


def _charm(position: Position, move: int) -> Iterator[str]:
    me, verb, after = position.decider, move // MOVE_STRIDE, position.after(move)
    charm, was, now = position.fighters[me]["charms"][verb - Verb.CHARM_1], position.fighters[me], after.fighters[me]
    yield joined(words.format(charm["effects"][name]) for name, words in _EFFECTS.items() if charm["effects"][name])
    yield f"heals {counted(was['damage'] - now['damage'], 'health level')}" * bool(was["damage"] > now["damage"])
    yield shift("Initiative", int(was["initiative"]), int(now["initiative"])) * bool(charm["gain_initiative"])
    yield from _reach(position, after, me)
    for enemy in _within_reach(position, me)[:1]:
        old, new = (_withering(_turn_of(each, me), enemy, harm=True) for each in (position, after))
        yield prefixed(f"a withering attack on {position.names[enemy]} then has", compared(old, new))
    yield "the turn's action must be that attack" * bool(after.fields["turn"]["charm_attack"])
    spent = charm["type"] == CharmType.SIMPLE and not after.fields["turn"]["charm_attack"]
    yield charm_terms(position, verb) + ", as the turn's action" * bool(spent)


def _draw(position: Position, move: int) -> Iterator[str]:
    me, after = position.decider, position.after(move, forced=WEAPONS)
    if after.fields["stage"] == Stage.DRAW:
        numbers = [number for number in range(MAX_WEAPONS) if move_of(Verb.WEAPON_1 + number, me) in after.moves()]
        yield f"readies {roll_call([position.encounter.item_name(me, 'weapon', each) for each in numbers], 'or')}, as chosen next"
        return
    number = forecast(position, move, (), END_OF_TURN, ()).values(Event.WEAPON_READY, me)[0]
    yield f"readies {position.encounter.item_name(me, 'weapon', number)}"
    yield from _reach(position, after, me)
    for enemy in [each for each in _within_reach(position, me) if each in _within_reach(after, me)][:1]:
        old, new = (_withering(_turn_of(each, me), enemy, harm=True) for each in (position, after))
        yield prefixed(f"a withering attack on {position.names[enemy]} then has", compared(old, new))
    yield shift("Defense", position.view(me)["defense"], after.view(me)["defense"])


def _aim(position: Position, move: int) -> Iterator[str]:
    me, target, after = position.decider, move % MOVE_STRIDE, position.after(move)
    name = position.names[target]
    if target not in _within_reach(after, me):
        yield f"readies a shot at {name}, who cannot be attacked as things stand"
    elif target not in _within_reach(position, me):
        yield f"permits a withering attack on {name} next turn, at {_to_hit(after, me, target)}"
    else:
        was, now = _to_hit(position, me, target), _to_hit(after, me, target)
        yield f"next turn's withering attack on {name} has {compared([was], [now]) or f'{now}, as it has now'}"
    yield "takes the whole turn"


def _flurry(position: Position, move: int) -> Iterator[str]:
    me, after = position.decider, position.after(move)
    yield "two different actions, each with fewer dice"
    for enemy in [each for each in _nearest(position, me) if move_of(Verb.WITHERING, each) in after.moves()][:1]:
        subject = f"the chance to hit {position.names[enemy]}"
        yield shift(subject, _withering(position, enemy)[0], _withering(after, enemy)[0])
    yield shift("Defense", position.view(me)["defense"], after.view(me)["defense"])


def _full_defense(position: Position, move: int) -> Iterator[str]:
    yield _exposure(position, position.after(move), position.decider) or "Defense is too low to rise above 0"
    yield _price(position, _rolled(position, move))


def _defend_other(position: Position, move: int) -> Iterator[str]:
    ward = move % MOVE_STRIDE
    yield f"an attack on {position.names[ward]} must first beat {position.names[position.decider]}'s Parry"
    yield _threat(position, position.after(move), ward)


def _task(position: Position, move: int) -> Iterator[str]:
    me, odds = position.decider, _rolled(position, move)
    task = next(each for each in position.fields["tasks"] if each["side"] == (me >= position.fields["split"]))
    passed = odds.when(Event.TASK_PROGRESS)
    yield listed([odds.chance(passed, "to make progress"), odds.chance(odds.when(Event.VICTORY), "to finish and win")])
    yield f"the task stands at {task['progress']} of {task['needed']}"
    yield shift("Defense", position.view(me)["defense"], position.after(move).view(me)["defense"])


def _attempt(event: Event, words: str) -> Callable[[Position, int], Iterator[str]]:
    """The reason for an action that is a roll for one result."""

    def explain_attempt(position: Position, move: int) -> Iterator[str]:
        me, odds = position.decider, _rolled(position, move)
        cover = Cover((odds.values(Event.COVER) or [Cover.NONE])[0]).name.lower().replace("none", "the")
        yield str(
            odds.chance(odds.when(event, me), words.format(target=position.names[move % MOVE_STRIDE], cover=cover))
        )
        yield _price(position, odds)

    return explain_attempt


def _withdraw(position: Position, move: int) -> Iterator[str]:
    odds = forecast(position, move, (), END_OF_TURN)
    tally = odds.mean(odds.amount(Event.WITHDRAWAL), f"of {odds.values(Event.WITHDRAWAL)[1]} on average")
    yield str(odds.chance(odds.when(Event.OUT, position.decider), "to escape the fight now"))
    yield f"steps away, and the withdrawal reaches {tally}"
    yield _price(position, odds)


def _delay(position: Position, move: int) -> Iterator[str]:
    yield "acts after any later turn of the round, and may clash an attack until then"
    yield _price(position, _rolled(position, move))


def _act(position: Position, _: int) -> Iterator[str]:
    me = position.decider
    yield f"takes the turn now, at Initiative {position.fighters[me]['initiative']}"
    reached = [position.names[each] for each in _within_reach(position, me)]
    yield f"{roll_call(reached) or 'no enemy'} {'are' if len(reached) > 1 else 'is'} within reach"


def _decline(position: Position, _: int) -> Iterator[str]:
    yield "makes no counterattack" if position.fields["stage"] == Stage.COUNTER else "waits on, and may still clash"


def _restrain(position: Position, move: int) -> Iterator[str]:
    me = position.decider
    was, now = position.fighters[me], position.after(move).fighters[me]
    yield f"{position.names[was['holding']]} loses the next turn"
    yield f"for {was['control'] - now['control']} of {counted(was['control'], 'round')} of control"


def _release(position: Position, move: int) -> Iterator[str]:
    me, after = position.decider, position.after(move)
    was = position.fighters[me]
    yield f"frees {position.names[was['holding']]}, with {counted(was['control'], 'round')} of control unused"
    yield shift("Defense", position.view(me)["defense"], after.view(me)["defense"])


def _end_turn(position: Position, move: int) -> Iterator[str]:
    me, odds = position.fighters[position.decider], forecast(position, move, (), (Event.ROUND, Event.TURN), ())
    idle, turn = odds.values(Event.IDLE), position.fields["turn"]
    yield "takes no action this turn" if idle else "does nothing more" if turn["moved"] else "stays in this zone"
    yield "the Aim lapses" * bool(me["aims"] and idle)
    yield prefixed("the Distract's opening passes,", _price(position, odds))


_ACTIONS: dict[Verb, Callable[[Position, int], Iterator[str]]] = {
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
    Verb.HIDE: _attempt(Event.HIDDEN, "to hide"),
    Verb.TAKE_COVER: _attempt(Event.COVER, "to gain {cover} cover"),
    Verb.RISE: _attempt(Event.RISEN, "to stand up, with the whole turn"),
    Verb.RUSH: _attempt(Event.CONTEST_WON, "to outrun {target}, and so follow their next step for free"),
    Verb.DISENGAGE: _attempt(Event.CONTEST_WON, "to step out of close range, and to back off again if followed"),
    Verb.WITHDRAW: _withdraw,
}
