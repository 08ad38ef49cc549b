"""`trained:showy`, and its memory of each fight."""

import copy

import gymnasium
import numpy as np
import pytest

import sparring
from sparring.agents.arena.matches import play_chunk
from sparring.agents.arena.tally import Tally
from sparring.agents.neural.styles import verbs_named
from sparring.agents.neural.trained import meaning_of
from sparring.agents.search.memory import Memory, recall
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.battle import raw_state
from sparring.envs.core.fight import Fight
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import new
from tests.support.fights import RULESETS, env_id, legal_actions

SHOWY = "trained:showy"
# The champion cannot lose, so every tag is cheap, and no tag is worth using for its own sake.
EXHIBITION = {
    "format": 1,
    "ruleset": "momentum",
    "sides": [
        {"fighters": [{"id": "champion", "use": "warlord", "at": [4, 4]}]},
        {"fighters": [{"id": "dummy", "use": "goblin", "body": 60, "at": [5, 4]}]},
    ],
}


@kernel
def note(memory: Memory, fight: Fight, bits: int) -> int:
    found = recall(memory, fight)
    found.present |= bits
    return found.past


def remembered(memory, battle, bits=0):
    return note(memory, raw_state(battle)[1].record, bits)


def later(battle, side):
    """The fight at a side's first decision in a later round."""
    fork, script = battle.copy(), sparring.agent("tactician", 0)
    while fork.round == battle.round or fork.decision.side != side:
        fork.play(script.choose(fork))
    return fork


def played(battle, npc):
    moves = []
    while decision := battle.decision:
        move = (npc if decision.side == 0 else sparring.agent("greedy", 0)).choose(battle)
        moves += [move.id] * (decision.side == 0)
        battle.play(move)
    return moves


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_side_of_each_fight_has_its_own_memory(ruleset):
    memory, battles = new(Memory), [sparring.Battle(f"{ruleset}/skirmish", seed) for seed in range(1, 40)]
    for bits, battle in enumerate(battles, 1):
        assert remembered(memory, battle, bits) == 0
        assert remembered(memory, battle) == 0, "nothing counts until the fight has moved on"
    for bits, battle in enumerate(battles, 1):
        assert remembered(memory, later(battle, battle.decision.side)) == bits
        assert remembered(memory, later(battle, 1 - battle.decision.side)) == 0


def test_a_fight_that_starts_again_is_forgotten():
    memory, battle = new(Memory), sparring.Battle("momentum/skirmish", 1)
    remembered(memory, battle, 1)
    assert remembered(memory, later(battle, battle.decision.side)) == 1
    assert remembered(memory, battle) == 0
    assert remembered(memory, later(battle, battle.decision.side)) == 0


def test_it_moves_on_from_a_tactic_that_it_has_used():
    def tags(name):
        fights = (played(sparring.Battle(EXHIBITION, seed), sparring.agent(name, 0)) for seed in range(4))
        return sum(len({move for move in moves if move.startswith("tag+")}) for moves in fights)

    assert tags(SHOWY) >= tags("trained") + 8


def test_one_agent_plays_the_same_fight_the_same_way_again():
    npc = sparring.agent(SHOWY, 0)
    first = played(sparring.Battle(EXHIBITION, 1), npc)
    assert played(sparring.Battle(EXHIBITION, 1), npc) == first
    assert played(sparring.Battle(EXHIBITION, 1), copy.deepcopy(npc)) == first


def test_with_no_memory_it_still_varies_its_tactics():
    class Forgetful:
        calls = 0

        def choose(self, battle):
            self.calls += 1
            return sparring.agent(SHOWY, self.calls).choose(sparring.Battle(battle.to_dict()))

    long_fight = copy.deepcopy(EXHIBITION)  # It varies by the number of the round.
    long_fight["sides"][1]["fighters"] = [{"id": "dummy", "body": 60, "at": [5, 4]}]  # No minion, to fall at once.
    battles = [sparring.Battle(long_fight, seed) for seed in range(6)]
    tags = [{move for move in played(battle, Forgetful()) if move.startswith("tag+")} for battle in battles]
    assert sum(map(len, tags)) >= 3 * len(battles)
    assert all(battle.winner == 0 for battle in battles)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_uses_more_tactics_than_trained_however_the_match_is_split(ruleset):
    pool, rules = Pool([f"{ruleset}/random:{seed}" for seed in range(30)]), get_ruleset(ruleset)

    def tactics(tally):
        return sum(tally.uses[0][:, verbs_named(rules, [name])].any() for name in meaning_of("showy", rules))

    plain, showy = (play_chunk(pool, [name, "tactician"], 0, range(30)) for name in ("trained", SHOWY))
    assert tactics(showy) >= max(tactics(plain), 0.6 * len(meaning_of("showy", rules)))
    parts = sum((play_chunk(pool, [SHOWY, "tactician"], 0, range(at, at + 10)) for at in (20, 0, 10)), Tally())
    np.testing.assert_array_equal(parts.uses, showy.uses)


def test_an_env_repeats_itself_against_it():
    envs = gymnasium.make_vec(env_id("momentum"), num_envs=8, encounter=EXHIBITION, opponent=SHOWY)

    def run():
        noise, (seen, info) = np.random.default_rng(0), envs.reset(seed=1)
        for _ in range(60):
            seen, _, _, _, info = envs.step(legal_actions(info["action_mask"], noise))
        return seen.copy()

    np.testing.assert_array_equal(run(), run())
