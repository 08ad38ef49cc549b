"""An attack from its dice on: X4, X11, X13, X14, X29, X34."""

from sparring.envs.core.events import base, note, term
from sparring.envs.core.fight import has, only, pop
from sparring.envs.exalted.messages import Event, Term
from sparring.envs.exalted.rules.charms import end_spending
from sparring.envs.exalted.rules.damage import land
from sparring.envs.exalted.rules.declaring import defenders
from sparring.envs.exalted.rules.dice import beats, roll_pool
from sparring.envs.exalted.rules.grapple import let_go, spend_control
from sparring.envs.exalted.rules.health import fall_prone
from sparring.envs.exalted.rules.initiative import miss_cost, pay
from sparring.envs.exalted.rules.modifiers import (
    attack_doubles,
    attack_pool,
    charm_successes,
    defense,
    lower_defense,
    successes_needed,
    threshold_of,
)
from sparring.envs.exalted.rules.stealth import reveal
from sparring.envs.exalted.rules.steps import knock_back
from sparring.envs.exalted.rules.turns import end_of_turn
from sparring.envs.exalted.state import MAX_COUNTER, Attack, ExaltedFight, Fighter, Kind, Mount, Stage, fighter, weapon
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY

MISSED = -1
CLASH_DEFENSE_LOSS = 2


@rule
def _roll_attack(fight: ExaltedFight, attack: Attack) -> int:
    me, target = fighter(fight, attack.attacker), fighter(fight, attack.target)
    dice = attack_pool(fight, me, target, attack.weapon, attack.kind, fight.clash.attacker != NOBODY)
    successes = roll_pool(fight, Event.ATTACK_ROLL, me, dice, attack_doubles(me))
    magic = charm_successes(me, weapon(me, attack.weapon))
    added = magic + me.willed_success
    if added:
        base(fight, Term.ROLLED, successes)
        successes += term(fight, Term.MAGIC, magic) + term(fight, Term.WILLPOWER, me.willed_success)
        note(fight, Event.ADDED_SUCCESSES, me.index, NOBODY, added, successes)
    return successes


@rule
def _after_attack(fight: ExaltedFight, attack: Attack, target: Fighter) -> None:
    """The effects of any attack, hit or miss: X4, X28, X47."""
    target.onslaught = min(target.onslaught + 1, MAX_COUNTER)
    target.last_attacker = attack.attacker
    spend_control(fight, target, 1)
    if target.bonus.counterattack and not attack.counter and fight.clash.attacker == NOBODY:
        fight.turn.counters |= only(target.index)


@rule
def _try_defense(fight: ExaltedFight, attack: Attack, target: Fighter, successes: int) -> int:
    """Compare successes with a Defense. Gives the threshold, or MISSED."""
    me, guarding = fighter(fight, attack.attacker), target.index == attack.guardian
    against = defense(fight, target, me, weapon(me, attack.weapon), guarding)
    note(fight, Event.DEFENSE, target.index, a=against)
    if guarding:
        attack.guardian_defense = against
    threshold = threshold_of(fight, successes, against) if successes >= successes_needed(fight, against) else MISSED
    event = Event.MISS if threshold == MISSED else Event.GUARD_BEATEN if guarding else Event.HIT
    note(fight, event, me.index, target.index, threshold)
    _after_attack(fight, attack, target)
    return threshold


@rule
def _miss_cost(fight: ExaltedFight, attack: Attack) -> int:
    """X11, X13, X23."""
    return 0 if attack.kind == Kind.WITHERING else miss_cost(fighter(fight, attack.attacker).initiative)


@rule
def _conclude(fight: ExaltedFight, attack: Attack, target: Fighter, threshold: int) -> None:
    if threshold == MISSED:
        pay(fight, fighter(fight, attack.attacker), _miss_cost(fight, attack))
    else:
        land(fight, attack, target, threshold)


