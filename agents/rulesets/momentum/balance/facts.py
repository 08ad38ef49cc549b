"""The facts that a tactics card's conditions may test. A game master can see each of them at the table."""

from sparring.agents.balance.plan.situations import Situation
from sparring.envs.core.fight import has, only, pop
from sparring.envs.core.vocabulary import Worded
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import quiet_kernel, rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.rules.damage import body_left
from sparring.envs.momentum.rules.gear import has_sound_armor, in_hand
from sparring.envs.momentum.rules.grid import distance, gap_to_nearest, in_sight, where
from sparring.envs.momentum.state import BOUND, ROOTED, MomentumFight, Stage
from sparring.envs.momentum.verbs import Verb

TURN = len(Stage)
"""The moment that follows those of `Stage`, which are the reactions."""


class Fact(Worded):
    MOMENTUM = "it has {count} Momentum"
    BODY = "it has {count} Body left"
    CAN_ATTACK = "it can attack now|it cannot attack now"
    IN_REACH = "an enemy is in its weapon's reach|no enemy is in its weapon's reach"
    GAP = "the nearest enemy is {bound} square{s} away"
    FOCUSED = "it is Focused|it is not Focused"
    TAGGED = "it has a tag prepared|it has no tag prepared"
    MOVED = "it has moved this turn|it has not moved this turn"
    ARMED = "it holds a weapon|it holds no weapon"
    RANGED = "it holds a ranged weapon|it holds no ranged weapon"
    CASTING = "it has begun a spell|it has not begun a spell"
    TURN_TO_COME = "its turn this round is still to come|its turn this round has come"
    ENEMIES_TO_ACT = "an enemy has yet to act this round|every enemy has acted this round"
    TARGETED = "it is the one attacked|it is not the one attacked"
    FIRST_ROUND = "it is round 1|it is past round 1"
    LAST_STANDING = "it has no ally left|it has an ally left"


class Trait(Worded):
    BODY = "{other} has {count} Body left"
    MOMENTUM = "{other} has {count} Momentum"
    DISTANCE = "{other} is {bound} square{s} away"
    WOUNDS = "{other} has lost {count} Body"
    ARMORED = "{other} can Mitigate|{other} cannot Mitigate"
    HAMPERED = "{other} is Prone, Entangled or Bound|{other} is not Prone, Entangled or Bound"
    ARMED = "{other} holds a weapon|{other} holds no weapon"
    ARMOR_RATING = ""


@quiet_kernel
def fallen(fight: MomentumFight) -> int:
    down = 0
    for index in range(fight.count):
        if not has(fight.standing | fight.awaited, index) and not fight.fighters[index].retreated:
            down |= only(index)
    return down


@quiet_kernel
def sense(fight: MomentumFight, seen: Situation) -> None:
    if fight.attack.attacker == NOBODY:
        seen.moment, seen.marks = TURN, seen.legal[Verb.ATTACK]
    else:
        seen.moment, seen.marks = fight.attack.stage, only(fight.attack.attacker) & fight.standing
    _note_facts(fight, fight.decider, seen)
    others = fight.standing
    while others:
        index, others = pop(others)
        other, traits = fight.fighters[index], seen.traits[index].values
        traits[Trait.BODY], traits[Trait.WOUNDS] = body_left(other), other.damage
        traits[Trait.MOMENTUM] = other.momentum
        traits[Trait.DISTANCE] = distance(where(fight, fight.decider), where(fight, index))
        traits[Trait.ARMORED], traits[Trait.HAMPERED] = has_sound_armor(other), other.conditions & (BOUND | ROOTED) != 0
        traits[Trait.ARMED], traits[Trait.ARMOR_RATING] = other.wielding != 0, other.armor_rating


@rule
def _note_facts(fight: MomentumFight, index: int, seen: Situation) -> None:
    me, facts, here, weapon = fight.fighters[index], seen.facts, where(fight, index), in_hand(fight, index)
    facts[Fact.MOMENTUM], facts[Fact.BODY] = me.momentum, body_left(me)
    facts[Fact.CAN_ATTACK] = seen.legal[Verb.ATTACK] != 0
    facts[Fact.IN_REACH] = in_sight(fight, seen.enemies, here, weapon.reach) != 0
    facts[Fact.GAP] = gap_to_nearest(fight, seen.enemies, here)
    facts[Fact.FOCUSED], facts[Fact.TAGGED] = me.focused, me.tags != 0
    facts[Fact.MOVED] = fight.turn.fighter == index and fight.turn.moves > 0
    facts[Fact.ARMED], facts[Fact.RANGED], facts[Fact.CASTING] = me.wielding != 0, weapon.ranged, me.casting != 0
    to_come = 0
    for other in range(fight.count):
        to_come |= (not fight.fighters[other].acted) << other
    facts[Fact.TURN_TO_COME], facts[Fact.ENEMIES_TO_ACT] = has(to_come, index), to_come & seen.enemies != 0
    facts[Fact.TARGETED] = fight.attack.attacker != NOBODY and fight.attack.target == index
    facts[Fact.FIRST_ROUND], facts[Fact.LAST_STANDING] = fight.round == 1, count(seen.allies) == 1
