"""Reasons for attacks and their tags, Flourishes and spells."""

from collections.abc import Iterator
from itertools import product

from sparring.agents.advice.forecast import Forecast
from sparring.agents.advice.phrases import Figure, joined, listed, prefixed, roll_call, shift, shortened
from sparring.agents.advice.position import Position
from sparring.agents.rulesets.momentum.reasons.queries import (
    after_action,
    damage,
    follow,
    likely_targets,
    price,
    succeeded,
    success_chance,
    unanswered,
)
from sparring.envs.core.fight import MOVE_STRIDE, move_of
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.tags import HINDERING_TAGS, TAG_OF
from sparring.envs.momentum.state import Condition, Tag
from sparring.envs.momentum.verbs import Verb

ON_A_HIT = {
    Tag.DISARM: "to disarm {}",
    Tag.BIND_ACTIONS: "to stop {} attacking and casting until freed",
    Tag.BIND_REACTIONS: "to stop {}'s paid reactions until freed",
    Tag.DISTRACT: "to undo {}'s tags, Focus and spell",
    Tag.ENTANGLE: "to stop {} moving and dodging until freed",
    Tag.POISON: "to poison {} for {poison} Body a turn",
    Tag.SHOVE: "to push {} a square back",
    Tag.STUN: "to take {}'s Momentum in place of Body",
    Tag.THROW: "to lay {} Prone",
}
WEAKENING = HINDERING_TAGS | Tag.FEINT | Tag.PIERCE
"""These are explained by how they change the target's rolls. Every other tag has a phrase above."""
_CONDITIONS = {
    Condition.ACTIONS_BOUND: "Bound from acting",
    Condition.REACTIONS_BOUND: "Bound from reacting",
    Condition.FEINTED: "Inept at defence",
}


def stun_of(position: Position) -> int:
    return int(position.fields["options"]["stun_momentum"])


def tag_name(tag: Tag) -> str:
    return str(tag.name).partition("_")[0].title()


def attack(position: Position, move: int) -> Iterator[str]:
    me, target, odds = position.decider, move % MOVE_STRIDE, follow(position, move)
    name, stuns, body = position.names[target], odds.values(Event.STUNNED), damage(odds, target)
    harm = f", to Stun for {stun_of(position)} Momentum" if stuns else body and f" for {body} Body"
    out = odds.chance(odds.when(Event.OUT, target), f"to put {name} out")
    yield listed([success_chance(odds, me, f"to hit{harm}"), out]) + unanswered(position, odds)
    chances = _defences(position, move, odds)
    armor = [f"Mitigate ({chances.pop('Mitigate').shown})"] if "Mitigate" in chances else []
    either = joined((f"{defence} ({chance.shown})" for defence, chance in chances.items()), "or")
    yield prefixed(f"{name} can", ", then ".join(filter(None, [either, *armor])))
    if interferers := roll_call([position.names[each] for each in odds.asked(Verb.INTERFERE)]):
        yield f"{interferers} can Interfere"
    prepared = Tag(int(position.fighters[me]["tags"]))
    yield prefixed("carries", joined(tag_name(each) for each in prepared if _carries(odds, each)))
    yield prefixed("wastes", joined(tag_name(each) for each in prepared if not _carries(odds, each)))


