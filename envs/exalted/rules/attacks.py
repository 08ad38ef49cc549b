"""An attack from its dice on: X4, X11, X13, X14, X29, X34, X57, X59.

Each fighter whom it meets goes through the stages LATE, if it hits, then KNOCK, if it smashes, and AFTER.
"""

from sparring.envs.core.events import note
from sparring.envs.core.fight import has, is_decided, only, pop
from sparring.envs.exalted.effects import Effect, Trigger
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.charms import end_spending
from sparring.envs.exalted.rules.conditions import Context, attack_bonus, attack_context, defense_context
from sparring.envs.exalted.rules.damage import land
from sparring.envs.exalted.rules.declaring import attack_on, defenders
from sparring.envs.exalted.rules.defense import (
    defense,
    lower_defense,
    margin_of,
    parries,
    protection,
    successes_needed,
    threshold_of,
)
from sparring.envs.exalted.rules.dice import beats, note_tricks, roll_pool
from sparring.envs.exalted.rules.grapple import let_go, spend_control
from sparring.envs.exalted.rules.health import fall_prone
from sparring.envs.exalted.rules.initiative import crashed, miss_cost, pay
from sparring.envs.exalted.rules.pools import attack_pool, attack_tricks, charm_successes, with_added
from sparring.envs.exalted.rules.sharing import end_sharing, shares
from sparring.envs.exalted.rules.size import dwarfs
from sparring.envs.exalted.rules.stealth import reveal
from sparring.envs.exalted.rules.steps import knock_back
from sparring.envs.exalted.rules.triggers import set_off
from sparring.envs.exalted.rules.turns import end_of_turn
from sparring.envs.exalted.state import MAX_COUNTER, Attack, ExaltedFight, Fighter, Kind, Mount, Stage, fighter, weapon
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear, local
from sparring.envs.jit.records import NOBODY

MISSED = -1
CLASH_DEFENSE_LOSS = 2


@rule
def _roll_attack(fight: ExaltedFight, attack: Attack) -> int:
    me, target = fighter(fight, attack.attacker), fighter(fight, attack.target)
    arm = weapon(me, attack.weapon)
    tricks = attack_tricks(fight, me, target, arm, attack.kind)
    note_tricks(fight, tricks)
    dice = attack_pool(fight, me, target, attack.weapon, attack.kind, fight.clash.attacker != NOBODY)
    successes = roll_pool(fight, Event.ATTACK_ROLL, me, dice, tricks)
    return with_added(fight, me, successes, charm_successes(fight, me, target, arm, attack.kind), me.willed_success)


@rule
def _after_attack(fight: ExaltedFight, attack: Attack, target: Fighter) -> None:
    """The effects of any attack, hit or miss: X28, X47."""
    fight.attack.tested |= only(target.index)
    target.last_attacker, target.stunted = attack.attacker, 0
    spend_control(fight, target, 1)
    answers = protection(fight, target, Effect.COUNTERATTACK, fighter(fight, attack.attacker), attack.kind)
    if answers and not attack.counter and fight.clash.attacker == NOBODY:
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
    """X11, X13, X23, X58."""
    free = attack.kind == Kind.WITHERING or shares(fight, attack)
    return 0 if free else miss_cost(fighter(fight, attack.attacker).initiative)


@rule
def resolve(fight: ExaltedFight) -> None:
    """All is declared: roll the attack."""
    attack = fight.attack
    if fight.clash.attacker != NOBODY:
        _resolve_clash(fight, attack, fight.clash)
        return
    successes = 0 if attack.savage and attack.kind == Kind.DECISIVE else _roll_attack(fight, attack)
    if attack.savage:  # X29
        _after_attack(fight, attack, fighter(fight, attack.target))
        _meet(fight, attack.target, successes)
    elif attack.guardian == NOBODY:
        attack.successes, attack.untried = min(successes, MAX_COUNTER), defenders(fight, attack)
        if attack.whole_zone:
            attack.hits = _count_hits(fight, attack)
        try_next(fight)
    else:
        threshold = _try_defense(fight, attack, fighter(fight, attack.guardian), successes)
        if threshold == MISSED:
            _meet(fight, attack.guardian, MISSED)
        else:
            attack.threshold, fight.stage = min(threshold, MAX_COUNTER), Stage.GUARD


