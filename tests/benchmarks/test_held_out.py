import pytest

import sparring
from benchmarks.common import held_out, held_out_duels
from benchmarks.strength import solver_duels
from sparring.envs.battle.sources import load_encounter
from tests.support.fights import RULESETS


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_held_out_fights_load_and_span_the_sizes(ruleset):
    paths = held_out(ruleset)
    generated = [path for path in paths if path.stem.startswith("generated_")]
    assert (len(paths), len(generated)) == (24, 12)
    for half in (generated, set(paths) - set(generated)):
        encounters = [load_encounter(path) for path in half]
        sizes = {tuple(len(side.fighters) for side in encounter.spec.sides) for encounter in encounters}
        assert {encounter.ruleset.name for encounter in encounters} == {ruleset}
        assert sizes > {(size, size) for size in range(1, 7)}


@pytest.mark.filterwarnings("error")
def test_the_fights_between_solars_load_with_no_idle_charm():
    encounters = [load_encounter(path) for path in held_out("exalted", "solars")]
    assert len(encounters) == 8
    assert all(side.fighters[0].solar for each in encounters for side in each.spec.sides)


@pytest.mark.parametrize(("ruleset", "count"), [("exalted", 12), ("momentum", 14)])
def test_the_held_out_duels_load(ruleset, count):
    encounters = [load_encounter(path) for path in held_out_duels(ruleset)]
    assert [(each.ruleset.name, len(each.ids)) for each in encounters] == [(ruleset, 2)] * count


@pytest.mark.parametrize(
    ("ruleset", "name", "tactic", "value", "worth"),
    [("exalted", "woodcutter", "chopping", 0.516, 5.3), ("momentum", "maul_and_rapier", "crush", 0.423, 14.8)],
)
def test_a_held_out_duel_keeps_its_value(ruleset, name, tactic, value, worth):
    solution = sparring.solve(next(path for path in held_out_duels(ruleset) if path.stem == name))
    assert solution.value == pytest.approx(value, abs=1e-3)
    assert solution.worth(tactic)[0] == pytest.approx(worth, abs=0.1)


def test_the_table_of_duels_ends_with_their_mean(capsys):
    solver_duels.main([str(path) for path in held_out_duels("momentum")[:2]], ["greedy"])
    first, second, mean = (float(row.split("|")[-2]) for row in capsys.readouterr().out.splitlines()[2:])
    assert first != second
    assert mean == pytest.approx((first + second) / 2, abs=0.01)
