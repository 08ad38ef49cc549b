"""The features that tell of the table: its options, its combined spells, and who is yet to arrive."""

from sparring.envs.core.action_mask import is_open
from sparring.envs.core.fight import on_side, pop, side_of, team
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import FighterSet
from sparring.envs.momentum.observation.features import PER_BODY, PER_MOMENTUM, PER_SQUARE, FightFeatures
from sparring.envs.momentum.rules.damage import body_left
from sparring.envs.momentum.state import MomentumFight, Way
from sparring.envs.momentum.verbs import Verb


@rule
def describe_setting(fight: MomentumFight, viewer: int, out: FightFeatures) -> None:
    options, fighter = fight.options, fight.fighters[viewer]
    out.move_squares = options.move_squares * PER_SQUARE
    out.flourish_momentum = options.flourish_momentum * PER_MOMENTUM
    out.moves_per_turn, out.max_tags = options.moves_per_turn * 0.5, options.max_tags * 0.5
    out.poison_damage, out.potion_healing = options.poison_damage * PER_BODY * 2, options.potion_healing * PER_BODY * 2
    for number in range(fighter.spell_count):
        spell, known = fighter.spells[number], out.spell[number]
        known.ward, known.focus = (spell.ward.armor_rating + spell.ward.soak / 2) / 4, spell.focus
        known.push = spell.push * PER_SQUARE
        known.carries = spell.move * PER_SQUARE * (-1 if spell.way == Way.AWAY else 1)
        known.ready = fight.decider == viewer and is_open(fight, Verb.CAST_1 + number)
    if fight.awaited:
        out.our_reserves, out.our_arrival = _reserves(fight, side_of(fight, viewer))
        out.their_reserves, out.their_arrival = _reserves(fight, 1 - side_of(fight, viewer))


@rule
def _body_of(fight: MomentumFight, fighters: FighterSet) -> int:
    total = 0
    while fighters:
        index, fighters = pop(fighters)
        total += body_left(fight.fighters[index])
    return total


@rule
def _reserves(fight: MomentumFight, side: int) -> tuple[float, float]:
    awaited, soonest = on_side(fight, side, fight.awaited), 0.0
    share = _body_of(fight, awaited) / max(_body_of(fight, awaited | team(fight, side)), 1)
    while awaited:
        index, awaited = pop(awaited)
        soonest = max(soonest, 1 / (fight.fighters[index].arrives - fight.round))
    return share, soonest
