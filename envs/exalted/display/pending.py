"""The pending attack in words: what it is, and what damage it would roll."""

from sparring.envs.core.canvas import Canvas, tell
from sparring.envs.exalted.rules.damage_dice import decisive_dice, guardian_dice, thrown_dice, withering_dice
from sparring.envs.exalted.rules.declaring import attack_on
from sparring.envs.exalted.rules.defense import hardness_met
from sparring.envs.exalted.rules.dice import rolled
from sparring.envs.exalted.rules.sharing import initiative_to_roll
from sparring.envs.exalted.state import UNDECIDED, Attack, ExaltedFight, Kind, Option, Stage, fighter, weapon
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

_DEED = (
    "{fighter} {kind:makes a withering attack on|makes a decisive attack on|tries to Disarm|tries to Unhorse|"
    "shoots at the mount of|tries to Distract|tries to Grapple} {target}"
)


@rule
def tell_attack(fight: ExaltedFight, canvas: Canvas) -> None:
    attack = fight.attack
    if attack.counter:
        tell(canvas, "In a counterattack, ")
    _tell(canvas, attack)
    if fight.clash.attacker != NOBODY:
        tell(canvas, " In a clash, ")
        _tell(canvas, fight.clash)
    if attack.guardian != NOBODY:
        tell(canvas, " {fighter} stands in the way.", attack.guardian)
    if fight.stage == Stage.LATE:
        _tell_damage(fight, canvas, attack_on(fight, fighter(fight, attack.victim)), attack.victim, True)
    elif fight.stage < Stage.LATE and fight.clash.attacker == NOBODY:
        _tell_damage(fight, canvas, attack, attack.target, False)


@rule
def _tell(canvas: Canvas, attack: Attack) -> None:
    attacker, target = attack.attacker, attack.target
    if attack.savage:
        savage = "{fighter} {how:savages|throws} {target}, as a {kind:withering|decisive} attack."
        tell(canvas, savage, attacker, target, attack.throw, attack.kind)
        return
    if attack.kind < Kind.GAMBIT_1:
        tell(canvas, _DEED, attacker, target, attack.kind)
    else:
        own = "{fighter} tries the gambit {gambit:item} on {target}"
        tell(canvas, own, attacker, target, attack.kind - Kind.GAMBIT_1)
    if attack.weapon != UNDECIDED:
        means = " ({weapon:item}<, {tag:|Chopping|Piercing|Smashing}>)"
        tell(canvas, means, attacker, target, attack.weapon, attack.option)
    elif attack.option != Option.NONE:
        tell(canvas, " ({tag:|Chopping|Piercing|Smashing})", attacker, target, attack.option)
    tell(canvas, ".")


@rule
def _tell_damage(fight: ExaltedFight, canvas: Canvas, attack: Attack, victim: int, has_hit: bool) -> None:
    if attack.kind > Kind.DECISIVE or attack.weapon == UNDECIDED:
        return
    me, target = fighter(fight, attack.attacker), fighter(fight, victim)
    arm, threshold = weapon(me, attack.weapon), fight.attack.threshold * has_hit
    if attack.kind == Kind.WITHERING:
        dice, hardness = withering_dice(fight, me, target, arm, attack.option, threshold), 0
    else:
        dice = decisive_dice(fight, me, target, arm, initiative_to_roll(fight, me), threshold)
        hardness = hardness_met(fight, me, target, arm, attack.option)
    dice += thrown_dice(fight, me, attack) + guardian_dice(fight, attack, target) * has_hit
    tell(canvas, " {hit:A hit would roll|It has hit, and will roll} ", NOBODY, NOBODY, has_hit)
    tell(canvas, "{dice:die/dice} of damage<, against Hardness {hardness}>", NOBODY, NOBODY, rolled(dice), hardness)
    tell(canvas, ", or more with extra successes." if attack.kind == Kind.WITHERING and not has_hit else ".")
