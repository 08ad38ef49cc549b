"""The one rollout behind `search`, `expert` and advice: play a move on a fork, play on, and evaluate."""

from collections.abc import Callable
from typing import TypeVar

from sparring.agents.search.common_random_numbers import CommonRandomNumbers, begin_round, play_seeded
from sparring.agents.stopping import Signal, current_signal
from sparring.envs.battle.agent import Player, pick_move
from sparring.envs.core.fight import DecisionKind, Fight, copy_fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Float64, Int64, Record, Ref

MAX_SIMULATIONS = 1_000_000


class Evaluator(Record):
    """The base of what an `evaluate` kernel works with."""

    result: Float64  # Where the score counts more than the result, the kernel leaves the result alone here.


class Rollout(Record):
    evaluate: Callable[[Fight, Evaluator, int], float]  # `(fight, evaluator, viewer)`: a kernel.
    evaluator: Ref[Evaluator]
    policy: Ref[Player]  # Plays both sides.
    horizon: Int64  # The fork is evaluated at the ends of so many rounds.
    decay: Float64  # The share of the score that each evaluation leaves to those that follow.
    follow_ups: Int64  # So many more moves of the decider's turn, up to its first roll, are `planner`'s.
    planner: Ref[Player]
    stop: Ref[Signal | None]  # Once it is raised, a rollout takes no time and means nothing.

    fork: Ref[Fight]
    dice: CommonRandomNumbers
    work: Int64  # Decisions played, each weighted by how long it takes.
    result: Float64  # The evaluator's results in the last rollout, weighted as its scores were.


E = TypeVar("E", bound=Evaluator)


def make_rollout(
    ruleset: Ruleset,
    evaluate: Callable[[Fight, E, int], float],
    evaluator: E,
    policy: Player,
    horizon: int,
    decay: float,
) -> Rollout:
    rollout = new(Rollout, evaluate=evaluate, evaluator=evaluator, policy=policy, horizon=horizon, decay=decay)
    rollout.fork, rollout.dice.play = new(ruleset.record), ruleset.play.quiet
    rollout.stop = current_signal()
    return rollout


@rule
def roll_out(rollout: Rollout, fight: Fight, move: int, seed: int) -> float:
    """How well a move goes for the decider. Rollouts with the same seed meet the same dice."""
    if rollout.stop and rollout.stop.raised:
        return 0.0
    fork, viewer, dice = rollout.fork, fight.decider, rollout.dice
    copy_fight(fork, fight)
    follow_ups = rollout.follow_ups if fight.decision_kind == DecisionKind.TURN else 0
    score, result, weight, value = 0.0, 0.0, 1.0, 0.0
    for _ in range(rollout.horizon):
        this_round = fork.round
        begin_round(dice, fork)
        while not fork.over and fork.round == this_round:
            noise = play_seeded(dice, fork, move, seed)
            rollout.work += count(fork.standing) + 4
            follow_ups = follow_ups - 1 if fork.decider == viewer and not dice.rolls[viewer] else -1
            if not fork.over:
                move = pick_move(rollout.planner if follow_ups >= 0 else rollout.policy, fork, noise)
        value = rollout.evaluate(fork, rollout.evaluator, viewer)
        if fork.over:
            break
        score += weight * (1 - rollout.decay) * value
        result += weight * (1 - rollout.decay) * rollout.evaluator.result
        weight *= rollout.decay
    rollout.result = result + weight * rollout.evaluator.result
    return score + weight * value


def parse_budget(text: str, least: int) -> int | None:
    """A number of simulations as an agent's option gives it, or None if it is not one that is allowed."""
    return int(text) if text.isdecimal() and len(text) < 10 and least <= int(text) <= MAX_SIMULATIONS else None
