"""Finds the network behind `trained` and `expert`."""

from functools import cache
from pathlib import Path

from sparring.agents.compiled import CompiledAgent
from sparring.agents.neural.network import CompiledWeights
from sparring.agents.neural.policy_file import read_policy
from sparring.agents.neural.weights import Weights, weights_in
from sparring.envs.core.errors import SparringError
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.encounters.io.files import errors_in


def shipped_policy(ruleset: Ruleset) -> Path:
    if not ruleset.policy:
        raise SparringError(f"No trained opponent is shipped for {ruleset.name}. Make one with `sparring train`.")
    return ruleset.policy


def read_weights(path: Path, ruleset: Ruleset, content: bytes | None = None) -> Weights:
    """Only the weights are used, but a file that could not be played as it is, is refused here too."""
    content = read_policy(path) if content is None else content
    with errors_in(path):
        weights = weights_in(content, ruleset)
    if path != ruleset.policy:
        from sparring.agents.neural.onnx_agent import PolicyAgent  # The shipped opponents need no ONNX Runtime.

        PolicyAgent(path, content).try_out(ruleset)
    return weights


@cache
def shipped_weights(ruleset: Ruleset) -> CompiledWeights:
    return CompiledWeights(read_weights(shipped_policy(ruleset), ruleset))


class PretrainedAgent(CompiledAgent):
    own_weights: CompiledWeights | None = None
    """In place of the shipped ones."""

    def weights(self, ruleset: Ruleset) -> CompiledWeights:
        return self.own_weights or shipped_weights(ruleset)
