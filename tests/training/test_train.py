"""`sparring train`, as a user runs it."""

import json
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import sparring
from sparring.agents.neural.policy_file import PolicySpec
from sparring.agents.neural.pretrained import read_weights, shipped_policy
from sparring.agents.neural.weights import adapted
from sparring.envs.core.ruleset import get_ruleset
from sparring.training.jobs import display, jobs
from sparring.training.recipe import Recipe, load_recipe, shipped_recipes
from sparring.training.runs import plan
from sparring.training.runs.checkpoint import Checkpoint
from sparring.training.runs.result import describe
from sparring.training.runs.run import Length, Run
from sparring.training.trainer import Trainer

ROOT = Path(__file__).parents[2]
FROZEN = ROOT / "tests/frozen/run-1"
DUEL = "exalted/duel"


def checkpoint(folder):
    return Checkpoint.read(Path(folder) / "checkpoint.npz", get_ruleset("exalted"))


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def old_run(tmp_path):
    return shutil.copytree(FROZEN, tmp_path / "old")


@pytest.mark.parametrize(
    ("stage", "steps"),
    [
        ("imitation: {share: 1, batch_size: 128}", 20_000),
        ("imitation: {share: 0}\nrefinement: {share: 0}", 40_000),
        ("imitation: {share: 0}\nrefinement: {share: 1, samples: 2048, batch_size: 512, learning_rate: 0.01}", 60_000),
    ],
    ids=["imitation", "ppo", "refinement"],
)
def test_each_stage_really_learns(tmp_path, stage, steps):
    ppo = "ppo: {n_envs: 128, n_steps: 32, batch_size: 512, n_epochs: 2, learning_rate: 0.003, gae_lambda: 0.95}"
    (tmp_path / "quick.yaml").write_text(f"format: 1\nwidth: 32\n{stage}\n{ppo}")
    request = plan.Request(DUEL, tmp_path / "run", Length(steps=steps), [str(tmp_path / "quick.yaml")])
    [job] = plan.start(request)
    trainer = Trainer(job.run, job.folder)
    trainer.save()
    before = sparring.match(DUEL, job.folder / "policy.onnx", "random", fights=200)
    trainer.train()
    after = sparring.match(DUEL, job.folder / "policy.onnx", "random", fights=200)
    assert after.interval[0] > max(before.interval[1], 0.65)


def test_steps_repeat_exactly_from_the_seed(train, tiny, monkeypatch):
    train(DUEL, "--recipe", tiny, "--steps", 2000, "--seed", 1, "--seed", 2, "--out", "both")
    monkeypatch.setattr(display, "SCORE_SECONDS", 0)  # How often it is watched must not matter.
    train(DUEL, "--recipe", tiny, "--steps", 2000, "--seed", 1, "--out", "again")
    assert Path("again/policy.onnx").read_bytes() == Path("both/tiny-seed1/policy.onnx").read_bytes()
    assert (checkpoint("again").network["verbs.weight"] != checkpoint("both/tiny-seed2").network["verbs.weight"]).any()
    assert [run["steps"] for run in train("--resume", "--out", "both", "--steps", 2300)] == [2304, 2304]


def test_refinement_repeats_exactly_and_resumes(train, tiny):
    tiny.write_text(tiny.read_text().replace("{share: 0}", "{share: 0.5, samples: 128, batch_size: 64}"))
    for folder in ("one", "two"):
        [result] = train(DUEL, "--recipe", tiny, "--steps", 2000, "--out", folder)
    assert Path("one/policy.onnx").read_bytes() == Path("two/policy.onnx").read_bytes()
    [longer] = train("--resume", "--out", "one", "--steps", 10**4)
    assert longer["steps"] > result["steps"]
    assert checkpoint("one").header.progress.stage == "refinement"


