"""Finds the network behind `trained` and `expert`."""

from functools import cache
from pathlib import Path

from sparring.agents.compiled import CompiledAgent
from sparring.agents.neural.network import CompiledWeights
from sparring.agents.neural.policy_file import read_policy
from sparring.agents.neural.weights import Weights, weights_in
from sparring.envs.core.errors import InvalidFile, SparringError
from sparring.envs.core.ruleset import Ruleset


def shipped_policy(ruleset: Ruleset) -> Path:
    if not ruleset.policy:
        raise SparringError(f"No trained opponent is shipped for {ruleset.name}. Make one with `sparring train`.")
    return ruleset.policy


def read_weights(path: Path, ruleset: Ruleset, content: bytes | None = None) -> Weights:
    content = read_policy(path) if content is None else content
    try:
        return weights_in(content, ruleset)
    except InvalidFile as error:
        raise InvalidFile(f"{path}: {error}") from None


@cache
def shipped_weights(ruleset: Ruleset) -> CompiledWeights:
    return CompiledWeights(read_weights(shipped_policy(ruleset), ruleset))


class PretrainedAgent(CompiledAgent):
    simulations = 0
    own_weights: CompiledWeights | None = None
    """In place of the shipped ones."""

    def weights(self, ruleset: Ruleset) -> CompiledWeights:
        return self.own_weights or shipped_weights(ruleset)
