"""Positions in which one-ply lookahead overrules the policy, to be learnt from as in expert iteration.

A move that decides only a rare kind of position is seldom tried there, so its advantage is seldom seen. The
critic is better at such positions than the policy, and can be asked about every legal move at once.
"""

from typing import Annotated

from sparring.agents.neural.network import Network, ScoredMove, encode, policy_head, promote_best
from sparring.agents.search.evaluator import NetworkEvaluator, make_evaluator, set_root
from sparring.agents.search.one_ply import Lookahead, Outlook, look_one_ply, make_lookahead, stratified_seeds
from sparring.envs.core.action_mask import NO_MOVE
from sparring.envs.core.fight import Fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import local, new
from sparring.envs.jit.records import Float64, Record, Ref
from sparring.training.selfplay.samples import Section, has_room_for_moves, keep

MOST_RIVALS = 24
"""The policy's likeliest moves, past which none is tried."""
SCREENING_SAMPLES, DECIDING_SAMPLES = 4, 24
FINALISTS = 2


class Teacher(Record):
    look: Ref[Lookahead]
    evaluator: Ref[NetworkEvaluator]
    margin: Float64  # A smaller gain may be the critic's error.
    weight: Float64
    rivals: Annotated[list[ScoredMove], MOST_RIVALS]  # Each `logit` becomes a utility.


def make_teacher(network: Network, ruleset: Ruleset, margin: float, weight: float) -> Teacher:
    look, evaluator = make_lookahead(network, ruleset, SCREENING_SAMPLES), make_evaluator(network, ruleset)
    return new(Teacher, look=look, evaluator=evaluator, margin=margin, weight=weight)


@rule
def _utility(teacher: Teacher, fight: Fight, move: int) -> float:
    outlook = local(Outlook)
    look_one_ply(teacher.look, teacher.evaluator, fight, move, outlook)
    return outlook.utility


@rule
def _best_rival(teacher: Teacher, rivals: int) -> ScoredMove:
    best = teacher.rivals[1]
    for place in range(2, rivals):
        if teacher.rivals[place].logit > best.logit:
            best = teacher.rivals[place]
    return best


@rule
def _better_move(teacher: Teacher, fight: Fight, noise: int) -> tuple[int, float]:
    """A move that beats the policy's own by more than the margin, and by how much more. Otherwise NO_MOVE."""
    look, network, own = teacher.look, teacher.look.network, teacher.rivals[0]
    set_root(teacher.evaluator, fight)
    policy_head(network, fight)
    rivals = min(network.move_count, MOST_RIVALS)
    for place in range(rivals):
        teacher.rivals[place].move = promote_best(network, place).move
    look.samples = SCREENING_SAMPLES
    stratified_seeds(look, noise)
    for place in range(rivals):
        teacher.rivals[place].logit = _utility(teacher, fight, teacher.rivals[place].move)
    if _best_rival(teacher, rivals).logit <= own.logit + teacher.margin:
        return NO_MOVE, 0.0
    # New dice, since the best of many is likely to have had the luck of the first.
    look.samples = DECIDING_SAMPLES
    stratified_seeds(look, noise + 1)
    better, most, to_beat = NO_MOVE, 0.0, _utility(teacher, fight, own.move) + teacher.margin
    for _ in range(FINALISTS):
        rival = _best_rival(teacher, rivals)
        gain = _utility(teacher, fight, rival.move) - to_beat if rival.logit > own.logit else 0.0
        if gain > most:
            better, most = rival.move, gain
        rival.logit = own.logit
    return better, most


@rule
def teach(teacher: Teacher, section: Section, fight: Fight, noise: int) -> None:
    """Keep the position as a lesson, if there is one in it."""
    move, gain = _better_move(teacher, fight, noise)
    if move == NO_MOVE:
        return
    network = teacher.look.network
    encode(network, fight, fight.decider)
    policy_head(network, fight)
    if has_room_for_moves(section, network):
        sample = keep(section, network, fight, fight.decider, network.move_count)
        sample.taught, sample.advantage, sample.weight = True, teacher.weight * gain, 1.0
        while network.moves[sample.played].move != move:
            sample.played += 1