@pytest.mark.parametrize(
    ("changes", "steps", "reached", "stage"),
    [
        ({}, 0, "imitation", "imitation"),
        ({}, 80, "imitation", "ppo"),
        ({}, 120, "ppo", "refinement"),
        ({}, 0, "refinement", "refinement"),
        ({"length": Length(steps=10**9)}, 600_000, "imitation", "ppo"),
        ({"length": Length(steps=10**9)}, 1_000_000, "ppo", "refinement"),
        ({"exploit": "greedy"}, 999, "ppo", "ppo"),
        ({"start": "trained"}, 0, "imitation", "refinement"),
        ({"start": "trained", "exploit": "greedy"}, 0, "imitation", "ppo"),
    ],
)
def test_stages_follow_each_other(changes, steps, reached, stage):
    run = Run(**{"encounter": DUEL, "recipe": Recipe(), "seed": 0, "length": Length(steps=1000)} | changes)
    due, remaining = run.stage_at(steps, 0, reached)
    assert due == stage
    assert 0 < remaining <= 1


def test_fine_tuning_starts_from_the_shipped_network_and_resumes(train, tiny):
    tiny.write_text(tiny.read_text().replace("{share: 0}", "{samples: 128, batch_size: 64}"))
    train(DUEL, "--from", "trained", "--recipe", tiny, "--steps", 1, "--out", "run")
    rules = get_ruleset("exalted")
    shipped, tuned = (
        read_weights(path, rules)["refine.weight"] for path in (shipped_policy(rules), Path("run/policy.onnx"))
    )
    assert 0 < np.abs(shipped - tuned).max() < 0.05
    tiny.write_text(f"{tiny.read_text()}\ndescription: Reworded since the run began.\n")
    train("--resume", "--out", "run", "--recipe", tiny, "--steps", 1000)
    train(DUEL, "--from", "run/policy.onnx", "--recipe", tiny, "--steps", 1, "--out", "again")
    assert sparring.agent("expert:again/policy.onnx").advise(sparring.Battle(DUEL, seed=0))


def test_a_policy_from_before_v1_is_fine_tuned_and_learns_the_new_features(train, tiny):
    tiny.write_text(tiny.read_text().replace("{share: 0}", "{samples: 128, batch_size: 64}"))
    train(DUEL, "--from", FROZEN / "policy.onnx", "--recipe", tiny, "--steps", 1, "--out", "run")
    rules = get_ruleset("exalted")
    old, tuned = (read_weights(folder / "policy.onnx", rules)["fighter.weight"] for folder in (FROZEN, Path("run")))
    new_feature = rules.fighter_feature_names.index("disarm_chance")
    assert not old[:, new_feature].any() and tuned[:, new_feature].any()
    assert np.abs(old - tuned).max() < 0.05


def test_a_run_leaves_a_policy_scores_logs_and_no_pickle(train, tiny):
    [result] = train(DUEL, "--recipe", tiny, "--minutes", 0.01)
    folder = Path("runs/exalted-duel")
    assert result.pop("policy") == str(folder / "policy.onnx")
    assert json.loads((folder / "result.json").read_text()) == result
    assert list(result["scores"]) == ["random", "greedy", "tactician"]
    assert result["seconds"] >= 0.6
    assert "score/tactician" in EventAccumulator(str(folder / "tensorboard")).Reload().Tags()["scalars"]
    with np.load(folder / "checkpoint.npz", allow_pickle=False) as archive:
        assert {archive[name].dtype.name for name in archive} == {"float32", "uint8"}