def tag(position: Position, move: int) -> Iterator[str]:
    """By what it does to the likeliest attack that could carry it. In brief, the move's own text says that."""
    if position.brief:
        yield price(position)
        return
    prepared, after = Tag(int(TAG_OF[move // MOVE_STRIDE])), after_action(position, move)
    verbs = (Verb.ATTACK, Verb.BASH) if position.fighters[position.decider]["shield"] else (Verb.ATTACK,)
    for target, verb in product(likely_targets(position), verbs):
        blow = move_of(verb, target)
        odds = follow(after, blow)
        if _carries(odds, prepared):
            if prepared & WEAKENING:
                effect = _weakening(position, after, blow, odds)
            else:
                means = "an attack with the shield" if verb == Verb.BASH else "the next attack"
                effect = _effect_of_hit(after, prepared, target, odds, means)
            yield f"{tag_name(prepared)}: {effect}"
            break
    else:
        yield f"{tag_name(prepared)} fits no attack on these enemies"
    yield price(position)


def flourish(position: Position, move: int) -> Iterator[str]:
    odds = follow(position, move)
    lost = position.fields["options"]["flourish_momentum"]
    words = f"to take {lost} Momentum from each enemy's next refill" if lost else "to succeed"
    if odds.values(Event.ALREADY):
        words = f"{words}, unless already shaken" if odds.values(Event.CONDITION) else "to shake foes already shaken"
    figures = [success_chance(odds, position.decider, words)]
    for enemy in odds.subjects(Event.RETREAT):
        figures.append(odds.chance(odds.when(Event.RETREAT, enemy), f"to drive {position.names[enemy]} off"))
    yield listed(figures) + unanswered(position, odds)


def spell(position: Position, move: int) -> Iterator[str]:
    me, odds = position.decider, follow(position, move)
    spirit, left = position.fighters[me]["spirit"], odds.values(Event.CAST)[1]
    yield str(success_chance(odds, me, "to cast")) + unanswered(position, odds)
    yield spell_effects(position, odds, me)
    if left < spirit:
        yield f"for {spirit - left} of {spirit} Spirit"


def spell_effects(position: Position, odds: Forecast, caster: int) -> str:
    def named(fighters: list[int], harmed: bool = True) -> str:
        """Unintended targets come first, and are marked."""
        unintended = [each for each in fighters if position.are_allies(each, caster) == harmed]
        mark = "the caster's ally" if harmed else "the caster's enemy"
        marked = [f"{position.names[each]} ({'the caster' if each == caster else mark})" for each in unintended]
        return joined(marked + shortened([position.names[each] for each in fighters if each not in unintended]))

    effects = []
    if healed := odds.subjects(Event.HEALED):
        total, recipients = int(odds.amount(Event.HEALED).max()), named(healed, harmed=False)
        shared = " in all" if len(healed) > 1 else ""
        effects.append(f"gives {total} Body{shared} to {recipients}" if total else f"finds {recipients} unhurt")
    if hurt := odds.subjects(Event.DAMAGE):
        effects.append(f"takes {odds.values(Event.DAMAGE)[0]} Body from {named(hurt)}")
    if afflicted := odds.subjects(Event.CONDITION):
        suffered = [each for each in Condition if odds.when(Event.CONDITION, first=each.bit_length() - 1).any()]
        words = joined(_CONDITIONS.get(each, str(each.name).title()) for each in suffered)
        effects.append(f"leaves {named(afflicted)} {words}")
    if pushed := odds.subjects(Event.PUSHED):
        effects.append(f"pushes {named(pushed)} back")
    if warded := odds.subjects(Event.WARDED):
        effects.append(f"wards {named(warded, harmed=False)} until round {odds.values(Event.WARDED)[0]} ends")
    if focused := odds.subjects(Event.GRANTED_FOCUS):
        effects.append(f"gives Focus to {named(focused, harmed=False)}")
    if odds.values(Event.CARRIED):
        effects.append(f"carries {position.names[caster]} to a new square")
    if out := odds.subjects(Event.OUT):
        effects.append(f"puts {roll_call([position.names[each] for each in out])} out")
    return prefixed("it", ", and ".join(effects))


def _carries(odds: Forecast, prepared: Tag) -> bool:
    return bool(odds.when(Event.TAG_SPENT, first=prepared.bit_length() - 1).any())


def _defences(position: Position, move: int, unopposed: Forecast) -> dict[str, Figure]:
    """The chance of each roll that the target could make against a hit."""
    chances, target = {}, move % MOVE_STRIDE
    for verb in (Verb.BLOCK, Verb.DODGE, Verb.PARRY, Verb.MITIGATE):
        if unopposed.was_offered(target, verb):
            odds = follow(position, move, verb)
            held = succeeded(odds, target) if verb == Verb.MITIGATE else odds.when(Event.AVOIDED, target)
            chances[verb.text] = odds.chance(held, given=odds.when(Event.ROLL, target))
    return chances


def _weakening(before: Position, after: Position, blow: int, odds: Forecast) -> str:
    name = before.names[blow % MOVE_STRIDE]
    was, now = _defences(before, blow, follow(before, blow)), _defences(after, blow, odds)
    changes = [
        shift(defence, chance, now[defence]) if defence in now else f"{defence} ({chance.shown}) is denied"
        for defence, chance in was.items()
    ]
    return prefixed(f"{name}'s", joined(changes)) or f"it weakens no defence that {name} can make now"


def _effect_of_hit(position: Position, prepared: Tag, target: int, odds: Forecast, means: str) -> str:
    name, foe, hit = position.names[target], position.fighters[target], succeeded(odds, position.decider)
    survived = hit & ~odds.when(Event.OUT, target)
    if hit.any() and not survived.any():
        return f"an unanswered hit would put {name} out anyway"
    if prepared == Tag.DISARM and not foe["wielding"]:
        return f"{name} holds no weapon now"
    if prepared == Tag.DISTRACT and not (foe["tags"] or foe["focused"] or foe["casting"]):
        return f"{name} has nothing prepared to lose now"
    words = ON_A_HIT[prepared].format(name, poison=position.fields["options"]["poison_damage"])
    felt = odds.when(Event.SHOVED) if prepared == Tag.SHOVE else survived
    return f"{means} has {odds.chance(felt, words)}{unanswered(position, odds)}"
