"""X37, X62: tasks, which win the fight or change it."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import enemies_of, pop, side_of
from sparring.envs.exalted.effects import Part
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.conditions import Context, attack_context
from sparring.envs.exalted.rules.defense import lower_defense
from sparring.envs.exalted.rules.dice import passes
from sparring.envs.exalted.rules.field import NOWHERE, together, zone_at
from sparring.envs.exalted.rules.pools import action_pool, roll_action
from sparring.envs.exalted.rules.triggers import do_deed
from sparring.envs.exalted.rules.turns import declare_victory
from sparring.envs.exalted.state import UNDECIDED, Action, ExaltedFight, Fighter, Stage, Task, fighter, weapon
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import assign, local
from sparring.envs.jit.records import NOBODY


@rule
def is_open_to(task: Task, side: int) -> bool:
    return task.side == side and task.progress < task.needed


@rule
def task_of(fight: ExaltedFight, side: int) -> int:
    """The number of a side's first task that is not finished, or NOWHERE."""
    for number in range(fight.task_count):
        if is_open_to(fight.tasks[number], side):
            return number
    return NOWHERE


@rule
def task_at(fight: ExaltedFight, me: Fighter) -> int:
    """The same, of those at which the fighter stands."""
    for number in range(fight.task_count):
        if is_open_to(fight.tasks[number], side_of(fight, me.index)) and together(fight.tasks[number].at, me.at):
            return number
    return NOWHERE


@rule
def task_here(fight: ExaltedFight, me: Fighter) -> Action:
    """The kind of action that working here is, or NONE."""
    number = task_at(fight, me)
    return Action.NONE if number == NOWHERE else Action.SOCIAL if fight.tasks[number].social else Action.TASK


@rule
def work(fight: ExaltedFight, me: Fighter) -> None:
    task = fight.tasks[task_at(fight, me)]
    note(fight, Event.TASK, me.index)
    lower_defense(me, 1)
    successes = roll_action(fight, me, action_pool(fight, me, task.pool))
    if not passes(fight, successes, task.difficulty):
        return
    task.progress = min(task.progress + successes, task.needed)
    note(fight, Event.TASK_PROGRESS, me.index, NOBODY, task.progress, task.needed)
    if task.progress == task.needed and task.wins:
        declare_victory(fight, task.side)
    elif task.progress == task.needed:
        _finish(fight, me, task)


@rule(cold=True)
def _finish(fight: ExaltedFight, me: Fighter, task: Task) -> None:
    zone, context, admitted = task.zone, local(Context), task.admits & fight.awaited
    note(fight, Event.TASK_DONE, me.index)
    if task.changes_zone:
        assign(fight.zones[zone_at(fight, zone.at.x, zone.at.y)], zone)
        note(fight, Event.ZONE_CHANGED, NOBODY, NOBODY, zone.at.x, zone.at.y)
    attack_context(context, fight, me, me, weapon(me, me.main_weapon), UNDECIDED)
    do_deed(fight, me, task.deed, Part.USER, context)
    for index in range(fight.count):
        each = fighter(fight, index)
        if together(each.at, zone.at) and task.changes_zone:
            each.cover = min(each.cover, zone.cover)
        if together(each.at, zone.at) and enemies_of(fight, me.index) >> index & 1:
            context.target = index
            do_deed(fight, me, task.deed, Part.TARGET, context)
    while admitted:
        index, admitted = pop(admitted)
        fighter(fight, index).arrives = fight.round + 1
    if fight.turn.extra_attacks:
        fight.stage = Stage.COUNTER
