import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import sparring
from sparring import Battle, InvalidFile, SparringError
from sparring.agents.arena.ablation import handicapped
from sparring.agents.arena.arena import Arena
from sparring.agents.arena.bundles import AgentBundle
from sparring.agents.arena.paired_games import play_pairs
from sparring.agents.arena.pairings import portable
from sparring.agents.arena.progress import load_progress
from sparring.agents.arena.results import standings_of
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.sources import load_encounter

FROZEN = Path(__file__).parents[2] / "frozen"
SCRIPTS = ["tactician", "greedy", "random"]

AGENTS = """
import random
from {helper} import LAST_ROUND

class Fickle:
    def choose(self, battle):
        return random.choice(battle.moves())

class Brittle:
    def choose(self, battle):
        return battle.moves()[0] if battle.round <= LAST_ROUND else "fly"
"""


@pytest.fixture
def bots(tmp_path, monkeypatch):
    """The name of a user's module, in the current folder, that imports another."""
    module, folder = f"bots_{tmp_path.name}", tmp_path / "home"
    folder.mkdir()
    (folder / f"{module}.py").write_text(AGENTS.format(helper=f"{module}_limits"))
    (folder / f"{module}_limits.py").write_text("LAST_ROUND = 1")
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", [*sys.path])
    return module


def played(arena, *folder, **options):
    arena.run(*folder, **options)
    return standings_of(arena)


def test_everyone_meets_everyone_as_in_a_match():
    standings = played(Arena(["exalted/duel", "exalted/skirmish"], SCRIPTS, fights=100))
    assert standings.ratings[-1].agent == "random"
    for result in standings.encounters:
        assert [each.agents for each in result.matches] == [tuple(SCRIPTS[:2]), tuple(SCRIPTS[::2]), tuple(SCRIPTS[1:])]
        for each in result.matches:
            alone = sparring.match(result.name, *each.agents, fights=100, seed=each.seed)
            assert (each.score, each.interval, each.rounds) == (alone.score, alone.interval, alone.rounds)
            assert sum(each.lengths.values()) == each.fights == 100


def test_precision_gives_each_match_the_fights_it_needs():
    matches = played(Arena(["exalted/duel"], SCRIPTS, precision=0.01)).encounters[0].matches
    for each in matches:
        assert 0.005 < max(each.score - each.interval[0], each.interval[1] - each.score) <= 0.01
    assert len({each.fights for each in matches}) > 1
    capped = played(Arena(["exalted/duel"], SCRIPTS[:2], precision=0.001, fights=500))
    assert capped.fights == 500


def test_a_fault_spoils_only_its_own_matches(bots):
    standings = played(Arena(["exalted/duel"], ["greedy", "random", f"{bots}:Brittle"], fights=40), workers=1)
    clean = played(Arena(["exalted/duel"], ["greedy", "random"], fights=40))
    assert standings.encounters == clean.encounters
    assert [(each.agent, each.opponent) for each in standings.faults] == [
        (f"{bots}:Brittle", "greedy"),
        (f"{bots}:Brittle", "random"),
    ]
    assert Battle(standings.faults[0].state).round > 1


def test_processes_give_the_results_of_one_thread(bots):
    plan = ["exalted/duel"], [f"{bots}:Fickle", "greedy", f"{bots}.py:Brittle"]
    assert played(Arena(*plan, fights=60), workers=2) == played(Arena(*plan, fights=60), workers=1)


@pytest.mark.parametrize("shares", [1, 9, 70])
def test_an_interrupted_arena_resumes_to_the_same_results(bots, tmp_path, shares):
    def planned():
        return Arena(["exalted/duel"], ["tactician", "greedy", f"{bots}:Brittle"], precision=0.04, ablate=True)

    def interrupt():
        if next(countdown, None) is None:
            raise KeyboardInterrupt

    countdown, first, second = iter(range(shares)), planned(), planned()
    with pytest.raises(KeyboardInterrupt):
        first.run(tmp_path, workers=1, on_progress=interrupt)
    assert second.resume(tmp_path)
    assert second.fights_played == first.fights_played > 0
    assert played(second, tmp_path, workers=1) == played(planned(), workers=1)


def test_an_arena_does_not_resume_once_an_agent_is_edited(bots, tmp_path):
    plan = ["exalted/duel"], [f"{bots}:Fickle", "greedy"]
    Arena(*plan).save(tmp_path)
    assert Arena(*plan).resume(tmp_path)
    assert not Arena(*plan, seed=1).resume(tmp_path)
    Path(f"{bots}_limits.py").write_text("LAST_ROUND = 2")
    assert not Arena(*plan).resume(tmp_path)


