"""A ruleset from another package gets the whole toolkit, with no scripts, importers or scenery."""

import json
import os
import shutil

import pytest

from tests.support.fights import ROOT, python


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder into which pip has installed the example."""
    folder = tmp_path_factory.mktemp("brawl")
    shutil.copytree(ROOT / "examples" / "brawl", folder / "source")
    options = "--no-deps", "--no-index", "--no-build-isolation", "--target", str(folder / "site")
    installed = python("-m", "pip", "install", *options, str(folder / "source"))
    assert installed.returncode == 0, installed.stdout + installed.stderr
    return folder / "site"


def run(site, *arguments, status=0, **variables):
    result = python(*arguments, cwd=site.parent, PYTHONPATH=os.pathsep.join([str(ROOT), str(site)]), **variables)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stderr if status else result.stdout


def command(site, line, **options):
    return run(site, "-m", "sparring", *line.split(), **options)


def test_it_imports_only_the_authoring_module():
    sources = "".join(path.read_text() for path in (ROOT / "examples" / "brawl" / "brawl").glob("*.py"))
    assert sources.count("from sparring") == sources.count("from sparring.authoring import") > 0


def test_battle_and_the_three_envs(site):
    program = """
import gymnasium, numpy as np, pytest, sparring
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

battle, npc = sparring.Battle("brawl/tavern", seed=1), sparring.agent("random", seed=1)
with pytest.raises(sparring.IllegalMove, match="is not a standing enemy"):
    battle.play(f"jab:{battle.decision.fighter}")
while battle.decision:
    saved = sparring.Battle(battle.to_dict())
    assert (saved.moves(), saved.scene()) == (battle.moves(), battle.scene())
    move = npc.choose(battle)
    assert sum(chance for chance, _ in battle.outcomes(move)) == pytest.approx(1)
    assert saved.play(move) == battle.play(move)

check_env(gymnasium.make("sparring/Brawl-v0").unwrapped, skip_render_check=True)
api_test(sparring.aec_env("brawl/duel"), num_cycles=100)
envs, outcomes = gymnasium.make_vec("sparring/Brawl-v0", num_envs=64, opponent="search:20"), []
_, info = envs.reset(seed=0)
for _ in range(60):
    _, rewards, over, _, info = envs.step(np.argmax(info["action_mask"], axis=1))
    outcomes += rewards[over].tolist()
assert np.mean(outcomes) < -0.5, "a brawler who only rests should lose"
"""
    run(site, "-c", program)


def test_solve_agrees_with_the_arena_and_search_beats_random(site):
    exact = float(run(site, "-c", "import sparring; print(sparring.solve('brawl/duel').score('random', 'random'))"))
    assert exact == pytest.approx(0.5)
    assert "Win-rate points lost" in command(site, "solve brawl/duel --agent random")
    standings = json.loads(command(site, "arena brawl/duel --agents search:100 random --fights 200 --json"))
    assert standings["encounters"][0]["matches"][0]["interval"][0] > 0.6


def test_train_learns_it_with_no_script_to_imitate(site):
    [result] = json.loads(command(site, "train brawl/duel --steps 150000 --fights 1000 --out run --json"))["runs"]
    assert list(result["scores"]) == ["random"] and result["scores"]["random"]["interval"][0] > 0.6


@pytest.mark.parametrize(
    "line",
    [
        "fight brawl/duel tactician random",
        "fight brawl/duel trained random",
        "balance brawl/duel",
        "fight brawl/random random random",
    ],
)
def test_what_it_lacks_is_refused_in_one_line(site, line):
    assert "brawl" in command(site, line, status=2).splitlines()[-1]


def test_a_fight_is_the_same_as_plain_python_and_an_edit_takes_effect(site):
    line, rules = "fight brawl/duel random random --seed 3", site / "brawl" / "rules.py"
    compiled, source = command(site, line), rules.read_text()
    assert command(site, line, NUMBA_DISABLE_JIT="1") == compiled
    state = site / "brawl" / "state.py"
    original = state.read_text()
    try:
        state.write_text(original.replace("MAX_BREATH = 2", "MAX_BREATH = 3"))
        assert "has 2 breath" in compiled and "has 3 breath" in command(site, line)
        rules.write_text(source.replace("me.power", "me.powr"))
        number = 1 + source[: source.index("me.power")].count("\n")
        error = command(site, line, status=2)
        assert f"{rules}, line {number}, in apply_move: Brawler has no field `powr`. Did you mean `power`?" in error
        assert len(error.splitlines()) <= 3
    finally:
        state.write_text(original)
        rules.write_text(source)