@rule(cold=True)
def _count_hits(fight: ExaltedFight, attack: Attack) -> int:
    me, rest, hits = fighter(fight, attack.attacker), attack.untried + 0, 0
    while rest:
        index, rest = pop(rest)
        against = defense(fight, fighter(fight, index), me, weapon(me, attack.weapon))
        hits += attack.successes >= successes_needed(fight, against)
    return hits


@rule
def try_next(fight: ExaltedFight) -> None:
    """Set the roll against the next Defense. After the last, the attack is over."""
    attack = fight.attack
    if not attack.untried:
        end_attack(fight)
        return
    index, attack.untried = pop(attack.untried)
    _meet(fight, index, _try_defense(fight, attack, fighter(fight, index), attack.successes))


@rule
def strike_past_guardian(fight: ExaltedFight, target: Fighter) -> None:
    """X34: hit the guardian, or set the threshold against the ward's Defense."""
    attack = fight.attack
    threshold = attack.threshold
    if target.index == attack.guardian:
        note(fight, Event.HIT, attack.attacker, target.index, threshold)
    else:
        threshold = _try_defense(fight, attack, target, threshold)
    _meet(fight, target.index, threshold)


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
        fight.stage = Stage.AFTER
        return
    winner, loser = (attacker, clasher) if beats(fight, attacker, struck, clasher, answered) else (clasher, attacker)
    note(fight, Event.CLASH_WON, winner.index, loser.index, abs(struck - answered))
    lower_defense(loser, CLASH_DEFENSE_LOSS)
    _meet(fight, loser.index, abs(struck - answered))


@rule
def _meet(fight: ExaltedFight, victim: int, threshold: int) -> None:
    attack = fight.attack
    attack.victim, attack.threshold, attack.damage = victim, min(max(threshold, 0), MAX_COUNTER), 0
    attack.outcome &= 0
    if threshold == MISSED:
        _miss(fight)
    else:
        fight.stage = Stage.LATE


@rule
def _lost_clash_cost(fight: ExaltedFight, victim: Fighter) -> int:
    """X14: the loser pays for a miss."""
    if fight.clash.attacker == NOBODY:
        return 0
    return _miss_cost(fight, fight.attack if fight.attack.attacker == victim.index else fight.clash)


@rule
def _miss(fight: ExaltedFight) -> None:
    victim = fighter(fight, fight.attack.victim)
    blow, price = attack_on(fight, victim), _lost_clash_cost(fight, victim)
    pay(fight, fighter(fight, blow.attacker), _miss_cost(fight, blow))
    pay(fight, victim, price)
    fight.attack.outcome |= Trigger.BEING_MISSED
    if victim.triggers & Trigger.BEING_MISSED:
        context = local(Context)
        defender_context(context, fight, victim)
        fight.attack.outcome |= set_off(fight, victim, Trigger.BEING_MISSED, context)
    fight.stage = Stage.AFTER


@rule
def defender_context(context: Context, fight: ExaltedFight, me: Fighter) -> None:
    blow = attack_on(fight, me)
    attacker = fighter(fight, blow.attacker)
    defense_context(context, me, attacker, blow.kind, parries(fight, me, attacker, blow.guardian == me.index))
    context.threshold = fight.attack.threshold


@rule
def turn_aside(fight: ExaltedFight) -> bool:
    """X59: make a hit miss, if the victim's Charms do that. A Savage always lands."""
    victim = fighter(fight, fight.attack.victim)
    blow = attack_on(fight, victim)
    margin = protection(fight, victim, Effect.MISS, fighter(fight, blow.attacker), blow.kind)
    if not margin or blow.savage or margin < margin_of(fight, fight.attack.threshold):
        return False
    _miss_after_all(fight)
    return True


@rule(cold=True)
def _miss_after_all(fight: ExaltedFight) -> None:
    attack = fight.attack
    note(fight, Event.TURNED_ASIDE, attack.victim)
    attack.hits = max(attack.hits - 1, 0)
    _miss(fight)


@rule
def late_defense(fight: ExaltedFight, me: Fighter) -> int:
    """The successes that the victim's Defense takes off the pending hit. In a clash or a Savage it has no part."""
    attack = fight.attack
    if attack.savage or fight.clash.attacker != NOBODY:
        return 0
    attacker = fighter(fight, attack.attacker)
    return -threshold_of(
        fight, 0, defense(fight, me, attacker, weapon(attacker, attack.weapon), attack.guardian == me.index)
    )


