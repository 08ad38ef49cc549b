"""What a position is worth to one side, by the network's value head."""

from sparring.agents.neural.network import Network, ValueOutput, encode, value_head
from sparring.envs.core.fight import Fight, has, outcome_for, side_of, team
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY, Float64, Int64, Record, Ref
from sparring.envs.rl.reward import RewardView, final_reward

DRAW_COST = 0.8
"""On the scale of results, from -1 to 1. A draw is nearly as bad as a loss for both sides, so neither stalls."""
ROUND_COST = 0.01
"""Of each round to come, for a side that is sure to win. One that is sure to lose is in no hurry."""
LEAST_STAKES = 0.05


class Payoff(Record):
    """Puts one side's reward in the place of the result, scaled to lie in -1..1. The other side gets the opposite."""

    reward: Ref[RewardView]
    side: Int64
    scale: Float64
    encounter: Int64


@rule
def as_result(payoff: Payoff, side: int, reward: float) -> float:
    return payoff.scale * (reward if side == payoff.side else -reward)


@rule
def final_payoff(payoff: Payoff, fight: Fight, side: int) -> float:
    return as_result(payoff, side, final_reward(payoff.reward, fight, payoff.encounter, payoff.side))


@rule
def standing_viewer(fight: Fight, viewer: int) -> int:
    """The viewer, or an ally if the viewer is out."""
    allies = team(fight, side_of(fight, viewer))
    return viewer if has(fight.standing, viewer) or not allies else lowest(allies)


@rule
def predict(network: Network, fight: Fight, viewer: int, out: ValueOutput) -> None:
    """The value head's output, or for a fight that is over, the truth."""
    if fight.over:
        out.result, out.draw, out.rounds = outcome_for(fight, side_of(fight, viewer)), fight.winner == NOBODY, 0
    else:
        encode(network, fight, standing_viewer(fight, viewer))
        value_head(network, out)


@rule
def utility_of(output: ValueOutput, root_value: float) -> float:
    return output.result - DRAW_COST * output.draw - ROUND_COST * (1 + root_value) / 2 * output.rounds


@rule
def stakes_of(value: float) -> float:
    """The utilities of moves differ in proportion to the root of this. It is least in a fight that is decided."""
    return 1 - value**2 + LEAST_STAKES
