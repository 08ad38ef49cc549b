"""`expert`: the network proposes a few moves, and simulations that it scores decide between them."""

from pathlib import Path

from sparring.agents.neural.network import CompiledWeights
from sparring.agents.neural.policy_file import read_policy
from sparring.agents.neural.pretrained import PretrainedAgent, read_weights
from sparring.agents.search.racing import make_search, pick_by_racing
from sparring.agents.search.rollout import MAX_SIMULATIONS, parse_budget
from sparring.envs.battle.agent import Player, player_of
from sparring.envs.core.errors import SparringError
from sparring.envs.core.ruleset import Ruleset

CANDIDATES = 10
DEFAULT_SIMULATIONS = 600


class ExpertAgent(PretrainedAgent):
    """`expert`; `expert:2000` for a budget, and `expert:0` for lookahead alone; `expert:FILE.onnx` for your own."""

    def __init__(self, name: str = "expert", seed: int | None = None) -> None:
        super().__init__(name, seed)
        _, has_option, option = name.partition(":")
        self.simulations, self._content = DEFAULT_SIMULATIONS, b""
        self._own: dict[Ruleset, CompiledWeights] = {}
        if option.lower().endswith(".onnx"):
            self._content = read_policy(Path(option))
        elif has_option:
            if (simulations := parse_budget(option, least=0)) is None:
                raise SparringError(
                    f"{name!r}: an expert takes a budget of 0 to {MAX_SIMULATIONS:,} simulations, as in "
                    "'expert:2000', or a policy file, as in 'expert:runs/first/policy.onnx'."
                )
            self.simulations = simulations

    def weights(self, ruleset: Ruleset) -> CompiledWeights:
        if not self.name.lower().endswith(".onnx"):
            return super().weights(ruleset)
        if ruleset not in self._own:
            path = Path(self.name.partition(":")[2])
            self._own[ruleset] = CompiledWeights(read_weights(path, ruleset, self._content))
        return self._own[ruleset]

    def compiled(self, ruleset: Ruleset) -> Player:
        network = self.weights(ruleset).network(ruleset)
        return player_of(pick_by_racing, make_search(network, ruleset, self.simulations, CANDIDATES))
