"""Momentum: reasons for what is rolled: attacks, spells, Flourishes and the reactions to them."""

from collections.abc import Iterator

from sparring.agents.reasons.forecast import Branches, Forecast, answer, forecast
from sparring.agents.reasons.phrases import Figure, joined, listed, prefixed, roll_call, shift, span
from sparring.agents.reasons.position import Position
from sparring.envs.core.fight import MOVE_STRIDE, move_of
from sparring.envs.momentum.rolls import BOTCH, SUCCESS, TRIUMPH
from sparring.envs.momentum.state import Condition, Defence, Kind, Stage, Tag
from sparring.envs.momentum.verbs import Verb
from sparring.envs.momentum.words import Event

END_OF_TURN = (Event.ROUND, Event.TURN)
DEFENCES = {Verb.BLOCK: "Block", Verb.DODGE: "Dodge", Verb.PARRY: "Parry", Verb.MITIGATE: "Mitigate"}
_RESULTS = {  # Of a Triumph, and of a Botch.
    Verb.BLOCK: ("to take all {}'s Momentum", "to damage the shield"),
    Verb.DODGE: ("to regain the Momentum", "to fall Prone"),
    Verb.PARRY: ("of a Triumph, to strike back if in reach", "to damage the weapon"),
}
_CONDITIONS = {
    Condition.ACTIONS_BOUND: "Bound from acting",
    Condition.REACTIONS_BOUND: "Bound from reacting",
    Condition.FEINTED: "Inept at defence",
}
_SUCCESSES = 3
"""The position of that value in a roll's event."""


def follow(position: Position, move: int, *reactions: int) -> Forecast:
    """A move to its end, with every reaction declined but these."""
    return forecast(position, move, [*map(answer, reactions), answer(Verb.DECLINE)], END_OF_TURN)


def succeeded(odds: Forecast, roller: int) -> Branches:
    """Of a fighter who rolls once."""
    return odds.amount(Event.ROLL, roller, _SUCCESSES) >= SUCCESS


def defences(position: Position, move: int, target: int, odds: Forecast) -> dict[str, Figure]:
    """The chance of each defence that the target could make against a hit. `odds` follows the bare attack."""
    chances = {}
    for verb, name in DEFENCES.items():
        if odds.was_offered(target, verb):
            tried = follow(position, move, verb)
            rolled = tried.when(Event.ROLL, target)
            held = succeeded(tried, target) if verb == Verb.MITIGATE else tried.when(Event.AVOIDED, target)
            chances[name] = tried.chance(held, given=rolled)
    return chances


def tag_name(tag: int) -> str:
    """By the tag's number."""
    return str(Tag(1 << tag).name).partition("_")[0].title()


def unanswered(position: Position, odds: Forecast) -> str:
    """The reactions of others that the figures leave out."""
    asked = [each for each in range(len(position.names)) if odds.was_offered(each, Verb.DECLINE)]
    names = [position.names[each] for each in asked if each != position.decider]
    return ", if nobody reacts" if len(names) > 1 else "".join(f", if {name} does not react" for name in names)


def attack(position: Position, move: int) -> Iterator[str]:
    me, target, odds = position.decider, move % MOVE_STRIDE, follow(position, move)
    hit, name = succeeded(odds, me), position.names[target]
    stuns = odds.values(Event.STUNNED)
    harm = f"to Stun for {sum(stuns)} Momentum" if stuns else f"for {_damage(odds, target, hit)} Body"
    figures = [odds.chance(hit, f"to hit {harm}" if hit.any() and not stuns else harm if stuns else "to hit")]
    figures.append(odds.chance(odds.when(Event.OUT, target), f"to put {name} out"))
    yield listed(figures) + unanswered(position, odds)
    options = [f"{defence} ({chance.shown})" for defence, chance in defences(position, move, target, odds).items()]
    yield prefixed(
        f"{name} can", joined(options, "or" if len(options) > 1 and "Mitigate" not in options[-1] else "and")
    )
    for event, words in ((Event.TAG_SPENT, "carries"), (Event.TAG_LOST, "wastes")):
        yield prefixed(words, joined(tag_name(tag) for tag in range(len(Tag)) if _carries(position, odds, event, tag)))


