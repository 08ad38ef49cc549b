"""Plays a solved duel: finds a real fight's state in the graph, and takes its best choice."""

import numpy as np

from sparring.agents.compiled import CompiledAgent, script_or_random
from sparring.agents.solver.graph import to_position
from sparring.agents.solver.induction import ValueTable, ValueView, best_choice
from sparring.agents.solver.positions import ABSENT, bucket_for, fits, pack
from sparring.envs.battle.agent import Player, pick_move, player_of
from sparring.envs.core.action_mask import is_legal
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import Fight, copy_fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import new, pointer
from sparring.envs.jit.records import Int64, Record, Ref


class Lookup(Record):
    table: Ref[ValueView]
    script: Ref[Player]
    position: Ref[Fight]
    key: Ptr[Int64]


@rule
def _find(lookup: Lookup, fight: Fight) -> int:
    graph, position = lookup.table.graph, lookup.position
    if fight.size != graph.start.size or fight.round < graph.start.round:
        return ABSENT
    copy_fight(position, fight)
    to_position(graph, position)
    if not fits(graph.positions, position):
        return ABSENT
    pack(graph.positions, position, lookup.key)
    return bucket_for(graph.positions, lookup.key)[0]


@kernel
def find_state(lookup: Lookup, fight: Fight) -> int:
    return _find(lookup, fight)


@kernel
def pick(fight: Fight, lookup: Lookup, noise: int) -> int:
    state = _find(lookup, fight)
    if state != ABSENT:
        choice, _ = best_choice(lookup.table, state, fight.round)
        move = lookup.table.graph.choices[choice].move
        if is_legal(fight, move):
            return move
    return pick_move(lookup.script, fight, noise)


class OptimalAgent(CompiledAgent):
    """A fight that has passed a clamp may leave the graph. There, it plays as `tactician` does."""

    def __init__(self, values: ValueTable) -> None:
        super().__init__("optimal", 0)
        self._values = values

    def compiled(self, ruleset: Ruleset) -> Player:
        return player_of(pick, self.lookup(ruleset))

    def lookup(self, ruleset: Ruleset) -> Lookup:
        if ruleset is not self._values.graph.ruleset:
            raise SparringError(f"This agent plays only {self._values.graph.encounter.origin}.")
        key = np.zeros(self._values.graph.view.positions.key_size, np.int64)
        script = script_or_random(ruleset, "tactician")
        return new(Lookup, table=self._values.table, script=script, position=new(ruleset.record), key=pointer(key))
