"""What follows when a game master changes a fighter, or says whose turn it is."""

from sparring.envs.core.checks import require
from sparring.envs.core.fight import has, only, reopen
from sparring.envs.exalted.rules.charms import end_spending
from sparring.envs.exalted.rules.field import together
from sparring.envs.exalted.rules.grapple import break_grapple, let_go
from sparring.envs.exalted.rules.health import health_left
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.triggers import end_chain
from sparring.envs.exalted.state import Cover, ExaltedFight, Fighter, Kind, Mount, Stage, Status, charm, fighter
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY


@rule
def amend(fight: ExaltedFight, before: Fighter, index: int) -> None:
    me = fighter(fight, index)
    reopen(fight)
    if me.damage < before.damage and me.status == before.status and me.status != Status.ESCAPED:
        me.status = Status.FIGHTING
        me.size = max(me.size, me.group)
    roused = me.status == Status.FIGHTING and before.status != Status.FIGHTING
    require(
        not roused or health_left(me) > 0, "status: cannot be `fighting` with no health left. Lower `damage`.", index
    )
    if me.initiative != before.initiative and crashed(me):
        let_go(fight, me)
    elif me.initiative != before.initiative:
        me.crashed_by, me.crash_turns = NOBODY, 0
    if before.poison.duration and not me.poison.duration:
        clear(me.poison)
    if me.prone and me.mount == Mount.RIDDEN == before.mount:
        me.mount = Mount.FLED
    if not together(me.at, before.at):
        break_grapple(fight, me)
        me.cover, me.wading = Cover.NONE if me.cover == before.cover else me.cover, False
    if me.status != Status.FIGHTING or health_left(me) <= 0 or me.arrives > fight.round:
        _take_out(fight, me)
    if fight.stage < Stage.WEAPON and fight.turn.fighter != index and not has(fight.standing, fight.turn.fighter):
        _drop_turn(fight)


@rule
def _take_out(fight: ExaltedFight, me: Fighter) -> None:
    attack, index = fight.attack, me.index
    break_grapple(fight, me)
    fight.standing &= ~only(index)
    attack.untried &= ~only(index)
    if fight.turn.fighter == index:
        _drop_turn(fight)
    elif index in (attack.attacker, attack.target, attack.guardian, attack.victim) or attack.kind == Kind.DISTRACT:
        _drop_attack(fight)
        if not has(fight.standing, fight.turn.fighter):
            _drop_turn(fight)


@rule
def give_turn(fight: ExaltedFight, index: int) -> None:
    """One whose turn is cut off before they have done anything still has it to come."""
    turn = fight.turn
    if turn.fighter != NOBODY and fight.stage == Stage.TURN and not turn.actions_used and not turn.moved:
        fighter(fight, turn.fighter).acted &= turn.only_target != NOBODY
    _drop_turn(fight)
    turn.fighter, fight.stage = index, Stage.TURN_START


@rule
def _drop_attack(fight: ExaltedFight) -> None:
    """What was paid for it stays paid."""
    for index in range(fight.count):
        end_spending(fighter(fight, index), False)
    clear(fight.attack)
    clear(fight.clash)
    fight.turn.sharing = fight.turn.landed = False
    fight.turn.blows = fight.turn.unshared = 0
    fight.stage = Stage.COUNTER


@rule
def _drop_turn(fight: ExaltedFight) -> None:
    _drop_attack(fight)
    for index in range(fight.count):
        for number in range(fighter(fight, index).charm_count):
            charm(fighter(fight, index), number).used = False
    end_chain(fight)
    clear(fight.turn)
    fight.stage = Stage.BETWEEN_TURNS
