"""Which Exalted fights are the same to the solver."""

from sparring.envs.core.fight import has, only
from sparring.envs.core.ruleset import Abstraction
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.state import ExaltedFight, fighter
from sparring.envs.jit.compiler import kernel


@kernel
def simplify(fight: ExaltedFight, clamp: int) -> bool:
    clamped, hiding = False, fight.zone_count > 0
    for index in range(fight.count):
        me = fighter(fight, index)
        if has(fight.awaited, index):
            continue
        bounded = min(max(me.initiative, -(clamp // 2)), clamp)
        clamped |= bounded != me.initiative
        me.initiative, me.shifts = bounded, 0
        hiding |= me.hidden
        if crashed(me):  # X12: leaving Crash sets it anew.
            me.crash_immunity = 0
        if me.acted:  # X14
            fight.turn.same_tick &= ~only(index)
    if not fight.awaited:  # X39, X63: an ambush and an arrival are all that tell rounds apart.
        fight.round = hiding and fight.round == 1
    return clamped


ABSTRACTION = Abstraction(
    simplify,
    dropped="a crashed fighter's immunity to the crash bonus, the tick of one who has acted, and the count of Shifts",
    clamped=lambda clamp: f"Initiative, to {-(clamp // 2)}..{clamp}",
    shrink="two or three health levels, pools of five dice or so, no motes, a lower --clamp, "
    "and rules.ban for all that is beside the point (move, disengage, flurry, aim, delay, grapple, disarm)",
)
