"""Momentum: reasons for what prepares, moves or is used. What is rolled is in `momentum_rolls`."""

from collections.abc import Iterator

from sparring.agents.reasons import momentum_rolls as rolls
from sparring.agents.reasons.forecast import Forecast
from sparring.agents.reasons.momentum_rolls import defences, follow, price, succeeded, tag_name, unanswered
from sparring.agents.reasons.phrases import Figure, counted, joined, prefixed, roll_call, shift, span
from sparring.agents.reasons.position import Position
from sparring.envs.core.fight import FREE_MOVE, MOVE_STRIDE, Asking, move_of
from sparring.envs.core.legality import among
from sparring.envs.momentum.grid import distance, square_at
from sparring.envs.momentum.harm import POISON_DAMAGE
from sparring.envs.momentum.state import MAX_OBJECTS, MAX_WEAPONS, Condition, Tag
from sparring.envs.momentum.verbs import ATTACKS, MOVES, TAGS, Verb
from sparring.envs.momentum.words import Event

_ON_A_HIT = {
    Tag.DISARM: "to disarm {}",
    Tag.BIND_ACTIONS: "to stop {} attacking and casting until freed",
    Tag.BIND_REACTIONS: "to stop {}'s paid reactions until freed",
    Tag.DISTRACT: "to undo {}'s tags, Focus and spell",
    Tag.ENTANGLE: "to stop {} moving and dodging until freed",
    Tag.POISON: f"to poison {{}} for {POISON_DAMAGE} Body a turn",
    Tag.SHOVE: "to push {} a square back",
    Tag.STUN: "to take {}'s Momentum in place of Body",
    Tag.THROW: "to lay {} Prone",
}


def explain(position: Position, move: int) -> Iterator[str]:
    verb = move // MOVE_STRIDE
    if position.fields["asking"] == Asking.REACTION:
        return rolls.reaction(position, move)
    if move >= FREE_MOVE or among(MOVES, verb):
        return _move(position, move)
    if among(ATTACKS, verb):
        return rolls.attack(position, move)
    if among(TAGS, verb):
        return _tag(position, move)
    if Verb.CAST_1 <= verb <= Verb.CAST_4:
        return rolls.spell(position, move)
    others = {Verb.END_TURN: _end_turn, Verb.FLOURISH: rolls.flourish, Verb.FOCUS: _focus}
    return others.get(Verb(verb), _use)(position, move)


def _after(position: Position, move: int) -> Position:
    """With the Momentum given back, so that the turn does not end."""
    fork = position.fork()
    fork.fighters[position.decider]["momentum"] += 1
    return fork.after(move)


def _gap(position: Position, me: int, place: tuple[int, int]) -> int:
    return distance(square_at(*position.fighters[me]["at"].item()), square_at(*place))


def _nearest(position: Position, me: int) -> list[int]:
    return sorted(position.enemies_of(me), key=lambda enemy: _gap(position, me, position.fighters[enemy]["at"].item()))


def _fresh_moves(position: Position, me: int) -> list[int]:
    """What a fighter could do from here, on a fresh turn and free of any hold."""
    turn = position.with_turn_of(me)
    turn.fighters[me]["momentum"], turn.fighters[me]["conditions"] = 1, 0
    return turn.moves()


def _within_reach(position: Position, me: int) -> list[int]:
    moves = _fresh_moves(position, me)
    return [enemy for enemy in _nearest(position, me) if move_of(Verb.ATTACK, enemy) in moves]


def _likely_targets(position: Position) -> list[int]:
    """The enemies within reach and then the rest, the nearest first."""
    reached = _within_reach(position, position.decider)
    return sorted(_nearest(position, position.decider), key=lambda enemy: enemy not in reached)


def _reach(before: Position, after: Position) -> Iterator[str]:
    was, now = (_within_reach(each, before.decider) for each in (before, after))
    gained, lost = ([before.names[each] for each in a if each not in b] for a, b in ((now, was), (was, now)))
    yield (gained and f"brings {roll_call(gained)} within reach") or ""
    yield (lost and f"leaves {roll_call(lost)} out of reach") or ""


