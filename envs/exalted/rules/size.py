"""X61: Legendary Size."""

from sparring.envs.exalted.effects import ATTACKERS_TRIGGERS, ATTACKING, PART_OF
from sparring.envs.exalted.rules.conditions import Context, applies, attack_context
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.state import MAX_INITIATIVE, ExaltedFight, Fighter, Kind, Weapon, charm
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import local

CRASHING_DICE = 10
LEVELS_PAST_STRENGTH = 3


@rule
def dwarfs(fight: ExaltedFight, target: Fighter, me: Fighter, arm: Weapon, kind: int) -> bool:
    """Whether a target's size protects it from an attack."""
    return target.legendary_size and not me.legendary_size and not _is_magical(fight, me, target, arm, kind)


@rule(cold=True)
def _is_magical(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int) -> bool:
    """An Excellency is spent on it, or a Charm bears on it."""
    context = local(Context)
    attack_context(context, fight, me, target, arm, kind)
    for number in range(me.charm_count):
        known = charm(me, number)
        for index in range(known.first_clause, known.last_clause if known.active else 0):
            clause = me.clauses[index]
            offensive = PART_OF[clause.effect] & ATTACKING or clause.upon & ATTACKERS_TRIGGERS
            if offensive and applies(known, clause, context):
                return True
    return me.bought_dice > 0


@rule
def most_damage(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int, dice: int) -> int:
    if not dwarfs(fight, target, me, arm, kind):
        return MAX_INITIATIVE
    if kind == Kind.DECISIVE:
        return LEVELS_PAST_STRENGTH + me.strength
    return MAX_INITIATIVE if dice >= CRASHING_DICE or crashed(target) or target.group else target.initiative - 1