@rule
def resolve(fight: ExaltedFight) -> None:
    """All is declared: roll the attack."""
    attack = fight.attack
    if fight.clash.attacker != NOBODY:
        _resolve_clash(fight, attack, fight.clash)
    elif attack.savage:
        _resolve_savage(fight, attack)
    elif attack.guardian != NOBODY:
        guardian = fighter(fight, attack.guardian)
        threshold = _try_defense(fight, attack, guardian, _roll_attack(fight, attack))
        if threshold != MISSED:
            attack.threshold, fight.stage = threshold, Stage.GUARD
            return
        _conclude(fight, attack, guardian, MISSED)
    else:
        successes, rest = _roll_attack(fight, attack), defenders(fight, attack)
        while rest:
            index, rest = pop(rest)
            target = fighter(fight, index)
            _conclude(fight, attack, target, _try_defense(fight, attack, target, successes))
    _end_attack(fight)


@rule
def strike_past_guardian(fight: ExaltedFight, target: Fighter) -> None:
    """X34: hit the guardian, or set the threshold against the ward's Defense."""
    attack = fight.attack
    threshold = attack.threshold
    if target.index == attack.guardian:
        note(fight, Event.HIT, attack.attacker, target.index, threshold)
    else:
        threshold = _try_defense(fight, attack, target, threshold)
    _conclude(fight, attack, target, threshold)
    _end_attack(fight)


@rule
def _resolve_clash(fight: ExaltedFight, first: Attack, second: Attack) -> None:
    """X14."""
    attacker, clasher = fighter(fight, first.attacker), fighter(fight, second.attacker)
    struck = _roll_attack(fight, first)
    answered = _roll_attack(fight, second)
    _after_attack(fight, first, clasher)
    _after_attack(fight, second, attacker)
    if struck == 0 and answered == 0:
        note(fight, Event.CLASH_MISSED, attacker.index, clasher.index)
        second_price = _miss_cost(fight, second)
        pay(fight, attacker, _miss_cost(fight, first))
        pay(fight, clasher, second_price)
        return
    won, lost = (first, second) if beats(fight, attacker, struck, clasher, answered) else (second, first)
    loser, price = fighter(fight, lost.attacker), _miss_cost(fight, lost)
    note(fight, Event.CLASH_WON, won.attacker, loser.index, abs(struck - answered))
    lower_defense(loser, CLASH_DEFENSE_LOSS)
    land(fight, won, loser, abs(struck - answered))
    if has(fight.standing, loser.index):
        pay(fight, loser, price)


@rule
def _resolve_savage(fight: ExaltedFight, attack: Attack) -> None:
    """X29, X31."""
    me, victim = fighter(fight, attack.attacker), fighter(fight, attack.target)
    threshold = _roll_attack(fight, attack) if attack.kind == Kind.WITHERING else 0
    _after_attack(fight, attack, victim)
    land(fight, attack, victim, threshold)
    if not attack.throw:
        spend_control(fight, me, 1)
        return
    let_go(fight, me)
    if has(fight.standing, victim.index):
        fall_prone(fight, victim, Mount.FLED)


@rule
def smasher(fight: ExaltedFight) -> Fighter:
    attack = fight.attack
    return fighter(fight, attack.target if attack.smashed == attack.attacker else attack.attacker)


@rule
def knock(fight: ExaltedFight, prone: bool) -> None:
    """X18."""
    victim = fighter(fight, fight.attack.smashed)
    if prone:
        fall_prone(fight, victim, Mount.FLED)
    else:
        knock_back(fight, victim, smasher(fight))
    fight.attack.smashed = NOBODY
    _end_attack(fight)


@rule
def _end_attack(fight: ExaltedFight) -> None:
    attack = fight.attack
    if attack.smashed != NOBODY:
        fight.stage = Stage.KNOCK
        return
    reveal(fight, fighter(fight, attack.attacker))
    involved = attack.defended | only(attack.attacker) | only(attack.target)
    while involved:
        index, involved = pop(involved)
        end_spending(fighter(fight, index))
    if fight.clash.attacker != NOBODY:
        end_of_turn(fight, fighter(fight, fight.clash.attacker), False)
    clear(attack)
    clear(fight.clash)
    fight.stage = Stage.COUNTER
