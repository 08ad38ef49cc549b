"""Plays a solved duel: finds a real fight's state in the graph, and takes its best choice."""

from sparring.agents.compiled import CompiledAgent, ScriptedAgent
from sparring.agents.solver.graph import Web, choice_at, to_position
from sparring.agents.solver.induction import Plan, Strategies, best_choice
from sparring.agents.solver.positions import ABSENT, Store, fits, pack, slot_for
from sparring.envs.battle.agent import Player
from sparring.envs.core.action_mask import legal_targets
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import MOVE_STRIDE, Fight, copy_fight, has
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer, at, call
from sparring.envs.jit.records import Int64, Record


class Lookup(Record):
    plan: Int64
    script: Int64
    position: Int64  # The addresses of two scratch records.
    key: Int64


@rule
def _find(lookup: Lookup, fight: Fight) -> int:
    web = at(Web, at(Plan, lookup.plan).web)
    store = at(Store, web.store)
    if fight.size != store.record_size or fight.round < at(Fight, web.start).round:
        return ABSENT
    copy_fight(lookup.position, fight)
    to_position(web, at(Fight, lookup.position))
    if not fits(store, lookup.position):
        return ABSENT
    pack(store, lookup.position, lookup.key)
    return slot_for(store, lookup.key).number


@kernel
def find_state(address: int, context: int) -> int:
    return _find(at(Lookup, context), at(Fight, address))


@kernel
def pick(address: int, context: int, noise: int) -> int:
    fight, lookup = at(Fight, address), at(Lookup, context)
    plan, state = at(Plan, lookup.plan), _find(lookup, fight)
    if state != ABSENT:
        choice, _ = best_choice(plan, state, fight.round)
        move = choice_at(at(Web, plan.web), choice).move
        if has(legal_targets(fight, move // MOVE_STRIDE), move % MOVE_STRIDE):
            return move
    return call(lookup.script, address, 0, noise)


class OptimalAgent(CompiledAgent):
    """A fight that has passed a clamp may stray from the graph. There, it plays as `tactician` does."""

    def __init__(self, strategies: Strategies) -> None:
        super().__init__("optimal", 0)
        self._strategies = strategies

    def compiled(self, ruleset: Ruleset) -> Player:
        if ruleset is not self._strategies.graph.ruleset:
            raise SparringError(f"This agent plays only {self._strategies.graph.encounter.origin}.")
        lookup, position, key = RecordBuffer(Lookup), RecordBuffer(ruleset.record), RecordBuffer(ruleset.record)
        key.bytes[:] = 0
        fields = lookup.fields
        fields["plan"], fields["position"], fields["key"] = self._strategies.plan.address, position.address, key.address
        fields["script"] = ScriptedAgent("tactician").compiled(ruleset).pick
        return Player(pick.address, lookup.address, keep=(lookup, position, key, self._strategies))
