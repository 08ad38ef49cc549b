"""Reasons for the actions that roll no dice."""

from collections.abc import Iterator

from sparring.agents.advice.phrases import counted, reach_changes, roll_call, shift
from sparring.agents.advice.position import Position
from sparring.agents.rulesets.momentum.reasons.queries import (
    after_action,
    damage,
    follow,
    fresh_moves,
    gap,
    likely_targets,
    nearest,
    price,
    success_chance,
    within_reach,
)
from sparring.envs.core.fight import FREE_MOVE, MOVE_STRIDE, move_of
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.state import MAX_WEAPONS, Condition
from sparring.envs.momentum.verbs import NUMBER_OF, UNNUMBERED, Verb

_BINDS = {Condition.ACTIONS_BOUND: "attack, cast and Flourish", Condition.REACTIONS_BOUND: "pay for reactions"}


def step(position: Position, move: int) -> Iterator[str]:
    me, after, names = position.decider, after_action(position, move), position.names
    yield _whereabouts(after, me, move)
    yield from _reach(position, after)
    opened = set(fresh_moves(after, me)) - set(fresh_moves(position, me))
    if move_of(Verb.LEAVE, me) in opened:
        yield "reaches an exit"
    if any(move_of(Verb.WIELD_1 + number, me) in opened for number in range(MAX_WEAPONS)):
        yield "reaches the dropped weapon"
    was, now = _threats(position), _threats(after)
    if near := [names[each] for each in now if each not in was]:
        yield f"{roll_call(near)} can strike there"
    if far := [names[each] for each in was if each not in now]:
        yield f"{roll_call(far)} must then move to strike"


def _whereabouts(after: Position, me: int, move: int) -> str:
    """Where a Move ends: by its aim, or else by the nearest enemy."""
    verb, target = divmod(move, MOVE_STRIDE)
    others = [target] if verb in (Verb.TOWARD, Verb.REACH, Verb.AWAY) else nearest(after, me)
    if move < FREE_MOVE and (number := int(NUMBER_OF[verb])) != UNNUMBERED:
        place, name = after.fields["objects"][number]["at"], f"the {after.encounter.item_name(me, 'object', number)}"
    elif others:
        place, name = after.fighters[others[0]]["at"], after.names[others[0]]
    else:
        return f"ends at {list(after.fighters[me]['at'].item())}"
    squares = gap(after, me, place.item())
    return f"ends {('at', 'beside')[squares] if squares < 2 else f'{squares} squares from'} {name}"


def leave(position: Position, move: int) -> Iterator[str]:
    yield "leaves the fight for good, alive"
    if follow(position, move).values(Event.VICTORY):
        yield "that gives the enemy the win"


def focus(position: Position, move: int) -> Iterator[str]:
    me, after = position.decider, after_action(position, move)
    yield _chance_to_hit(position, after)
    caster = position.fighters[me]
    spells = caster["spells"][: caster["spell_count"]]
    affordable = [number for number, spell in enumerate(spells) if spell["spirit"] <= caster["spirit"]]
    for number in [int(caster["casting"]) - 1] if caster["casting"] else affordable[:1]:
        cast = move_of(Verb.CAST_1 + number, me if spells[number]["on_allies"] else [*nearest(position, me), me][0])
        was, now = (success_chance(follow(each, cast), me) for each in (position, after))
        yield shift(f"the chance to cast {position.encounter.item_name(me, 'spell', number)}", was, now)
    yield price(position)


def use(position: Position, move: int) -> Iterator[str]:
    """A Use, or work on a spell."""
    me, verb, odds = position.decider, move // MOVE_STRIDE, follow(position, move)
    fighter, item = position.fighters[me], position.encounter.item_name
    if built := odds.values(Event.BUILD):
        number, progress, cost, _ = built
        yield f"{item(me, 'spell', number)} then needs {counted(cost - progress, 'more action')}"
        if fighter["casting"] not in (0, number + 1):
            yield f"loses the work on {item(me, 'spell', fighter['casting'] - 1)}"
    elif healed := odds.values(Event.HEALED):
        yield f"regains {healed[0]} Body, to {healed[1]} of {fighter['body']}"
    elif goal := odds.values(Event.GOAL):
        yield "wins the fight" if odds.values(Event.VICTORY) else f"makes {goal[1]} of the {goal[2]} uses that win"
    elif door := odds.values(Event.DOOR):
        yield f"{'opens' if door[0] else 'shuts'} the {item(me, 'object', door[1])}"
        yield from _reach(position, after_action(position, move))
    elif verb == Verb.STAND:
        yield f"ends Prone, and {_chance_to_hit(position, after_action(position, move))}"
    elif verb == Verb.UNBIND:
        yield f"can {', and '.join(words for bind, words in _BINDS.items() if fighter['conditions'] & bind)} again"
    elif verb == Verb.UNTANGLE:
        yield "can Dodge again" if fighter["conditions"] & Condition.PRONE else "can Move and Dodge again"
    elif verb == Verb.COAT:
        yield "allows the Poison tag" if fighter["poisoner"] else "is of no use without the skill for the Poison tag"
    else:
        assert odds.values(Event.WIELD), "This Use needs a reason of its own."
        yield from _wield(position, after_action(position, move))
    yield price(position)


def end_turn(position: Position, move: int) -> Iterator[str]:
    me, odds = position.fighters[position.decider], follow(position, move)
    if odds.values(Event.DRAW):
        yield "the last round ends, in a draw"
    elif odds.values(Event.ROUND):
        yield f"the round ends, so {me['momentum']} Momentum goes unused"
    elif me["conditions"] & Condition.REACTIONS_BOUND:
        yield f"keeps {me['momentum']} Momentum, but is Bound from reacting"
    else:
        yield f"keeps {me['momentum']} Momentum {'for reactions' if me['defends'] else 'to Interfere or Assist'}"


def _reach(before: Position, after: Position) -> Iterator[str]:
    return reach_changes(before.names, *(within_reach(each, before.decider) for each in (before, after)))


def _threats(position: Position) -> list[int]:
    """The enemies who could attack the decider from where they stand."""
    blow = move_of(Verb.ATTACK, position.decider)
    return [enemy for enemy in nearest(position, position.decider) if blow in fresh_moves(position, enemy)]


def _chance_to_hit(before: Position, after: Position) -> str:
    if not likely_targets(before):
        return "no enemy has arrived to be attacked"
    target = likely_targets(before)[0]
    was, now = (success_chance(follow(each, move_of(Verb.ATTACK, target)), before.decider) for each in (before, after))
    subject = f"the chance to hit {before.names[target]}"
    return shift(subject, was, now) or f"{subject} stays at {now.shown}"


def _wield(before: Position, after: Position) -> Iterator[str]:
    change = "changes the weapon in hand"
    for target in likely_targets(after)[:1]:
        was, now = (damage(follow(each, move_of(Verb.ATTACK, target)), target) for each in (before, after))
        if was and now:
            before_it = "as now" if was == now else f"against {was} now"
            change = f"a hit on {before.names[target]} takes {now} Body, {before_it}"
    yield change
    yield from _reach(before, after)
