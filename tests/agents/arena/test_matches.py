import random
import threading

import numpy as np
import pytest

import sparring
from sparring import AgentFault, Battle, SparringError
from sparring.agents.arena.paired_games import play_pairs
from sparring.agents.arena.tally import Tally
from sparring.agents.stopping import Stop, Stopped
from sparring.envs.battle.agent import player_of
from sparring.envs.battle.batch import Pool
from sparring.envs.core.fight import Fight
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Int64, Record
from tests.support.fights import RULESETS


class Borrowed:
    """A script, played through Python."""

    def __init__(self, name):
        self.name, self.choose = name, sparring.agent(name).choose


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_script_beats_random_play_from_either_seat(ruleset):
    result = sparring.match(f"{ruleset}/duel", "tactician", "random", fights=400)
    assert 0.6 < result.interval[0] < result.score <= result.interval[1]
    assert result.score == pytest.approx((result.sides[0].score + result.sides[1].score) / 2)
    assert sparring.match(f"{ruleset}/duel", "random", "tactician", fights=400).score == pytest.approx(1 - result.score)


def test_each_agent_plays_both_sides():
    lopsided = Battle("exalted/skirmish", seed=0).to_dict()
    lopsided |= {"over": True, "winner": 1}
    result = sparring.match(lopsided, "tactician", "random", fights=20)
    assert (result.score, result.sides[0].score, result.sides[1].score) == (0.5, 0, 1)


def test_the_round_cap_gives_draws():
    brief = Battle("exalted/skirmish", seed=0).to_dict() | {"rules": {"max_rounds": 1}}
    result = sparring.match(brief, "random", "random", fights=20)
    assert (result.score, result.draws, result.rounds) == (0.5, 1, 1)


def test_a_mirror_match_is_even_but_not_certain():
    result = sparring.match("exalted/duel", "tactician", "tactician", fights=200)
    assert result.score == 0.5
    assert 0.47 < result.interval[0] < 0.5 < result.interval[1] < 0.53


def test_an_odd_number_of_fights_is_rounded_up():
    result = sparring.match("exalted/duel", "greedy", "random", fights=1)
    assert result.fights == 2
    assert result.interval[1] - result.interval[0] > 0.7


def test_only_the_seed_matters():
    one, three, other = (
        sparring.match("exalted/skirmish", "greedy", "random", 300, seed, workers=workers)
        for seed, workers in ((5, 1), (5, 3), (6, 1))
    )
    assert one == three != other


def test_pairs_go_the_same_way_however_they_are_cut():
    pool, agents = Pool(["exalted/duel", "exalted/skirmish"]), [sparring.agent("random"), sparring.agent("greedy")]
    whole = play_pairs(pool, agents, 1, range(40))
    pieces = sum((play_pairs(pool, agents, 1, pairs) for pairs in (range(7, 40), range(7))), Tally())
    np.testing.assert_equal(vars(whole), vars(pieces))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_python_and_machine_code_play_the_same_fights(ruleset):
    pool, rival = Pool(f"{ruleset}/skirmish"), sparring.agent("random")
    compiled = play_pairs(pool, [rival, sparring.agent("greedy")], 2, range(3, 9))
    in_python = play_pairs(pool, [rival, sparring.agent(Borrowed("greedy"))], 2, range(3, 9))
    np.testing.assert_equal(vars(compiled), vars(in_python))


def test_verbs_are_counted_for_the_agent_that_played_them():
    played, pool = [], Pool("exalted/duel")

    class Diarist:
        def choose(self, battle):
            played.append(battle.moves()[0].verb)
            return battle.moves()[0]

    uses = play_pairs(pool, [sparring.agent("greedy"), sparring.agent(Diarist())], 0, range(5)).uses[1].sum(axis=0)
    assert sorted(played) == sorted(np.repeat(pool.ruleset.verb_names, uses[: len(pool.ruleset.verb_names)]))


def test_an_agent_that_uses_the_global_generator_repeats_and_leaves_it_alone():
    class Fickle:
        def choose(self, battle):
            assert threading.current_thread() is threading.main_thread()
            return random.choice(battle.moves())

    results = []
    for seed in (1, 2):
        random.seed(seed)
        before = random.getstate()
        results.append(sparring.match("exalted/duel", Fickle(), "greedy", fights=30))
        assert random.getstate() == before
    assert results[0] == results[1]


class Raises:
    def choose(self, battle):
        return battle.moves()[0] if battle.round < 2 else {}["plan"]


class Cheats:
    def choose(self, battle):
        return battle.moves()[0] if battle.round < 2 else "decisive:nobody"


@pytest.mark.parametrize(("kind", "problem"), [(Raises, r"KeyError: 'plan' \(test_matches.py"), (Cheats, "nobody")])
def test_a_fault_comes_with_a_state_that_reproduces_it(kind, problem):
    with pytest.raises(AgentFault, match=problem) as caught:
        sparring.match("exalted/duel", "greedy", kind(), fights=10)
    assert (caught.value.agent, caught.value.seat) == (kind.__name__, 1)
    with pytest.raises(AgentFault, match=problem):
        sparring.agent(kind()).choose(Battle(caught.value.state))


class Batched(sparring.Agent):
    def __init__(self, late_action):
        self.late_action = late_action

    def choose(self, battle):
        raise AssertionError("a match should call act")

    def act(self, batch, rows):
        actions = batch.observe(rows)[1].argmax(axis=1)
        late = batch.headers["round"][rows] >= 3
        return np.where(late, self.late_action(), actions) if late.any() else actions


@pytest.mark.parametrize("late_action", [lambda: -1, lambda: 10**9, lambda: 1 / 0])
def test_a_batched_agent_is_faulted_in_the_very_fight(late_action):
    with pytest.raises(AgentFault) as caught:
        sparring.match("exalted/skirmish", Batched(late_action), "random", fights=16)
    assert Battle(caught.value.state).round >= 3


class Nonsense(Record):
    move: Int64


@kernel
def pick_nonsense(fight: Fight, context: Nonsense, noise: int) -> int:
    return context.move


@pytest.mark.parametrize("rival", ["random", Borrowed("greedy")])
@pytest.mark.parametrize("move", [-5, 31, 10**6])
def test_a_compiled_agent_is_held_to_the_rules_too(rival, move):
    class Wild(Batched):
        def compiled(self, ruleset):
            return player_of(pick_nonsense, new(Nonsense, move=move))

    with pytest.raises(AgentFault, match="'Wild' picked an illegal move"):
        sparring.match("exalted/duel", rival, Wild(None), fights=4)


def test_a_stop_ends_an_endless_match():
    stop = Stop()
    threading.Timer(0.05, stop).start()
    with pytest.raises(Stopped):
        play_pairs(Pool("exalted/duel"), [sparring.agent("random")] * 2, 0, range(10**7), stop)


@pytest.mark.parametrize(
    "options", [{"fights": 0}, {"fights": 2.5}, {"fights": "9"}, {"fights": 10**30}, {"seed": -1}, {"workers": 0}]
)
def test_bad_numbers_are_refused(options):
    with pytest.raises(SparringError, match="whole number"):
        sparring.match("exalted/duel", "random", "random", **options)
