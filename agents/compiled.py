"""Agents that run as machine code, so that whole matches need no Python."""

import random
from abc import abstractmethod

from sparring.envs.battle.agent import Agent, Player
from sparring.envs.battle.battle import Battle, checked_seed, move_for, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.action_mask import any_in, legal_targets, open_verbs, pop_verb
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.core.fight import Fight, move_of
from sparring.envs.core.registry import load_part
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import at, call, count, lowest


@kernel
def run_player(pick: int, fight: int, context: int, noise: int) -> int:
    return call(pick, fight, context, noise)


@kernel
def pick_at_random(address: int, context: int, noise: int) -> int:
    """Every legal move is equally likely."""
    fight = at(Fight, address)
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
    def __init__(self, name: str, seed: int | None = None) -> None:
        self.name = name
        self._noise = random.Random(checked_seed(seed))

    @abstractmethod
    def compiled(self, ruleset: Ruleset) -> Player: ...

    def choose(self, battle: Battle) -> Move:
        if battle.decision is None:
            raise IllegalMove("The fight is over: there is no move to choose.")
        encounter, fight = raw_state(battle)
        player = self.compiled(encounter.ruleset)
        return move_for(battle, run_player(player.pick, fight.address, player.context, self._noise.getrandbits(63)))


class _WithoutOptions(CompiledAgent):
    def __init__(self, name: str, seed: int | None = None) -> None:
        if ":" in name:
            raise SparringError(f"{name!r}: this agent takes no option. Write '{name.partition(':')[0]}'.")
        super().__init__(name, seed)


class RandomAgent(_WithoutOptions):
    def compiled(self, ruleset: Ruleset) -> Player:
        return Player(pick_at_random.address)


class ScriptedAgent(_WithoutOptions):
    """Plays each ruleset by the script that it registered under this name."""

    def compiled(self, ruleset: Ruleset) -> Player:
        return Player(load_part("scripts", ruleset.name)[self.name].address)
