"""X56: dice tricks, by their exact odds."""

from collections import Counter

import numpy as np
import pytest

from tests.envs.exalted.table import (
    A_ACTS,
    SWORD,
    always,
    chance,
    fight,
    knowing,
    trick,
)
from tests.support.scripted import kinds

OPEN = {"parry": 0, "evasion": 0, "initiative": 1}
TRICKS = [  # The chances that one die gives one success, and two, where 10s count twice already.
    ({"double": 9}, 0.2, 0.2),
    ({"double": 7}, 0.0, 0.4),
    ({"reroll": [1]}, 3 / 9, 1 / 9),
    ({"reroll": [1, 6]}, 3 / 8, 1 / 8),
    ({"reroll": [1, 2, 3, 4, 5, 6]}, 3 / 4, 1 / 4),
    ({"reroll_failures": True}, 0.3 * 1.6, 0.1 * 1.6),
    ({"double": 8, "reroll": [1, 6], "reroll_failures": True}, 1 / 8 * 1.5, 3 / 8 * 1.5),
]


def odds(battle, move, measure):
    found = Counter()
    for probability, outcome in battle.outcomes(move):
        found[measure(outcome)] += probability
    assert sum(found.values()) == pytest.approx(1)
    return found


def attack_odds(charms, dice=1):
    """Of each threshold against Defense 0, which is read where a late defence stops the attack."""
    ward = knowing(trick("reflexive", {"soak": 1}, upon="being_hit"), **OPEN)
    battle = fight(a=knowing(*charms, attacks=[SWORD | {"pool": dice}]), b=ward)
    return odds(battle, "withering:b", lambda outcome: outcome.to_dict().get("attack", {}).get("threshold", 0))


def damage_odds(kind, **effects):
    """Of one die of damage."""
    battle = fight(a=always(**effects) | {"initiative": 1}, b={"soak": 50, "initiative": 30}, turn=A_ACTS)
    battle.queue_rolls(5)
    return odds(battle, f"{kind}:b", lambda outcome: 30 - outcome.fighter("b").initiative + outcome.fighter("b").damage)


@pytest.mark.parametrize(("effects", "one", "two"), TRICKS)
def test_x56_tricks_on_the_attack_roll(effects, one, two):
    found = attack_odds([trick("permanent", effects)], dice=4)
    expected = np.polynomial.polynomial.polypow([max(1 - one - two, 0), one, two], 4)
    assert [found[successes] for successes in range(9)] == pytest.approx(list(expected))


@pytest.mark.parametrize(("effects", "one", "two"), TRICKS)
def test_x56_the_damage_roll_has_tricks_of_its_own(effects, one, two):
    found = damage_odds("withering", **{f"damage_{name}": value for name, value in effects.items()})
    assert (found[1], found[2]) == pytest.approx((one, two))


@pytest.mark.parametrize(
    ("effects", "one", "two"),
    [
        ({"damage_double": 10}, 0.3, 0.1),
        ({"damage_reroll": [1, 6]}, 0.5, 0),
        ({"damage_reroll_failures": True}, 0.64, 0),
    ],
)
def test_x13_x56_decisive_damage_doubles_only_by_a_trick(effects, one, two):
    found = damage_odds("decisive", **effects)
    assert (found[1], found[2]) == pytest.approx((one, two))


def test_x56_the_tricks_of_one_roll_leave_the_other_alone():
    damage = damage_odds("withering", double=7, reroll=[1], reroll_failures=True)
    attack = attack_odds([trick("permanent", {"damage_double": 7, "damage_reroll": [1]})])
    assert (damage[1], damage[2], attack[1], attack[2]) == pytest.approx((0.3, 0.1, 0.3, 0.1))


def test_x56_of_two_charms_the_better_doubling_counts_and_the_rerolls_of_both():
    charms = [
        trick("permanent", {"double": 9, "reroll": [1]}),
        trick("permanent", {"double": 8, "reroll": [1, 2]}, name="Other"),
    ]
    found = attack_odds(charms)
    assert (found[1], found[2]) == pytest.approx((1 / 8, 3 / 8))


def test_x23_x56_doubling_on_a_gambits_initiative_roll():
    battle = fight(a=always(gambit_double=7) | {"initiative": 4}, turn=A_ACTS)
    battle.queue_rolls(5)
    assert chance(battle, "grapple:b", lambda outcome: outcome.fighter("b").held) == pytest.approx(1 - 0.6**4)


def test_x54_x56_a_trick_that_is_in_effect_already_is_not_offered():
    me = knowing(trick("supplemental", {"double": 9}), trick("permanent", {"double": 8}, name="Other"))
    assert "attack_roll" in kinds(fight(a=me).play("withering:b"))
