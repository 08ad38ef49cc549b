"""Who owes the decision at each stage, and what they may answer."""

from sparring.envs.core.action_mask import SEVERAL, also_ask, ask, forbid, forced_move, just, narrow
from sparring.envs.core.fight import DecisionKind, only
from sparring.envs.exalted.masks.attack_mask import limit_attacks, limit_kinds_of_attack, limit_targets
from sparring.envs.exalted.masks.charm_mask import limit_charms, limit_spending
from sparring.envs.exalted.masks.turn_mask import ask_turn
from sparring.envs.exalted.messages import Why
from sparring.envs.exalted.rules.attacks import reactor, smasher
from sparring.envs.exalted.rules.declaring import being_declared, next_defender, weapons_for
from sparring.envs.exalted.rules.field import can_step
from sparring.envs.exalted.rules.gambits import beneficiaries, fits
from sparring.envs.exalted.rules.weapons import drawable
from sparring.envs.exalted.state import MAX_WEAPONS, ExaltedFight, Fighter, Stage, fighter
from sparring.envs.exalted.verbs import (
    BLOWS,
    DECISIVES,
    KNOCKS,
    ON_CLASH,
    ON_COUNTER,
    ON_DELAY,
    ON_SPENDING,
    ON_TRIGGER,
    WEAPONS,
    Verb,
)
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY


@rule
def ask_decision(fight: ExaltedFight) -> None:
    if fight.stage == Stage.TURN:
        ask_turn(fight, fighter(fight, fight.turn.fighter))
        return
    _ask_other_decision(fight)
    # X62: a grappler may Release whenever asked anything, and is always asked when attacked.
    if fighter(fight, fight.decider).holding != NOBODY and (
        fight.stage == Stage.DEFEND or forced_move(fight) == SEVERAL
    ):
        also_ask(fight, just(Verb.RELEASE))


@rule
def _ask_other_decision(fight: ExaltedFight) -> None:
    stage, attack = fight.stage, being_declared(fight)
    if stage == Stage.DELAYED:
        ask(fight, fight.turn.fighter, DecisionKind.CHOICE, ON_DELAY)
    elif stage == Stage.DRAW:
        _ask_weapon(fight, fight.turn.fighter, drawable(fighter(fight, fight.turn.fighter)))
    elif stage == Stage.WEAPON:
        _ask_weapon(fight, attack.attacker, weapons_for(fight, attack))
    elif stage == Stage.BENEFIT:
        ask(fight, attack.attacker, DecisionKind.CHOICE, just(Verb.BENEFIT))
        narrow(fight, just(Verb.BENEFIT), beneficiaries(fight, fighter(fight, attack.attacker)), Why.NO_BENEFICIARY)
    elif stage == Stage.BOOST or stage == Stage.DEFEND:
        spender = attack.attacker if stage == Stage.BOOST else next_defender(fight)
        ask(fight, spender, DecisionKind.CHOICE if stage == Stage.BOOST else DecisionKind.REACTION, ON_SPENDING)
        limit_spending(fight, fighter(fight, spender))
    elif stage == Stage.CLASH or stage == Stage.COUNTER:
        _ask_attack_back(fight)
    elif stage == Stage.GUARD:
        _ask_guardian_or_ward(fight)
    elif stage == Stage.LATE or stage == Stage.AFTER:
        asked = fight.attack.victim if stage == Stage.LATE else reactor(fight)
        ask(fight, asked, DecisionKind.REACTION if asked == fight.attack.victim else DecisionKind.CHOICE, ON_TRIGGER)
        limit_charms(fight, fighter(fight, asked))
    elif stage == Stage.FOLLOW_UP:
        _ask_follow_up(fight, fighter(fight, fight.turn.fighter))
    else:
        _ask_knock(fight)


@rule
def _ask_weapon(fight: ExaltedFight, chooser: int, options: int) -> None:
    ask(fight, chooser, DecisionKind.CHOICE, WEAPONS)
    for number in range(MAX_WEAPONS):
        if not options & only(number):
            forbid(fight, just(Verb.WEAPON_1 + number), Why.NOT_AN_OPTION)


@rule
def _ask_attack_back(fight: ExaltedFight) -> None:
    """X14, X47."""
    clashing, attacker = fight.stage == Stage.CLASH, only(fight.turn.fighter)
    me = fighter(fight, fight.attack.target if clashing else lowest(fight.turn.counters))
    ask(fight, me.index, DecisionKind.REACTION, ON_CLASH if clashing else ON_COUNTER)
    limit_kinds_of_attack(fight, me)
    narrow(fight, BLOWS, attacker, Why.NOT_THE_ATTACKER)
    limit_attacks(fight, me, attacker)


@rule(cold=True)
def _ask_follow_up(fight: ExaltedFight, me: Fighter) -> None:
    """X57, X58: the next blow of a split, or an attack that a Charm has granted."""
    ask(fight, me.index, DecisionKind.CHOICE, ON_COUNTER)
    if fight.turn.blows:
        forbid(fight, (BLOWS[0] & ~DECISIVES[0], BLOWS[1] & ~DECISIVES[1]), Why.NOT_THE_CHARMS_ATTACK)
    limit_kinds_of_attack(fight, me)
    limit_attacks(fight, me, limit_targets(fight, me, BLOWS))


@rule
def _ask_guardian_or_ward(fight: ExaltedFight) -> None:
    """X34. A Shift's turn (X10), or a gambit that does not suit the guardian, leaves only the ward."""
    attack = fight.attack
    targets = only(attack.target)
    suits = fits(fighter(fight, attack.attacker), attack.kind, fighter(fight, attack.guardian))
    if suits and (attack.counter or fight.turn.only_target == NOBODY):
        targets |= only(attack.guardian)
    ask(fight, attack.attacker, DecisionKind.CHOICE, just(Verb.STRIKE))
    narrow(fight, just(Verb.STRIKE), targets, Why.NOT_AN_OPTION)


@rule
def _ask_knock(fight: ExaltedFight) -> None:
    """X18."""
    me = smasher(fight)
    ask(fight, me.index, DecisionKind.CHOICE, KNOCKS)
    if not can_step(fight, fighter(fight, fight.attack.smashed).at, me.at, True):
        forbid(fight, just(Verb.KNOCK_BACK), Why.NO_STEP)