def test_a_killed_run_resumes(train, tiny):
    program = "from sparring.training import trainer; trainer.SAVE_SECONDS = 0; import sparring.cli as c; c.main()"
    arguments = ["train", DUEL, "--recipe", tiny, "--minutes", "10", "--out", Path("run").absolute()]
    with subprocess.Popen([sys.executable, "-c", program, *arguments], cwd=ROOT) as process:
        try:
            while not Path("run/policy.onnx").exists():
                assert process.poll() is None
                time.sleep(0.05)
        finally:
            process.kill()
    before = checkpoint("run").header
    sparring.agent("run/policy.onnx")
    [result] = train("--resume", "--out", "run", "--steps", before.progress.steps + 256)
    assert result["steps"] == before.progress.steps + 256
    assert checkpoint("run").header.optimizer_steps == before.optimizer_steps + 2


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_saves_first(tiny, tmp_path, monkeypatch, number):
    [job] = plan.start(plan.Request(DUEL, tmp_path / "run", Length(minutes=10), [str(tiny)]))
    monkeypatch.setattr(display.Display, "update", lambda _: signal.raise_signal(number))
    handler = signal.getsignal(number)
    with pytest.raises(KeyboardInterrupt):
        jobs.carry_out(job, "cpu", 2)
    assert checkpoint(job.folder).header.progress.steps == 256
    assert signal.getsignal(number) == handler


def test_resuming_restores_everything_that_was_saved(old_run):
    before = checkpoint(old_run)
    Trainer(Run.read(old_run), old_run).save()
    after = checkpoint(old_run)
    assert before.snapshots
    assert (before.header.progress, before.header.optimizer_steps) == (
        after.header.progress,
        after.header.optimizer_steps,
    )
    np.testing.assert_equal(*([each.network, each.moments, each.snapshots] for each in (before, after)))


def test_the_frozen_run_resumes(train, old_run):
    steps = checkpoint(old_run).header.progress.steps
    [result] = train("--resume", "--out", old_run, "--steps", steps + 1)
    assert result["steps"] > steps


def test_weights_follow_their_names():
    old = PolicySpec(ruleset="r", fight_features=["a", "b"], fighter_features=["c"], verbs=["x", "y"])
    new = PolicySpec(ruleset="r", fight_features=["b", "new", "a"], fighter_features=["c"], verbs=["x", "y", "z"])
    weights = {"fight.weight": np.array([[2, 3]]), "fight.scale": np.array([4, 5]), "verbs.bias": np.array([6, 7])}
    expected = {"fight.weight": [[3, 0, 2]], "fight.scale": [5, 1, 4], "verbs.bias": [6, 7, 0]}
    np.testing.assert_equal(adapted(weights, old, new), expected)


def test_an_exploiter_meets_only_its_rival_and_reports_a_lower_bound(train, tiny):
    [result] = train(DUEL, "--recipe", tiny, "--steps", 2000, "--exploit", "random", "--fights", 200, "--out", "run")
    tags = EventAccumulator("run/tensorboard").Reload().Tags()["scalars"]
    assert [tag for tag in tags if tag.startswith("league/")] == ["league/random"]
    bound = result["exploitability_lower_bound"]
    assert bound["points"] == pytest.approx(100 * result["scores"]["random"]["score"] - 50)
    assert "lower bound" in describe(result)
    bound["points"], bound["interval"] = 3, (1, 5)
    assert "random loses at least 3.0 points (1.0 to 5.0)" in describe(result)
    bound["interval"] = -1, 7
    assert "No clear weakness" in describe(result)


