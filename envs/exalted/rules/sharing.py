"""X58: a decisive attack that is split, and one roll against every enemy in a zone."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import has
from sparring.envs.exalted.effects import Effect
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.charms import end_charms
from sparring.envs.exalted.rules.conditions import attack_bonus
from sparring.envs.exalted.rules.initiative import crashed, miss_cost, pay, reset
from sparring.envs.exalted.state import MAX_BLOWS, Attack, Duration, ExaltedFight, Fighter, Kind, fighter, weapon
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY


@rule
def may_be_shaped(fight: ExaltedFight) -> bool:
    """Only a plain attack on the attacker's own turn is split or widened."""
    attack = fight.attack
    return fight.clash.attacker == NOBODY and not attack.counter and not attack.savage


@rule
def shares(fight: ExaltedFight, attack: Attack) -> bool:
    """Whether an attack rolls only a share of its maker's Initiative."""
    return fight.turn.sharing and attack.attacker == fight.turn.fighter and attack.kind == Kind.DECISIVE


@rule
def share_of(dice: int, among: int) -> int:
    """The first of some even shares. The odd dice go to the earlier ones."""
    return -(-dice // max(among, 1))


@rule(cold=True)
def shape_attack(fight: ExaltedFight, me: Fighter) -> None:
    """Once the attacker has declared all."""
    attack, turn = fight.attack, fight.turn
    if not may_be_shaped(fight) or attack.kind > Kind.DECISIVE:
        return
    target, arm = fighter(fight, attack.target), weapon(me, attack.weapon)
    widened = attack_bonus(fight, me, Effect.WHOLE_ZONE, target, arm, attack.kind) > 0
    attack.whole_zone = widened and turn.only_target == NOBODY
    if attack.kind != Kind.DECISIVE:
        return
    blows = min(attack_bonus(fight, me, Effect.SPLIT, target, arm, attack.kind), me.initiative, MAX_BLOWS)
    if not turn.sharing and (blows > 1 or attack.whole_zone):
        turn.sharing, turn.blows, turn.unshared = True, max(blows, 1), me.initiative
    if turn.sharing:
        turn.unshared = max(min(turn.unshared, me.initiative), 0)
        attack.share = share_of(turn.unshared, turn.blows)
        turn.unshared, turn.blows = turn.unshared - attack.share, max(turn.blows - 1, 0)
        note(fight, Event.SHARE, me.index, NOBODY, attack.share, turn.blows)


@rule
def take_share(attack: Attack) -> int:
    """The Initiative for one of the damage rolls that an attack has to come."""
    dice = share_of(attack.share, attack.hits)
    attack.share, attack.hits = attack.share - dice, max(attack.hits - 1, 0)
    return dice


@rule
def initiative_to_roll(fight: ExaltedFight, me: Fighter) -> int:
    """What a fighter's next decisive damage roll would have."""
    turn, attack = fight.turn, fight.attack
    if not turn.sharing or turn.fighter != me.index:
        return me.initiative
    return share_of(attack.share, attack.hits) if attack.share else share_of(turn.unshared, turn.blows)


@rule(cold=True)
def end_sharing(fight: ExaltedFight) -> None:
    """The attacker resets once if any blow landed, and otherwise pays for one miss."""
    turn, me = fight.turn, fighter(fight, fight.turn.fighter)
    if has(fight.standing, me.index) and not turn.landed:
        pay(fight, me, miss_cost(me.initiative))
    elif has(fight.standing, me.index) and not crashed(me):
        reset(fight, me)
    turn.sharing = turn.landed = False
    turn.blows = turn.unshared = 0
    end_charms(me, Duration.INSTANT)