def _carries(position: Position, odds: Forecast, event: Event, tag: int) -> bool:
    return bool(position.fighters[position.decider]["tags"] >> tag & 1 and odds.when(event, first=tag).any())


def _damage(odds: Forecast, target: int, branches: Branches) -> str:
    return span(odds.amount(Event.DAMAGE, target)[branches]) if branches.any() else "0"


def flourish(position: Position, move: int) -> Iterator[str]:
    odds = follow(position, move)
    figures = [odds.chance(succeeded(odds, position.decider), "to cut each enemy's next refill by 1")]
    for enemy in odds.subjects(Event.RETREAT):
        figures.append(odds.chance(odds.when(Event.RETREAT, enemy), f"to drive {position.names[enemy]} off"))
    yield listed(figures) + unanswered(position, odds)


def spell(position: Position, move: int) -> Iterator[str]:
    me, odds = position.decider, follow(position, move)
    spirit = int(position.fighters[me]["spirit"])
    yield str(odds.chance(succeeded(odds, me), "to cast")) + unanswered(position, odds)
    yield _spell_effects(position, odds, me)
    yield f"for {spirit - odds.values(Event.CAST)[1]} of {spirit} Spirit" * (spirit > odds.values(Event.CAST)[1])


def _spell_effects(position: Position, odds: Forecast, caster: int) -> str:
    def named(fighters: list[int], harmed: bool) -> str:
        """Those on whom the caster would not want it are marked."""
        mark = " (an ally)" if harmed else " (an enemy)"
        stray = [each for each in fighters if position.are_allies(each, caster) == harmed]
        marked = [position.names[each] + (" (the caster)" if each == caster else mark) for each in stray]
        return roll_call(marked + [position.names[each] for each in fighters if each not in stray])

    effects = [
        f"gives {position.names[each]} {odds.values(Event.HEALED, each)[0]} Body"
        for each in odds.subjects(Event.HEALED)
    ]
    if len(effects) > 1:
        total = int(odds.amount(Event.HEALED).max())
        effects = [f"gives {total} Body in all to {named(odds.subjects(Event.HEALED), harmed=False)}"]
    if hurt := odds.subjects(Event.DAMAGE):
        effects.append(f"takes {odds.values(Event.DAMAGE)[0]} Body from {named(hurt, harmed=True)}")
    if afflicted := odds.subjects(Event.CONDITION):
        condition = Condition(1 << odds.values(Event.CONDITION)[0])
        effects.append(
            f"leaves {named(afflicted, harmed=True)} {_CONDITIONS.get(condition, str(condition.name).title())}"
        )
    if out := odds.subjects(Event.OUT):
        effects.append(f"puts {roll_call([position.names[each] for each in out])} out")
    return prefixed("it", ", and ".join(effects))


def reaction(position: Position, move: int) -> Iterator[str]:
    me, verb, stage = position.decider, move // MOVE_STRIDE, position.fields["attack"]["stage"]
    odds, declined = follow(position, move), follow(position, move_of(Verb.DECLINE, me))
    if stage == Stage.INTERFERE:
        yield from _interfere(position, odds, declined, verb == Verb.INTERFERE)
    elif stage == Stage.ASSIST:
        yield _assist(position, odds, declined, verb == Verb.ASSIST)
    elif verb == Verb.DECLINE:
        yield f"takes {_blow(position, declined)}"
    elif verb == Verb.MITIGATE:
        yield from _mitigate(position, odds, declined)
    else:
        yield from _defend(position, Verb(verb), odds, declined)
    if stage != Stage.MITIGATE:
        momentum = position.fighters[me]["momentum"]
        yield f"keeps {momentum} Momentum" if verb == Verb.DECLINE else price(position)


def price(position: Position) -> str:
    momentum = position.fighters[position.decider]["momentum"]
    return "for the last Momentum" if momentum == 1 else f"for 1 of {momentum} Momentum"


