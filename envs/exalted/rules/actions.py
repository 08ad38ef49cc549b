"""The combat actions that are neither attacks nor movement: X15, X29-X36."""

from sparring.envs.core.events import note
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.declaring import decode_attack, mark_target
from sparring.envs.exalted.rules.defense import lower_defense
from sparring.envs.exalted.rules.grapple import spend_control
from sparring.envs.exalted.rules.initiative import pay
from sparring.envs.exalted.rules.stealth import reveal
from sparring.envs.exalted.rules.turns import action_left, use_action
from sparring.envs.exalted.rules.weapons import take_up
from sparring.envs.exalted.state import (
    Action,
    ExaltedFight,
    Fighter,
    Stage,
    fighter,
    weapon,
)
from sparring.envs.exalted.verbs import Verb
from sparring.envs.jit.compiler import rule

FULL_DEFENSE_COST = 1
RESTRAIN_COST = 2
QUICK_DRAW_FLURRY_DOTS = 4


@rule
def aim(fight: ExaltedFight, me: Fighter, target: int) -> None:
    """X15."""
    note(fight, Event.AIM, me.index, target)
    me.aims = 2 if me.aiming_at == target else 1
    me.aiming_at = target
    fight.turn.aimed = fight.turn.moved = True


@rule
def flurry(fight: ExaltedFight, me: Fighter) -> None:
    """X33."""
    note(fight, Event.FLURRY, me.index)
    fight.turn.flurry = True
    lower_defense(me, 1)


@rule
def defend_other(fight: ExaltedFight, me: Fighter, ward: int) -> None:
    """X34. Guarding reveals a hidden fighter."""
    note(fight, Event.DEFEND_OTHER, me.index, ward)
    me.guarding = ward
    reveal(fight, me)


@rule
def draw(fight: ExaltedFight, me: Fighter, number: int) -> None:
    """X35."""
    take_up(fight, me, number)
    dots = weapon(me, number).quick_draw
    if dots == 0:
        lower_defense(me, 1)
    if dots >= QUICK_DRAW_FLURRY_DOTS:
        fight.turn.quick_drawn = number
    fight.stage = Stage.TURN


@rule
def full_defense(fight: ExaltedFight, me: Fighter) -> None:
    """X36."""
    note(fight, Event.FULL_DEFENSE, me.index)
    me.full_defense = True
    pay(fight, me, FULL_DEFENSE_COST)


@rule
def grapple_action(fight: ExaltedFight, me: Fighter, verb: int) -> None:
    """X29-X31. On the turn that the grapple begins, the gambit was the action."""
    if action_left(fight):
        use_action(fight, Action.WHOLE)
    fight.turn.grapple_owed = False
    victim = fighter(fight, me.holding)
    if verb == Verb.RESTRAIN:
        note(fight, Event.RESTRAIN, me.index, victim.index)
        victim.restrained = fight.turn.dragging = True
        spend_control(fight, me, RESTRAIN_COST)
        return
    attack = fight.attack
    attack.attacker, attack.target, attack.weapon, attack.savage = me.index, victim.index, me.unarmed, True
    attack.kind = decode_attack(verb)[0]  # type: ignore[assignment]
    attack.throw = verb == Verb.THROW_WITHERING or verb == Verb.THROW_DECISIVE
    note(fight, Event.SAVAGE, me.index, victim.index, attack.throw, attack.kind)
    mark_target(attack, me, victim)
    fight.stage = Stage.BOOST
