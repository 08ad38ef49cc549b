import subprocess
import sys
from types import SimpleNamespace

import pytest

import sparring
from sparring import AgentFault, Battle, SparringError

LAST_MOVE = "class Last:\n    def choose(self, battle):\n        return battle.moves()[-1].id\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    return tmp_path


@pytest.mark.parametrize("name", ["plain_agent:Last", "bots.nested:Last", "bots/nested.py:Last"])
def test_a_class_is_found_from_the_current_folder(folder, name):
    (folder / "bots").mkdir()
    for path in ("plain_agent.py", "bots/nested.py"):
        (folder / path).write_text(LAST_MOVE)
    battle = Battle("exalted/duel", seed=1)
    assert sparring.agent(name).choose(battle) == battle.moves()[-1]


def test_two_files_of_one_name_stay_apart(folder):
    for version, index in (("v1", "0"), ("v2", "-1")):
        (folder / version).mkdir()
        (folder / version / "bot.py").write_text(LAST_MOVE.replace("-1", index))
    battle = Battle("exalted/duel", seed=1)
    moves = [sparring.agent(f"{version}/bot.py:Last").choose(battle) for version in ("v1", "v2")]
    assert moves == [battle.moves()[0], battle.moves()[-1]]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("tactitian", "Did you mean 'tactician'"),
        ("greedy:hard", "takes no option"),
        ("good.py", "Name the class too"),
        ("good.py:Lats", "no class 'Lats'.*Last"),
        ("absent.py:Last", "there is no file"),
        ("absent:Last", "there is no module 'absent'"),
        ("a/b:Last", "write module:Class"),
        ("needy:Last", r"No module named 'absent' \(needy.py, line 1\)"),
        ("broken.py:Last", "SyntaxError"),
        ("collections:OrderedDict", "needs a method choose"),
        ("fussy.py:Last", "cannot be created: TypeError"),
        (None, "needs a method choose"),
        (sparring.Agent, "not its class"),
    ],
)
def test_a_bad_agent_gets_one_clear_error(folder, source, message):
    (folder / "good.py").write_text(LAST_MOVE)
    (folder / "needy.py").write_text("import absent")
    (folder / "broken.py").write_text("class")
    (folder / "fussy.py").write_text(f"{LAST_MOVE}    def __init__(self, depth): ...\n")
    with pytest.raises(SparringError, match=message):
        sparring.agent(source)


@pytest.mark.parametrize("base", [object, sparring.Agent])
def test_an_agent_gets_a_copy_without_the_real_dice(base):
    class Spy(base):
        def choose(self, battle):
            self.saw, move = battle.to_dict(), battle.moves()[0]
            battle.play(move)
            return move

    battle, spy = Battle("exalted/duel", seed=1), Spy()
    battle.queue_rolls(3)
    before = battle.to_dict()
    sparring.agent(spy).choose(battle)
    assert battle.to_dict() == before
    assert {key for key in before if before[key] != spy.saw.get(key)} == {"random_state", "queued_rolls"}


@pytest.mark.parametrize("answer", ["fly", None, 3])
def test_an_answer_that_is_no_legal_move_is_a_fault(answer):
    with pytest.raises(AgentFault, match="picked an illegal move"):
        sparring.agent(SimpleNamespace(choose=lambda battle: answer)).choose(Battle("exalted/duel", seed=1))


def test_a_script_loads_no_other_agent():
    code = "import sparring, sys; sparring.agent('greedy'); print({'onnxruntime', 'ray', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
