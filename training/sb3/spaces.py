"""Tells from a model's spaces which env it was made for. A model that was saved and loaded has nothing else."""

from typing import Any

from gymnasium.spaces import Box, Discrete, Space

from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.core.registry import RULESETS, env_versions
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.core.versions import PinnedSpaces, pinned_spaces


def matching_spaces(observations: Space[Any], actions: Space[Any], ruleset: str | None = None) -> list[PinnedSpaces]:
    """Those of every ruleset and version that have these sizes. There is at least one."""
    found = []
    if isinstance(observations, Box) and isinstance(actions, Discrete):
        for rules in map(get_ruleset, [ruleset] if ruleset else RULESETS):
            for version in env_versions(rules.name):
                slots, spare = divmod(int(actions.n), len(pinned_spaces(rules, 2, version).verb_names))
                if not spare and 2 <= slots <= MAX_FIGHTERS:
                    found.append(pinned_spaces(rules, slots, version))
    if found := [spaces for spaces in found if observations.shape == (spaces.observation_size,)]:
        return found
    raise SparringError(
        f"This model has observations of the shape {observations.shape} and the actions {actions}, which are not "
        f"the spaces of any {ruleset or 'Sparring'} env. Train it on one, with no wrapper that changes them."
    )
