"""The two presets, and each option set singly over either."""

import pytest

from tests.envs.exalted.table import ARMORED, chance, fight, sheet, sword, trial, verbs
from tests.support.scripted import kinds, play

QUICKREF = {"hit_on_tie": False, "flurry_attacks": False, "piercing_cost": 0, "shield_parry": 1}
QUICKREF |= {"hardness_on_tie": False, "gambit_doubles": False}
COREBOOK = {"hit_on_tie": True, "flurry_attacks": True, "piercing_cost": 1, "shield_parry": 0}
COREBOOK |= {"hardness_on_tie": True, "gambit_doubles": True}

# At least two successes on four dice: all but none, and but one.
GRAPPLE_ODDS = {round(1 - 0.6**4 - 4 * 0.4 * 0.6**3, 6): False, round(1 - 0.6**4 - 4 * 0.3 * 0.6**3, 6): True}


def options_at_play(rules):
    """What each option is, judged by how fights go."""
    flurry, pierced = fight(rules=rules), fight(a=sword("piercing"), b=ARMORED, rules=rules)
    flurry.play("flurry")
    play(pierced, "withering+piercing:b", 0)
    grapple = fight(a={"initiative": 4}, turn={"fighter": "a"}, rules=rules)
    grapple.queue_rolls(5)
    return {
        "hit_on_tie": "hit" in kinds(trial(fight(rules=rules), "withering:b", rolls=[4])),
        "flurry_attacks": "withering" in verbs(flurry),
        "piercing_cost": 12 - pierced.fighter("a").initiative,
        "shield_parry": fight(a=sheet("shield"), rules=rules).fighter("a").parry - 5,
        "hardness_on_tie": "hardness" in kinds(trial(fight(b={"hardness": 12}, rules=rules), "decisive:b", rolls=[5])),
        "gambit_doubles": GRAPPLE_ODDS[round(chance(grapple, "grapple:b", lambda after: after.fighter("b").held), 6)],
    }


@pytest.mark.parametrize(
    ("rules", "expected"), [({}, QUICKREF), ({"preset": "quickref"}, QUICKREF), ({"preset": "corebook"}, COREBOOK)]
)
def test_a_preset_sets_every_option(rules, expected):
    assert options_at_play(rules) == expected


@pytest.mark.parametrize("option", QUICKREF)
@pytest.mark.parametrize(
    ("preset", "usual", "other"), [("quickref", QUICKREF, COREBOOK), ("corebook", COREBOOK, QUICKREF)]
)
def test_an_option_changes_itself_and_no_other(option, preset, usual, other):
    assert options_at_play({"preset": preset, option: other[option]}) == usual | {option: other[option]}
