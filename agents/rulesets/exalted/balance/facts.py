"""The facts that a tactics card's conditions may test. A game master can see each of them at the table."""

from sparring.agents.balance.plan.situations import Situation
from sparring.envs.core.fight import has, only, pop
from sparring.envs.core.vocabulary import Worded
from sparring.envs.exalted.rules.declaring import attack_at_hand, attack_on, being_declared
from sparring.envs.exalted.rules.defense import soak_of, standing_defense
from sparring.envs.exalted.rules.field import band, within
from sparring.envs.exalted.rules.health import health_left
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.turns import action_left
from sparring.envs.exalted.state import Band, Cover, ExaltedFight, Fighter, Kind, Place, Stage, Status, Tag, fighter
from sparring.envs.exalted.verbs import Verb
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import quiet_kernel, rule
from sparring.envs.jit.records import NOBODY, FighterSet


class Fact(Worded):
    INITIATIVE = "its Initiative is {bound}"
    MOTES = "it has {count} mote{s}"
    HEALTH = "it has {count} health level{s} left"
    ENGAGED = "an enemy is at close range|no enemy is at close range"
    THREATENED = "an enemy is within short range|no enemy is within short range"
    WITHERING = "the attack is withering|the attack is decisive or a gambit"
    ACTION_LEFT = "it has an action left|its action is spent"
    FLURRY = "it is in a flurry|it is not in a flurry"
    ARMED = "it holds a weapon|it holds no weapon"
    RANGED = "it holds a ranged weapon|it holds no ranged weapon"
    AIMED = "it has Aimed|it has not Aimed"
    COVERED = "it is in cover|it is not in cover"
    HIDDEN = "it is hidden|it is not hidden"
    CONTROL = "it has {count} round{s} of control"
    FIRST_ROUND = "it is round 1|it is past round 1"
    LAST_STANDING = "it has no ally left|it has an ally left"


class Trait(Worded):
    INITIATIVE = "{other}'s Initiative is {bound}"
    HEALTH = "{other} has {count} health level{s} left"
    CRASHED = "{other} is in Crash|{other} is not in Crash"
    DEFENSE = "{other}'s Defense is {bound}"
    MARGIN = "its Initiative minus {other}'s health levels left is {bound}"
    ACTED = "{other} has acted this round|{other} has not acted this round"
    DISTANCE = ""
    SOAK = ""
    INITIATIVE_CRASHED_LAST = ""  # Initiative, with those in Crash after all the rest.


PAST_ANY_INITIATIVE = 2000


@quiet_kernel
def fallen(fight: ExaltedFight) -> int:
    """A routed group is down: it was beaten, where one who Withdrew chose to go."""
    down = 0
    for index in range(fight.count):
        if not has(fight.standing | fight.awaited, index) and fighter(fight, index).status != Status.ESCAPED:
            down |= only(index)
    return down


@quiet_kernel
def sense(fight: ExaltedFight, seen: Situation) -> None:
    me = fighter(fight, fight.decider)
    seen.moment, seen.marks = fight.stage, _marks(fight, me, seen)
    _note_facts(fight, me, seen)
    others = fight.standing
    while others:
        index, others = pop(others)
        other, traits = fighter(fight, index), seen.traits[index].values
        traits[Trait.INITIATIVE], traits[Trait.HEALTH] = other.initiative, health_left(other)
        traits[Trait.CRASHED], traits[Trait.DEFENSE] = crashed(other), standing_defense(fight, other)
        traits[Trait.MARGIN], traits[Trait.ACTED] = me.initiative - health_left(other), other.acted
        traits[Trait.DISTANCE], traits[Trait.SOAK] = band(me.at, other.at), soak_of(fight, other, me)
        traits[Trait.INITIATIVE_CRASHED_LAST] = PAST_ANY_INITIATIVE if crashed(other) else other.initiative


@rule
def _marks(fight: ExaltedFight, me: Fighter, seen: Situation) -> FighterSet:
    """The other party to the attack or the grapple; or else whoever could be attacked now."""
    if fight.stage in (Stage.DEFEND, Stage.CLASH, Stage.LATE) or me.index == fight.attack.victim:
        other = attack_on(fight, me).attacker
    else:
        other = being_declared(fight).target if fight.stage >= Stage.WEAPON else me.holding
    return seen.legal[Verb.WITHERING] if other == NOBODY else only(other) & fight.standing


@rule
def _note_facts(fight: ExaltedFight, me: Fighter, seen: Situation) -> None:
    facts = seen.facts
    attack = attack_at_hand(fight, me)
    facts[Fact.INITIATIVE], facts[Fact.MOTES], facts[Fact.HEALTH] = me.initiative, me.motes, health_left(me)
    facts[Fact.ENGAGED] = within(fight, me, seen.enemies, Band.CLOSE) != 0
    facts[Fact.THREATENED] = within(fight, me, seen.enemies, Band.SHORT) != 0
    facts[Fact.WITHERING] = fight.stage >= Stage.WEAPON and attack.kind == Kind.WITHERING
    facts[Fact.ACTION_LEFT] = fight.stage == Stage.TURN and action_left(fight)
    facts[Fact.FLURRY] = fight.turn.fighter == me.index and fight.turn.flurry
    facts[Fact.ARMED] = facts[Fact.RANGED] = 0
    for number in range(me.unarmed):
        arm = me.attacks[number]
        if arm.place == Place.HELD and not arm.tags & Tag.SHIELD:
            facts[Fact.ARMED] = 1
            facts[Fact.RANGED] |= arm.range > Band.CLOSE
    facts[Fact.AIMED], facts[Fact.COVERED], facts[Fact.HIDDEN] = me.aims > 0, me.cover != Cover.NONE, me.hidden
    facts[Fact.CONTROL], facts[Fact.FIRST_ROUND] = me.control, fight.round == 1
    facts[Fact.LAST_STANDING] = count(seen.allies) == 1