def _success(position: Position, move: int) -> Figure:
    odds = follow(position, move)
    return odds.chance(succeeded(odds, position.decider))


def _aim(before: Position, after: Position) -> str:
    """How the chance of the next attack changes."""
    target = _likely_targets(before)[0]
    was, now = (_success(each, move_of(Verb.ATTACK, target)) for each in (before, after))
    subject = f"the chance to hit {before.names[target]}"
    return shift(subject, was, now) or f"{subject} stays at {now.shown}"


def _move(position: Position, move: int) -> Iterator[str]:
    me, verb, after, names = position.decider, move // MOVE_STRIDE, _after(position, move), position.names
    if Verb.TOWARD_1 <= verb <= Verb.AWAY_4:
        number = (verb - Verb.TOWARD_1) % MAX_OBJECTS
        place, name = after.fields["objects"][number]["at"], f"the {position.encounter.item_name(me, 'object', number)}"
    else:
        other = move % MOVE_STRIDE if Verb.TOWARD <= verb <= Verb.AWAY else _nearest(after, me)[0]
        place, name = after.fighters[other]["at"], names[other]
    gap = _gap(after, me, place.item())
    yield f"ends {'at' if gap == 0 else 'beside' if gap == 1 else counted(gap, 'square') + ' from'} {name}"
    yield from _reach(position, after)
    new = {code // MOVE_STRIDE for code in _fresh_moves(after, me)} - {
        code // MOVE_STRIDE for code in _fresh_moves(position, me)
    }
    yield "the weapon can be picked up there" * bool(new & {*range(Verb.WIELD_1, Verb.WIELD_1 + MAX_WEAPONS)})
    enemies = _nearest(after, me)
    was, now = (
        [each for each in enemies if move_of(Verb.ATTACK, me) in _fresh_moves(at, each)] for at in (position, after)
    )
    near, far = (roll_call([names[each] for each in a if each not in b]) for a, b in ((now, was), (was, now)))
    yield near and f"{near} can strike there"
    yield far and f"{far} must then move to strike"


def _focus(position: Position, move: int) -> Iterator[str]:
    me, after = position.fighters[position.decider], _after(position, move)
    yield _aim(position, after)
    spells = [number for number in range(me["spell_count"]) if me["spells"][number]["spirit"] <= me["spirit"]]
    for number in [me["casting"] - 1] if me["casting"] else spells[:1]:
        target = position.decider if me["spells"][number]["healing"] else _nearest(position, position.decider)[0]
        was, now = (_success(each, move_of(Verb.CAST_1 + number, target)) for each in (position, after))
        yield shift(f"the chance to cast {position.encounter.item_name(position.decider, 'spell', number)}", was, now)
    yield price(position)


