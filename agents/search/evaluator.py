"""What a position is worth to `expert`: the utility that training uses, and in a decided fight, the margin.

When every move wins, or every move loses, the value head tells moves apart by its errors alone. Wounds and fighters
lost are facts, so they take over.
"""

from sparring.agents.neural.network import Network, ValueOutput, features_of, observation_size
from sparring.agents.search.rollout import Evaluator
from sparring.agents.search.utility import predict, standing_viewer, utility_of
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.fight import Fight, has, outcome_for, pop, side_of, team
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import local, new, zero_items
from sparring.envs.jit.records import Float64, Int64, Ref

MARGIN_WORTH = 0.1
"""The utility of an unhurt side over one that is wiped out, in a fight whose result is certain."""
HEALTH_FEATURES = ("health_share", "health", "present")
"""The first of these that a ruleset's fighters have is taken for the share of health that is left."""
SETBACK_FEATURE = "crashed"
"""Where a ruleset's fighters have it: a state that they should seldom bring on themselves."""


class NetworkEvaluator(Evaluator):
    network: Ref[Network]
    lead: Int64  # The indices of those features.
    health: Int64
    setback: Int64  # -1 if there is none.
    root_value: Float64  # The result that the side expected before it moved.
    root_round: Int64
    root_set_back: bool


def make_evaluator(network: Network, ruleset: Ruleset) -> NetworkEvaluator:
    features = ruleset.fighter_feature_names
    health = next(features.index(name) for name in HEALTH_FEATURES if name in features)
    setback = features.index(SETBACK_FEATURE) if SETBACK_FEATURE in features else -1
    lead = ruleset.fight_feature_names.index("lead")
    return new(NetworkEvaluator, network=network, lead=lead, health=health, setback=setback)


@rule
def is_set_back(evaluator: NetworkEvaluator, fight: Fight, viewer: int) -> bool:
    """Or out of the fight. Call it once the fight has been observed for the viewer."""
    if evaluator.setback < 0 or outcome_for(fight, side_of(fight, viewer)) > 0:
        return False
    return not has(fight.standing, viewer) or features_of(evaluator.network, 0)[evaluator.setback] > 0


@rule
def set_root(evaluator: NetworkEvaluator, fight: Fight) -> None:
    """Encode the position that a search starts from, and note how the decider stands."""
    output = local(ValueOutput)
    predict(evaluator.network, fight, fight.decider, output)
    evaluator.root_value, evaluator.root_round = output.result, fight.round
    evaluator.root_set_back = is_set_back(evaluator, fight, fight.decider)


@rule
def _condition(evaluator: NetworkEvaluator, fight: Fight, viewer: int, side: int) -> float:
    """From 0 to 1. Half of a fighter's share is for being in the fight, and half for health."""
    members, total = team(fight, side), 0.0
    while members:
        index, members = pop(members)
        total += (1 + features_of(evaluator.network, slot_of(fight, viewer, index))[evaluator.health]) / 2
    return total / (fight.count - fight.split if side else fight.split)


@rule
def _margin(evaluator: NetworkEvaluator, fight: Fight, viewer: int) -> float:
    """Call `predict` first. `lead` adds what else the ruleset counts as being ahead, such as Initiative."""
    network, side = evaluator.network, side_of(fight, viewer)
    lead, outcome = network.observation[evaluator.lead] + 0.0, outcome_for(fight, side)
    if fight.over:
        zero_items(network.observation, observation_size(network, fight.count))
        network.observe(fight, network.observation, viewer)
        lead = outcome
    # Foes who outlive a win count for nothing, or a side would put off its goal to hunt them.
    theirs = 0.0 if outcome > 0 else _condition(evaluator, fight, viewer, 1 - side)
    return _condition(evaluator, fight, viewer, side) - theirs + lead / 2


@rule
def evaluate(fight: Fight, evaluator: NetworkEvaluator, viewer: int) -> float:
    output, value = local(ValueOutput), evaluator.root_value
    predict(evaluator.network, fight, viewer, output)
    evaluator.result = output.result
    output.rounds += fight.round - evaluator.root_round
    margin = _margin(evaluator, fight, standing_viewer(fight, viewer))
    return utility_of(output, value) + MARGIN_WORTH * value**2 * margin


@kernel
def evaluate_by_network(fight: Fight, evaluator: NetworkEvaluator, viewer: int) -> float:
    return evaluate(fight, evaluator, viewer)
