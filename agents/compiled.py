"""Agents that run as machine code, so that whole matches need no Python."""

import random
from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from sparring.agents.stopping import interruptibly
from sparring.envs.battle.agent import Agent, Player, pick_move, player_of
from sparring.envs.battle.battle import Battle, checked_seed, move_for, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.action_mask import any_in, legal_targets, open_verbs, pop_verb
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.core.fight import Fight, move_of
from sparring.envs.core.registry import load_part
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.bits import count, lowest
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.records import Record


@kernel
def run_player(player: Player, fight: Fight, noise: int) -> int:
    return pick_move(player, fight, noise)


@kernel
def pick_at_random(fight: Fight, context: Record, noise: int) -> int:
    """Every legal move is equally likely."""
    total = 0
    verbs = open_verbs(fight)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        total += count(legal_targets(fight, verb))
    skip = noise % total
    verb, verbs = pop_verb(open_verbs(fight))
    while skip >= count(legal_targets(fight, verb)):
        skip -= count(legal_targets(fight, verb))
        verb, verbs = pop_verb(verbs)
    targets = legal_targets(fight, verb)
    for _ in range(skip):
        targets &= targets - 1
    return move_of(verb, lowest(targets))


class CompiledAgent(Agent):
    simulations = 0
    """Its budget for a move, if it searches."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        self.name, self._seed = name, checked_seed(seed)

    @cached_property
    def _noise(self) -> random.Random:
        """Made on first use: a match makes many agents, and draws on none of these."""
        return random.Random(self._seed)

    @abstractmethod
    def compiled(self, ruleset: Ruleset) -> Player: ...

    def choose(self, battle: Battle) -> Move:
        if battle.decision is None:
            raise IllegalMove("The fight is over: there is no move to choose.")
        encounter, fight = raw_state(battle)

        def pick() -> int:
            return run_player(self.compiled(encounter.ruleset), fight.record, self._noise.getrandbits(63))

        return move_for(battle, interruptibly(pick) if self.simulations else pick())


class _WithoutOptions(CompiledAgent):
    def __init__(self, name: str, seed: int | None = None) -> None:
        if ":" in name:
            raise SparringError(f"{name!r}: this agent takes no option. Write '{name.partition(':')[0]}'.")
        super().__init__(name, seed)


class RandomAgent(_WithoutOptions):
    def compiled(self, ruleset: Ruleset) -> Player:
        return player_of(pick_at_random)


class ScriptedAgent(_WithoutOptions):
    """Plays each ruleset by the script that it registered under this name."""

    def compiled(self, ruleset: Ruleset) -> Player:
        if self.name not in scripts_of(ruleset):
            raise SparringError(f"The ruleset {ruleset.name} has no script {self.name!r}. Try 'search' or 'random'.")
        return script_or_random(ruleset, self.name)


def scripts_of(ruleset: Ruleset) -> Mapping[str, Any]:
    return load_part("scripts", ruleset.name) or {}


def script_or_random(ruleset: Ruleset, name: str) -> Player:
    """For code that leans on a script, and must also work for a ruleset that has none."""
    return player_of(scripts_of(ruleset).get(name, pick_at_random))
