"""`trained:showy`: among the moves that cost little, it plays a tactic that its side has not used in this fight."""

from functools import cache, cached_property
from typing import Annotated

from sparring.agents.compiled import run_player
from sparring.agents.neural.styles import verbs_named
from sparring.agents.neural.trained import TrainedAgent, meaning_of
from sparring.agents.search.memory import Memory, recall
from sparring.agents.search.racing import MAX_CANDIDATES, SearchState, list_candidates, look_ahead, make_search
from sparring.envs.battle.agent import Player, player_of
from sparring.envs.battle.battle import Battle, move_for, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.errors import IllegalMove
from sparring.envs.core.fight import MOVE_STRIDE, Fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer, assign, new
from sparring.envs.jit.records import Int64, Record, Ref

MOST_COST = 0.025
"""The utility that a new tactic may cost, as `expert:0` estimates it."""
MAX_TACTICS = 63


class Showy(Record):
    search: Ref[SearchState]
    memory: Ref[Memory]
    tactics: Annotated[list[Int64], MAX_VERBS]  # For each verb, a bit for each tactic that it uses.


@kernel
def pick(fight: Fight, showy: Showy, noise: int) -> int:
    search, used = showy.search, recall(showy.memory, fight)
    if used.fresh:
        used.past = _presumed_used(fight, noise)
    list_candidates(search, fight)
    move = search.candidates[0].move
    if not _tactics_of(showy, move) & ~used.past and _keep_new_tactics(showy, used.past):
        look_ahead(search, fight, 0)
        least = search.candidates[0].score - MOST_COST
        for index in range(1, search.listed):
            candidate = search.candidates[index]
            if candidate.score > least and not candidate.penalty:
                move, least = candidate.move, candidate.score
    used.present |= _tactics_of(showy, move)
    return move


@rule
def _tactics_of(showy: Showy, move: int) -> int:
    return showy.tactics[move // MOVE_STRIDE]


@rule
def _presumed_used(fight: Fight, noise: int) -> int:
    """For a fight that is first met in round N: each tactic is taken to be new with a chance of 1 in N."""
    used = 0
    for tactic in range(MAX_TACTICS):
        noise = advance(noise)
        used |= (scramble(noise) % fight.round != 0) << tactic
    return used


@rule
def _keep_new_tactics(showy: Showy, used: int) -> bool:
    """After the first candidate, keep only the policy's likeliest for each new tactic. False if there is none."""
    search, kept = showy.search, 1
    for index in range(1, search.listed):
        tactics = _tactics_of(showy, search.candidates[index].move)
        if tactics & ~used:
            assign(search.candidates[kept], search.candidates[index])
            kept, used = kept + 1, used | tactics
    search.listed = kept
    return kept > 1


@cache
def _tactics_by_verb(ruleset: Ruleset) -> list[int]:
    bits = [0] * MAX_VERBS
    for number, tactic in enumerate(meaning_of("showy", ruleset)):
        for verb in verbs_named(ruleset, [tactic]):
            bits[verb] |= 1 << number
    return bits


class ShowyAgent(TrainedAgent):
    """Each Player that `compiled` makes has a memory of its own. The calls of `choose` share one."""

    @cached_property
    def _memory(self) -> RecordBuffer[Memory]:
        return RecordBuffer(Memory)

    def compiled(self, ruleset: Ruleset) -> Player:
        return self._player(ruleset, new(Memory))

    def choose(self, battle: Battle) -> Move:
        if battle.decision is None:
            raise IllegalMove("The fight is over: there is no move to choose.")
        encounter, fight = raw_state(battle)
        player = self._player(encounter.ruleset, self._memory.record)
        return move_for(battle, run_player(player, fight.record, self._noise.getrandbits(63)))

    def _player(self, ruleset: Ruleset, memory: Memory) -> Player:
        showy = RecordBuffer(Showy)
        showy.record.search = make_search(self.weights(ruleset).network(ruleset), ruleset, 0, MAX_CANDIDATES)
        showy.record.memory, showy.fields["tactics"] = memory, _tactics_by_verb(ruleset)
        return self._at_level(player_of(pick, showy.record), ruleset)
