import re
import runpy
import sys

from sparring import Battle
from tests.support.fights import ROOT, RULESETS, python


def test_the_game_loop_plays_both_rulesets_and_never_imports_torch():
    program = (
        "import sys; from examples.game_loop import main\n"
        f"for ruleset in {RULESETS!r}: main(f'{{ruleset}}/duel')\n"
        "print('heavy:', *{'torch', 'stable_baselines3'} & set(sys.modules))"
    )
    result = python("-c", program)
    assert result.stdout.endswith("heavy:\n"), result.stdout[-200:] + result.stderr
    assert len(re.findall(r"^Victory for|is a draw\.$", result.stdout, re.MULTILINE)) == len(RULESETS)


def test_a_policy_from_ones_own_script_plays_as_an_agent(monkeypatch, capsys):
    example = runpy.run_path(str(ROOT / "examples" / "own_sb3.py"))
    monkeypatch.setattr(sys, "argv", ["own_sb3.py", "--steps", "1", "--fights", "2"])
    example["main"]()
    assert re.fullmatch(r"Against random it scores .*% \(.*\) in 2 fights\.\n", capsys.readouterr().out)

    class Last:
        def predict(self, observation, action_masks, deterministic):
            return action_masks.nonzero()[0][-1], None

    battle = Battle("exalted/duel", seed=1)
    for _ in range(3):
        assert example["Learner"](Last()).choose(battle) == battle.moves()[-1].id
        battle.play(battle.moves()[1])