def _blow(position: Position, declined: Forecast) -> str:
    """What the pending hit does if nothing answers it."""
    me, stuns = position.decider, declined.values(Event.STUNNED)
    harm = f"a Stun of {sum(stuns)} Momentum" if stuns else f"{declined.values(Event.DAMAGE, me)[0]} Body"
    tags = Tag(int(position.fields["attack"]["tags"])) & ~(
        Tag.STUN | Tag.CRUSH | Tag.SWEEP | Tag.OVERBEAR | Tag.SUNDER | Tag.FEINT | Tag.PIERCE
    )
    fatal = bool(declined.values(Event.OUT, me))
    harm = joined([harm, *(tag_name(tag.bit_length() - 1) for tag in tags if not fatal)])
    return harm + " (enough to go out)" * fatal + " before Mitigate" * declined.was_offered(me, Verb.MITIGATE)


def _defend(position: Position, verb: Verb, odds: Forecast, declined: Forecast) -> Iterator[str]:
    me, attacker = position.decider, position.names[position.fields["attack"]["attacker"]]
    # A Parry's attack back is the same fighter's second roll, so the first is looked at alone.
    first = forecast(position, move_of(verb, me), [answer(Verb.DECLINE)], [Event.ROLL], [Event.ROLL])
    successes, (triumph, botch) = first.amount(Event.ROLL, me, _SUCCESSES), _RESULTS[verb]
    unaided = any(odds.was_offered(each, Verb.ASSIST) for each in range(len(position.names)))
    figures = [
        first.chance(successes >= SUCCESS, f"to {DEFENCES[verb]}{' unassisted' * unaided}"),
        first.chance(successes == TRIUMPH, triumph.format(attacker)),
        first.chance(successes == BOTCH, botch),
    ]
    yield listed(figures)
    yield f"if it fails, {_blow(position, declined)}"


def _mitigate(position: Position, odds: Forecast, declined: Forecast) -> Iterator[str]:
    me = position.decider
    whole, held = odds.when(Event.SOAKED), succeeded(odds, me)
    figures = [odds.chance(whole, "to soak it all"), odds.chance(odds.when(Event.GEAR_DAMAGED), "to damage the armor")]
    if (held & ~whole).any() and not declined.values(Event.STUNNED):
        figures.insert(0, odds.chance(held, f"to take {_damage(odds, me, held & ~whole)} Body or less"))
    yield listed(figures)
    if declined.values(Event.OUT, me):
        yield str(odds.chance(~odds.when(Event.OUT, me), "to stay in the fight"))
    yield f"if it fails, {_blow(position, declined)}"


def _assist(position: Position, odds: Forecast, declined: Forecast, helping: bool) -> str:
    pending = position.fields["attack"]
    ally, defence = int(pending["target"]), Defence(pending["defence"]).name.title()
    alone, helped = (each.chance(each.when(Event.AVOIDED, ally)) for each in (declined, odds))
    subject = f"{position.names[ally]}'s {defence}"
    return (helping and shift(subject, alone, helped)) or f"{subject} stays at {alone.shown}"


def _interfere(position: Position, odds: Forecast, declined: Forecast, trying: bool) -> Iterator[str]:
    pending = position.fields["attack"]
    attacker, target, kind = int(pending["attacker"]), int(pending["target"]), pending["kind"]
    free, hindered = (each.chance(succeeded(each, attacker)) for each in (declined, odds))
    aim = "Flourish" if kind == Kind.FLOURISH else "cast" if kind == Kind.SPELL else f"hit {position.names[target]}"
    subject = f"{position.names[attacker]}'s chance to {aim}"
    yield (trying and shift(subject, free, hindered)) or f"{subject} stays at {free.shown}"
    if kind == Kind.SPELL:
        yield _spell_effects(position, declined, attacker)
    elif kind == Kind.ATTACK and declined.values(Event.DAMAGE):
        fatal = ", which may be enough to go out" * bool(declined.values(Event.OUT))
        yield f"an unanswered hit takes {_damage(declined, target, declined.when(Event.DAMAGE))} Body{fatal}"