def test_overwrite_replaces_the_run_and_nothing_else(train, tiny, old_run):
    (old_run / "notes.txt").write_text("mine")
    [result] = train(DUEL, "--recipe", tiny, "--steps", 1, "--out", old_run, "--overwrite")
    assert result["steps"] == 256
    assert (old_run / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([DUEL], "is not empty. Give --resume"),
        (["exalted/duell", "--overwrite"], "Did you mean 'exalted/duel'"),
        ([DUEL, "--overwrite", "--recipe", "self-play"], "Did you mean 'selfplay'"),
        ([DUEL, "--overwrite", "--exploit", "gredy"], "Did you mean 'greedy'"),
        ([DUEL, "--overwrite", "--device", "abacus"], "--device: torch cannot use"),
        ([DUEL, "--overwrite", "--minutes", "0"], "--minutes: should be greater than 0"),
        ([DUEL, "--overwrite", "--minutes", "nan"], "--minutes"),
        ([DUEL, "--overwrite", "--minutes", "1", "--steps", "5"], "either --minutes or --steps"),
        ([DUEL, "--overwrite", "--from", "tactician"], "--from: 'tactician' is no policy"),
        (["momentum/duel", "--overwrite", "--from", FROZEN / "policy.onnx"], "was trained for exalted"),
        ([DUEL, "--overwrite", "--from", "old/policy.onnx"], "would be replaced by this run"),
        (["--resume", "--from", "trained"], "another --from"),
        (["--overwrite"], "Name an encounter"),
        (["--resume", "--overwrite"], "either --resume or --overwrite"),
        (["exalted/skirmish", "--resume"], "another encounter"),
        (["--resume", "--seed", "99"], "another --seed"),
        (["--resume", "--recipe", "selfplay"], "another --recipe"),
        (["--resume", "--out", "nowhere"], "no run to resume"),
    ],
)
def test_bad_input_changes_nothing(train, old_run, tmp_path, arguments, message):
    before = contents(tmp_path)
    with pytest.raises(sparring.SparringError, match=message):
        train("--out", old_run, *arguments)
    assert contents(tmp_path) == before


def cut_short(folder):
    (folder / "checkpoint.npz").write_bytes((folder / "checkpoint.npz").read_bytes()[:5000])


def add_pickle(folder):
    with zipfile.ZipFile(folder / "checkpoint.npz", "a") as archive, archive.open("network/x.npy", "w") as member:
        np.save(member, np.array([{}]), allow_pickle=True)


def newer_checkpoint(folder):
    np.savez(folder / "checkpoint.npz", header=np.frombuffer(b'{"format": 2}', np.uint8))


def edit(**fields):
    def spoil(folder):
        (folder / "run.json").write_text(json.dumps(json.loads((folder / "run.json").read_text()) | fields))

    return spoil


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (cut_short, "checkpoint.npz: is cut short"),
        (add_pickle, "checkpoint.npz: is cut short, damaged"),
        (newer_checkpoint, "checkpoint.npz: .* Upgrade Sparring"),
        (edit(format=2), "run.json: .* Upgrade Sparring"),
        (edit(recipe={"width": 96}), "from another run"),
        (edit(exploit="some_module:Agent"), "give --exploit again"),
    ],
)
def test_a_spoilt_run_is_refused_and_left_alone(train, old_run, spoil, message):
    spoil(old_run)
    before = contents(old_run)
    with pytest.raises(sparring.SparringError, match=message):
        train("--resume", "--out", old_run)
    assert contents(old_run) == before


def test_shipped_recipes_load_and_default_spells_out_the_defaults():
    recipes = {name: load_recipe(name) for name in shipped_recipes()}
    assert recipes["default"].model_copy(update={"description": None}).model_dump() == Recipe().model_dump()
    assert not recipes["selfplay"].imitation.share
    assert not recipes["selfplay"].opponents.scripts
    assert not recipes["selfplay"].refinement.tactician


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ppo: {learning_rte: 0.1}", "ppo.learning_rte: unknown field. Did you mean 'learning_rate'"),
        ("ppo: {n_envs: 16384, n_steps: 4096}", "The limit is"),
        ("ppo: {batch_size: 1000}", "batch_size should divide"),
        ("ppo: {gamma: nan}", "ppo.gamma"),
        ("opponents: {current: 0, past: 0, scripts: {}}", "every share is 0"),
        ("opponents: {scripts: {gredy: 1}}", "Did you mean 'greedy'"),
        ("width: 50", "width: should be a multiple of 32"),
    ],
)
def test_a_bad_recipe_names_its_fault(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(f"format: 1\n{text}")
    with pytest.raises(sparring.InvalidFile, match=f"mine.yaml: .*{message}"):
        load_recipe(str(tmp_path / "mine.yaml"))
