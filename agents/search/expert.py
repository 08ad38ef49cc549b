"""`expert`: the network proposes a few moves, and simulations that it scores decide between them."""

from pathlib import Path

from sparring.agents.advice.advice import Adviser
from sparring.agents.neural.network import CompiledWeights
from sparring.agents.neural.policy_file import read_policy
from sparring.agents.neural.pretrained import read_weights
from sparring.agents.search.monte_carlo import MAX_SIMULATIONS
from sparring.agents.search.racing import Deliberation, install, leader, list_candidates, look_ahead, race
from sparring.envs.battle.agent import Player
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import Fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import RecordBuffer, at

CANDIDATES = 10
DEFAULT_SIMULATIONS = 600


@kernel
def pick(address: int, context: int, noise: int) -> int:
    mind, fight = at(Deliberation, context), at(Fight, address)
    list_candidates(mind, fight, CANDIDATES)
    look_ahead(mind, fight, noise if mind.simulations else 0)
    race(mind, fight, noise)
    return leader(mind).move


class ExpertAgent(Adviser):
    """`expert`; `expert:2000` for a budget, and `expert:0` for lookahead alone; `expert:FILE.onnx` for your own."""

    def __init__(self, name: str = "expert", seed: int | None = None) -> None:
        super().__init__(name, seed)
        _, has_option, option = name.partition(":")
        self.simulations, self._content = DEFAULT_SIMULATIONS, b""
        self._own: dict[Ruleset, CompiledWeights] = {}
        if option.lower().endswith(".onnx"):
            self._content = read_policy(Path(option))
        elif has_option:
            if not (option.isdecimal() and len(option) < 10 and int(option) <= MAX_SIMULATIONS):
                raise SparringError(
                    f"{name!r}: an expert takes a budget of 0 to {MAX_SIMULATIONS:,} simulations, as in "
                    "'expert:2000', or a policy file, as in 'expert:runs/first/policy.onnx'."
                )
            self.simulations = int(option)

    def weights(self, ruleset: Ruleset) -> CompiledWeights:
        if not self.name.lower().endswith(".onnx"):
            return super().weights(ruleset)
        if ruleset not in self._own:
            path = Path(self.name.partition(":")[2])
            self._own[ruleset] = CompiledWeights(read_weights(path, ruleset, self._content))
        return self._own[ruleset]

    def compiled(self, ruleset: Ruleset) -> Player:
        mind = RecordBuffer(Deliberation)
        return Player(
            pick.address, mind.address, (mind, install(mind.fields, self.weights(ruleset), ruleset, self.simulations))
        )
