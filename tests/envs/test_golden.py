import json

import pytest

from sparring import Battle, agent
from tests import regenerate
from tests.support.fights import RULESETS, python


def test_fights_go_as_their_transcripts_say():
    for path, transcript in regenerate.golden().items():
        assert transcript == path.read_text("utf-8"), "If this is meant, run: python -m tests.regenerate golden"


def test_the_rules_as_plain_python_give_the_same_transcripts(tmp_path):
    """This also checks the compiler, against Python's own reading of the rules."""
    program = "import json; from tests import regenerate; print(json.dumps([*regenerate.golden().values()]))"
    result = python("-c", program, NUMBA_DISABLE_JIT="1", NUMBA_CACHE_DIR=str(tmp_path))
    assert (result.stderr, list(tmp_path.iterdir())) == ("", [])
    assert json.loads(result.stdout) == [path.read_text("utf-8") for path in regenerate.golden()]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_network_as_plain_python_values_a_fight_as_it_does_compiled(ruleset):
    program = (
        f"import sparring; battle, npc = sparring.Battle('{ruleset}/skirmish', 1), sparring.agent('trained');"
        "print(npc.choose(battle), npc.win_chance(battle, playouts=0))"
    )
    battle, npc = Battle(f"{ruleset}/skirmish", 1), agent("trained")
    move, chance = python("-c", program, NUMBA_DISABLE_JIT="1").stdout.split()
    assert (move, float(chance)) == (npc.choose(battle).id, pytest.approx(npc.win_chance(battle, 0, 0), abs=1e-5))