def test_the_first_progress_format_still_opens():
    path = FROZEN / "arena-1.progress.json"
    pairings = load_progress(path, json.loads(path.read_text())["arena"])
    assert [(each.tally.pairs, each.goal, each.error is None) for each in pairings] == [
        (10, 10, True),
        (0, 10, False),
        (0, 10, False),
    ]


@pytest.mark.parametrize("spoil", [lambda text: text[:-9], lambda text: text.replace('"format":1', '"format":2')])
def test_damaged_progress_is_refused(tmp_path, spoil):
    arena = Arena(["exalted/duel"], SCRIPTS)
    arena.save(tmp_path)
    path = arena.progress_file(tmp_path)
    path.write_text(spoil(path.read_text()))
    with pytest.raises(InvalidFile, match="Delete it"):
        arena.resume(tmp_path)


def test_a_handicap_is_a_ban_in_the_file():
    for side, encounter in enumerate(handicapped(Pool("exalted/duel"), "decisive").encounters):
        data = json.loads(portable("exalted/duel"))
        data["sides"][side]["ban"] = ["decisive"]
        assert (encounter.start, encounter.spec) == (load_encounter(data).start, load_encounter(data).spec)


def test_a_handicap_follows_the_first_agent_to_both_sides():
    pool = handicapped(Pool(["exalted/duel", "exalted/skirmish"]), "decisive")
    uses = play_pairs(pool, [sparring.agent("random")] * 2, 0, range(30), per_side=True).uses.sum(axis=1)
    decisive = np.flatnonzero(["decisive" in verb.split("+") for verb in pool.ruleset.verb_names])
    assert uses[0, decisive].sum() == 0 < uses[1, decisive].sum()


def test_ablation_finds_that_a_fighter_needs_both_kinds_of_attack():
    worths = played(Arena(["exalted/duel"], ["tactician"], fights=100, ablate=True)).encounters[0].ablation
    assert {worth.verb for worth in worths[:2]} == {"decisive", "withering"}
    decisive = next(worth for worth in worths if worth.verb == "decisive")
    # Without them it cannot win, though it can keep its enemy crashed until the round cap.
    assert 0.1 < decisive.interval[0] < decisive.loss <= 0.5


@pytest.mark.parametrize(
    ("agents", "options", "message"),
    [
        (["greedy"], {}, "from 2 to"),
        (SCRIPTS, {"precision": 1}, "0.01 asks"),
        (SCRIPTS, {"precision": float("nan")}, "0.01 asks"),
        (SCRIPTS, {"fights": 0}, "whole number"),
    ],
)
def test_a_bad_plan_is_refused(agents, options, message):
    with pytest.raises(SparringError, match=message):
        Arena(["exalted/duel"], agents, **options)


def test_a_policy_reaches_workers_that_lack_its_file(ray_cluster, tmp_path):
    policy = shutil.copy(FROZEN / "run-1" / "policy.onnx", tmp_path)
    plan = ["exalted/duel"], [policy, "random"]
    local, spread = played(Arena(*plan, fights=100)), Arena(*plan, fights=100)
    Path(policy).unlink()
    assert played(spread, ray=ray_cluster.address) == local
    assert local.fights == 100


def test_an_experts_own_policy_travels_with_it(tmp_path):
    policy = Path(shutil.copy(FROZEN / "run-1" / "policy.onnx", tmp_path))
    bundle, content = AgentBundle.of(f"expert:{policy}"), policy.read_bytes()
    policy.write_bytes(b"trained since")
    assert AgentBundle.of(f"expert:{policy}").digest != bundle.digest
    kind, _, path = bundle.unpacked().partition(":")
    assert (kind, Path(path).read_bytes()) == ("expert", content)


def test_ray_gives_the_local_results_though_a_node_dies_and_has_none_of_the_files(ray_cluster, bots, tmp_path):
    Path("fight.json").write_text(portable("exalted/duel"))
    plan = ["fight.json"], ["greedy", f"{bots}:Fickle", f"{bots}.py:Brittle", "random"]
    local, spread = played(Arena(*plan, fights=100), workers=1), Arena(*plan, fights=100)
    for path in Path().iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    killed_at = []

    def kill_once():
        if not killed_at:
            killed_at.append(spread.fights_played)
            ray_cluster.kill_worker()

    assert played(spread, ray=ray_cluster.address, on_progress=kill_once) == local
    assert 0 < killed_at[0] < spread.fights_played