@rule(cold=True)
def lessen_hit(fight: ExaltedFight, by: int) -> None:
    """X59: after a late Charm has raised Defense by so much."""
    attack = fight.attack
    if by >= margin_of(fight, attack.threshold):
        _miss_after_all(fight)
        return
    if by > 0:
        attack.threshold -= by
        note(fight, Event.THRESHOLD, attack.victim, a=attack.threshold)
    turn_aside(fight)


@rule
def land_hit(fight: ExaltedFight) -> None:
    """No more late defences come: deal the damage, and set off what it triggers."""
    if turn_aside(fight):
        return
    attack, victim = fight.attack, fighter(fight, fight.attack.victim)
    blow, price = attack_on(fight, victim), _lost_clash_cost(fight, victim)
    me, mine, theirs = fighter(fight, blow.attacker), local(Context), local(Context)
    if me.triggers or victim.triggers:  # Conditions are read as things stood before the damage.
        attack_context(mine, fight, me, victim, weapon(me, blow.weapon), blow.kind)
        defender_context(theirs, fight, victim)
    was_crashed, was_ahead = crashed(victim), victim.initiative > me.initiative
    attack.damage = min(land(fight, blow, victim, attack.threshold), MAX_COUNTER)
    if blow.savage:
        _after_savage(fight, me, victim)
    outcome = Trigger.HIT | Trigger.DAMAGE * (attack.damage > 0) | Trigger.CRASH * (crashed(victim) and not was_crashed)
    outcome |= Trigger.OVERTAKING * (was_ahead and victim.initiative < me.initiative)
    mine.threshold, mine.damage, theirs.damage = attack.threshold, attack.damage, attack.damage
    attack.outcome |= set_off(fight, me, outcome, mine) if me.triggers & outcome else outcome
    if has(fight.standing, victim.index):
        if victim.triggers & Trigger.BEING_HIT:
            set_off(fight, victim, Trigger.BEING_HIT, theirs)
        pay(fight, victim, price)
    fight.stage = Stage.AFTER if attack.smashed == NOBODY else Stage.KNOCK


@rule
def _after_savage(fight: ExaltedFight, me: Fighter, victim: Fighter) -> None:
    """X29, X31."""
    if not fight.attack.throw:
        spend_control(fight, me, 1)
        return
    let_go(fight, me)
    if has(fight.standing, victim.index):
        fall_prone(fight, victim, Mount.FLED)


@rule
def reactor(fight: ExaltedFight) -> int:
    """X57: who has a Charm for what has just come of the attack, or NOBODY."""
    attack = fight.attack
    if not attack.outcome:
        return NOBODY
    victim = fighter(fight, attack.victim)
    me = victim if attack.outcome & Trigger.BEING_MISSED else fighter(fight, attack_on(fight, victim).attacker)
    return (
        me.index if me.reacts & attack.outcome and has(fight.standing, me.index) and not is_decided(fight) else NOBODY
    )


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
    fight.attack.smashed, fight.stage = NOBODY, Stage.AFTER


@rule
def _add_onslaught(fight: ExaltedFight, target: Fighter) -> None:
    """X4, X61."""
    blow = attack_on(fight, target)
    me = fighter(fight, blow.attacker)
    arm = weapon(me, blow.weapon)
    if not dwarfs(fight, target, me, arm, blow.kind) and not protection(
        fight, target, Effect.NO_ONSLAUGHT, me, blow.kind
    ):
        target.onslaught = min(target.onslaught + 1, MAX_COUNTER)
    target.onslaught_kept |= attack_bonus(fight, me, Effect.KEEP_ONSLAUGHT, target, arm, blow.kind) > 0


@rule
def end_attack(fight: ExaltedFight) -> None:
    attack, turn = fight.attack, fight.turn
    tested = attack.tested + 0
    while tested:
        index, tested = pop(tested)
        _add_onslaught(fight, fighter(fight, index))
    reveal(fight, fighter(fight, attack.attacker))
    involved = attack.defended | only(attack.attacker) | only(attack.target)
    while involved:
        index, involved = pop(involved)
        end_spending(fighter(fight, index), turn.blows > 0 and index == turn.fighter)
    if turn.sharing and not turn.blows:
        end_sharing(fight)
    if fight.clash.attacker != NOBODY:
        end_of_turn(fight, fighter(fight, fight.clash.attacker), False)
    clear(attack)
    clear(fight.clash)
    fight.stage = Stage.COUNTER
