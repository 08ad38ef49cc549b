"""Whole attacks against figures computed elsewhere."""

from functools import partial
from pathlib import Path

import pytest
import yaml

from sparring import Battle
from sparring.envs.exalted.rules.dice import Doubles, chance_of, mean_beyond
from tests.support.odds import exact_odds, fits, sampled_ends

ODDS = yaml.safe_load(Path(__file__).with_name("odds.yaml").read_text())

every_case = pytest.mark.parametrize("case", ODDS["cases"], ids=lambda case: case["name"])


def start(case):
    attacker = ODDS["attacker"] | case.get("attacker", {}) | {"attacks": [case["weapon"]]}
    sides = [{"fighters": [attacker]}, {"fighters": [ODDS["defender"] | case.get("defender", {})]}]
    return Battle({"format": 1, "ruleset": "exalted", "rules": case["rules"], "sides": sides}, seed=0)


def read(field, battle):
    fighter, name = field.split(".")
    return getattr(battle.fighter(fighter), name)


@every_case
def test_outcomes_match_the_reference_odds(case):
    for field, odds in case["odds"].items():
        found = exact_odds(start(case), case, partial(read, field))
        assert dict.fromkeys(odds, 0) | found == pytest.approx(dict.fromkeys(found, 0) | odds, abs=1e-5), field


@every_case
def test_sampled_dice_match_the_reference_odds(case):
    ends = list(sampled_ends(start(case), case))
    for field, odds in case["odds"].items():
        assert fits([read(field, battle) for battle in ends], odds), field


def test_x1_the_chance_of_so_many_successes_and_the_mean_past_them():
    """One die gives 0, 1 or 2 successes, with chances of 0.6, 0.3 and 0.1."""
    assert [chance_of(1, Doubles.TENS, least) for least in range(4)] == pytest.approx([1, 0.4, 0.1, 0])
    assert [mean_beyond(1, Doubles.TENS, past) for past in range(-1, 3)] == pytest.approx([1.5, 0.5, 0.1, 0])