def _tag(position: Position, move: int) -> Iterator[str]:
    number, after = move // MOVE_STRIDE - Verb.CRUSH, _after(position, move)
    carriers = [Verb.ATTACK, *[Verb.BASH] * bool(position.fighters[position.decider]["shield"])]
    attacks = (move_of(verb, target) for target in _likely_targets(position) for verb in carriers)
    for attack in attacks:
        odds = follow(after, attack)
        if odds.when(Event.TAG_SPENT, first=number).any():
            yield f"{tag_name(number)}: {_tag_effect(position, after, attack, Tag(1 << number), odds)}"
            yield "it needs an attack with the shield" * (attack // MOVE_STRIDE == Verb.BASH)
            break
    else:
        yield f"{tag_name(number)} fits no attack on these enemies"
    yield price(position)


def _tag_effect(before: Position, after: Position, attack: int, tag: Tag, odds: Forecast) -> str:
    target = attack % MOVE_STRIDE
    name, foe = before.names[target], before.fighters[target]
    if tag in _ON_A_HIT:
        hit = succeeded(odds, before.decider)
        felt = hit & ~odds.when(Event.OUT, target)
        if hit.any() and not felt.any():
            return f"an unanswered hit would put {name} out anyway"
        if tag == Tag.DISARM and not foe["wielding"]:
            return f"{name} holds no weapon now"
        if tag == Tag.DISTRACT and not (foe["tags"] or foe["focused"] or foe["casting"]):
            return f"{name} has nothing prepared to lose now"
        felt = odds.when(Event.SHOVED) if tag == Tag.SHOVE else felt
        return f"the next attack has {odds.chance(felt, _ON_A_HIT[tag].format(name))}{unanswered(after, odds)}"
    was, now = defences(before, attack, target, follow(before, attack)), defences(after, attack, target, odds)
    changes = [
        shift(each, was[each], now[each]) if each in now else f"{each} ({was[each].shown}) is denied" for each in was
    ]
    return prefixed(f"{name}'s", joined(changes)) or f"it weakens no defence that {name} can make now"


def _use(position: Position, move: int) -> Iterator[str]:
    me, verb, odds = position.decider, move // MOVE_STRIDE, follow(position, move)
    fighter, item = position.fighters[me], position.encounter.item_name
    if built := odds.values(Event.BUILD):
        yield f"{item(me, 'spell', built[0])} has {built[1]} of the {built[2]} Momentum that it takes"
        if fighter["casting"] not in (0, built[0] + 1):
            yield f"loses the {fighter['progress']} put into {item(me, 'spell', fighter['casting'] - 1)}"
    elif healed := odds.values(Event.HEALED):
        yield f"regains {healed[0]} Body, to {healed[1]} of {fighter['body']}"
    elif goal := odds.values(Event.GOAL):
        yield "wins the fight" if odds.values(Event.VICTORY) else f"use {goal[1]} of the {goal[2]} that win the fight"
    elif door := odds.values(Event.DOOR):
        yield f"{'opens' if door[0] else 'shuts'} the {item(me, 'object', door[1])}"
        yield from _reach(position, _after(position, move))
    elif verb == Verb.STAND:
        yield f"ends Prone: {_aim(position, _after(position, move))}"
    elif verb == Verb.UNBIND:
        freed = {"attack, cast and Flourish": Condition.ACTIONS_BOUND, "pay for reactions": Condition.REACTIONS_BOUND}
        yield f"can {', and '.join(words for words, bind in freed.items() if fighter['conditions'] & bind)} again"
    elif verb == Verb.UNTANGLE:
        yield (
            "can Dodge again, and Move once standing"
            if fighter["conditions"] & Condition.PRONE
            else "can Move and Dodge again"
        )
    elif verb == Verb.COAT:
        yield "allows the Poison tag" if fighter["poisoner"] else "is of no use without the skill for the Poison tag"
    else:
        yield from _wield(position, _after(position, move))
    yield price(position)


def _wield(before: Position, after: Position) -> Iterator[str]:
    target = _likely_targets(after)[0]
    was, now = (follow(each, move_of(Verb.ATTACK, target)).amount(Event.DAMAGE, target) for each in (before, after))
    if was.any() and now.any():
        old, new = span(was[was > 0]), span(now[now > 0])
        yield f"a hit on {before.names[target]} takes {new} Body, {'as now' if old == new else f'against {old} now'}"
    else:
        yield "changes the weapon in hand"
    yield from _reach(before, after)


def _end_turn(position: Position, move: int) -> Iterator[str]:
    me = position.fighters[position.decider]
    if follow(position, move).values(Event.ROUND):
        yield f"the round ends, so {me['momentum']} Momentum goes unused"
    elif me["conditions"] & Condition.REACTIONS_BOUND:
        yield f"keeps {me['momentum']} Momentum, but is Bound from reacting"
    else:
        yield f"keeps {me['momentum']} Momentum {'for reactions' if me['defends'] else 'to Interfere or Assist'}"
