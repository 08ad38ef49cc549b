"""`greedy`: close with the nearest enemy and spend all on damage, with no tags and no Momentum kept back."""

from sparring.agents.rulesets.momentum.scripts.approach import approach, recover
from sparring.envs.core.action_mask import NO_MOVE, is_open, legal_targets
from sparring.envs.core.fight import DecisionKind, enemies_of, move_of, pop
from sparring.envs.jit.compiler import quiet_kernel, rule
from sparring.envs.jit.records import Record
from sparring.envs.momentum.rules.damage import body_left
from sparring.envs.momentum.rules.grid import nearest_of, where
from sparring.envs.momentum.state import MomentumFight
from sparring.envs.momentum.verbs import Verb


@quiet_kernel
def pick(fight: MomentumFight, context: Record, noise: int) -> int:
    return _act(fight) if fight.decision_kind == DecisionKind.TURN else _react(fight)


@rule
def _react(fight: MomentumFight) -> int:
    """Always defend, and never Assist or Interfere."""
    for verb in (Verb.BLOCK, Verb.PARRY, Verb.DODGE, Verb.MITIGATE):
        if is_open(fight, verb):
            return move_of(verb, fight.decider)
    return move_of(Verb.DECLINE, fight.decider)


@rule
def _act(fight: MomentumFight) -> int:
    index = fight.decider
    chosen = recover(fight)
    if chosen == NO_MOVE:
        chosen = _cast(fight)
    if chosen == NO_MOVE:
        chosen = _on_weakest(fight, Verb.ATTACK)
    if chosen == NO_MOVE:
        chosen = _on_weakest(fight, Verb.PUNCH)
    if chosen == NO_MOVE and fight.turn.attacks == 0 and enemies_of(fight, index):
        chosen = approach(fight, nearest_of(fight, enemies_of(fight, index), where(fight, index)))
    return move_of(Verb.END_TURN, index) if chosen == NO_MOVE else chosen


@rule
def _cast(fight: MomentumFight) -> int:
    """The first spell that does damage."""
    fighter = fight.fighters[fight.decider]
    for number in range(fighter.spell_count):
        if fighter.spells[number].damage and fighter.spells[number].spirit <= fighter.spirit:
            if is_open(fight, Verb.BUILD_1 + number):
                return move_of(Verb.BUILD_1 + number, fight.decider)
            return _on_weakest(fight, Verb.CAST_1 + number)
    return NO_MOVE


@rule
def _on_weakest(fight: MomentumFight, verb: int) -> int:
    targets, chosen, least = legal_targets(fight, verb), NO_MOVE, 0
    while targets:
        target, targets = pop(targets)
        if chosen == NO_MOVE or body_left(fight.fighters[target]) < least:
            chosen, least = move_of(verb, target), body_left(fight.fighters[target])
    return chosen
