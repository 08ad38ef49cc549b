"""Completes and checks a fight that comes from outside: its tasks, its fighters, and the turn in progress."""

from sparring.envs.core.checks import opposed, require
from sparring.envs.core.fight import has, on_side, side_of
from sparring.envs.exalted.encounter.pending import check_attack, check_step
from sparring.envs.exalted.encounter.validation import check_fighters
from sparring.envs.exalted.rules.field import zone_at
from sparring.envs.exalted.rules.triggers import in_chain
from sparring.envs.exalted.rules.weapons import drawable
from sparring.envs.exalted.state import UNROLLED, Action, ExaltedFight, Fighter, Kind, Stage, Turn, fighter
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import assign, is_blank, local
from sparring.envs.jit.records import NOBODY

_NOT_PENDING = (
    "{name:attack|clash}: cannot be pending at the stage `{stage:" + "|".join(Stage.__members__).lower() + "}`."
)


@rule
def resume(fight: ExaltedFight) -> None:
    _check_tasks(fight)
    check_fighters(fight)
    attack, stage = fight.attack, fight.stage
    if fight.over:
        fight.decider = 0
        idle = attack.attacker == NOBODY and fight.clash.attacker == NOBODY
        require(idle, "attack: cannot be pending in a fight that is over.")
        return
    if stage >= Stage.WEAPON:
        check_attack(fight, attack, False)
        _imply_turn(fight)
        check_step(fight)
    else:
        require(is_blank(attack) and is_blank(fight.clash), _NOT_PENDING, NOBODY, is_blank(attack), stage)
        if stage >= Stage.FOLLOW_UP and fight.turn.fighter != NOBODY:
            _imply_action(fight)
    _check_turn(fight)


@rule
def _check_tasks(fight: ExaltedFight) -> None:
    for number in range(fight.task_count):
        task, finished = fight.tasks[number], "tasks[{number}].progress: must be less than the {needed} needed."
        require(task.progress <= task.needed - (task.wins and not fight.over), finished, NOBODY, number, task.needed)
        if task.changes_zone and task.progress == task.needed:
            assign(fight.zones[zone_at(fight, task.zone.at.x, task.zone.at.y)], task.zone)


@rule
def _imply_turn(fight: ExaltedFight) -> None:
    """What a pending attack says of the turn."""
    turn, attack = fight.turn, fight.attack
    me = fighter(fight, attack.target if attack.counter else attack.attacker)
    fits = turn.fighter == NOBODY or turn.fighter == me.index
    require(fits, "turn.fighter: must be the attacker, or the target of a counterattack.")
    turn.fighter = me.index
    _imply_action(fight)


@rule
def _imply_action(fight: ExaltedFight) -> None:
    """An attack that is pending, or that is being answered or followed up, was the turn's action."""
    turn, me = fight.turn, fighter(fight, fight.turn.fighter)
    if turn.actions_used or in_chain(fight):  # What a Charm grants may come before the turn's action.
        return
    turn.actions_used, turn.first_action = 1, Action.ATTACK
    if not turn.same_tick and me.initiative != UNROLLED:
        for index in range(fight.count):
            turn.same_tick |= (fighter(fight, index).initiative == me.initiative) << index


@rule
def _check_turn(fight: ExaltedFight) -> None:
    turn, stage = fight.turn, fight.stage
    if stage == Stage.BETWEEN_TURNS:
        require(is_blank(turn), "turn: cannot be in progress at the stage `between_turns`.")
        return
    require(turn.fighter != NOBODY, "turn.fighter: is missing. Say whose turn it is.")
    require(has(fight.standing, turn.fighter) or stage >= Stage.LATE, "turn.fighter: is out of the fight.")
    me = fighter(fight, turn.fighter)
    if stage > Stage.DELAYED:
        _check_begun_turn(fight, turn, me)
        _check_sharing(fight, turn)
        return
    rest = local(Turn)
    assign(rest, turn)
    rest.fighter = NOBODY
    require(is_blank(rest), "turn: has not begun at this stage. Give only its `fighter`.")
    require(me.delaying or stage != Stage.DELAYED, "stage: needs the turn's fighter to be `delaying`.")


@rule
def _check_begun_turn(fight: ExaltedFight, turn: Turn, me: Fighter) -> None:
    if turn.only_target == NOBODY:
        me.acted, me.delaying = True, False
    else:
        require(opposed(fight, me.index, turn.only_target), "turn.only_target: must name an enemy.")
    require(not me.restrained, "turn.fighter: is restrained, and so has no turn.")
    if turn.actions_used and turn.first_action == Action.NONE:
        turn.first_action = Action.WHOLE
    turn.grapple_owed |= me.control > 0 and not turn.actions_used
    require(me.control > 0 or not turn.grapple_owed, "turn.grapple_owed: needs control of a grapple.")
    require(me.holding != NOBODY or not turn.dragging, "turn.dragging: needs a victim in `holding`.")
    require(not on_side(fight, side_of(fight, me.index), turn.counters), "turn.counters: must name enemies.")
    require(fight.stage != Stage.DRAW or drawable(me), "stage: is `draw`, but the fighter has nothing to draw.")


@rule
def _check_sharing(fight: ExaltedFight, turn: Turn) -> None:
    """X57, X58."""
    attack, stage, owed = fight.attack, fight.stage, turn.extra_attacks + turn.blows
    require(stage >= Stage.FOLLOW_UP or not owed, "turn: owes attacks only at the stage `follow_up`.")
    require(stage != Stage.FOLLOW_UP or owed, "stage: needs `turn.extra_attacks`.")
    shared = turn.blows + turn.unshared + turn.landed + attack.share
    require(turn.sharing or not shared, "turn.sharing: must be true, while Initiative is being shared.")
    rolling = stage >= Stage.WEAPON and attack.kind == Kind.DECISIVE and not attack.counter
    require(turn.blows or rolling or not turn.sharing, "turn.sharing: needs `blows` to come.")
