"""Agents that run as machine code, so that whole matches need no Python."""

import random
from abc import abstractmethod
from importlib import import_module

from sparring.envs.core.agent import Agent, Player
from sparring.envs.core.battle import Battle, checked_seed, innards, move_for
from sparring.envs.core.compiler import kernel
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.core.fight import Fight, move_of
from sparring.envs.core.legality import any_in, legal_targets, open_verbs, pop_verb
from sparring.envs.core.memory import at, call, count, lowest
from sparring.envs.core.moves import Move
from sparring.envs.core.ruleset import Ruleset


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
        encounter, fight = innards(battle)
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
    """Plays each ruleset by the kernel `pick` of the module `scripts/RULESET/NAME`."""

    def compiled(self, ruleset: Ruleset) -> Player:
        return Player(import_module(f"sparring.agents.scripts.{ruleset.name}.{self.name}").pick.address)
