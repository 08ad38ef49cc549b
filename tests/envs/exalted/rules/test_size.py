"""X61: Legendary Size."""

import pytest

from sparring import IllegalMove
from tests.envs.exalted.table import (
    CHARM,
    after,
    always,
    damage_dice,
    defense_met,
    fight,
    initiatives,
    knowing,
    trick,
)
from tests.support.scripted import legal, play

GIANT = {"legendary_size": True, "health": [0] * 19}
MAGIC = {
    "charm": (knowing(trick("supplemental", {"attack_dice": 1})), [CHARM]),
    "permanent charm": (always(attack_dice=1), []),
    "excellency": ({"dice_cap": 2, "mote_pool": 9}, ["excellency+half"]),
    "equal size": (GIANT, []),
}


def struck(kind, *rolls, a=None, spending=(), **giant):
    battle, moves = fight(a=a, b=GIANT | giant, c={}), [f"{kind}:b", *spending]
    for move in moves[:-1]:
        battle.play(move)
    play(battle, moves[-1], *rolls)
    return battle


def test_x61_smaller_attackers_give_no_onslaught():
    assert defense_met(struck("withering", 0)) == 4


@pytest.mark.parametrize(("successes", "expected"), [(6, (12 + 7 + 1, 1)), (7, (12 + 9 + 1 + 5, -1))])
def test_x61_a_withering_attack_of_fewer_than_ten_dice_leaves_a_point(successes, expected):
    assert damage_dice(fight(b=GIANT), successes=successes) == successes + 3
    assert initiatives(struck("withering", successes, 9))[:2] == expected


def test_x61_one_who_is_in_crash_already_has_no_point_to_keep():
    assert struck("withering", 5, 3, initiative=0).fighter("b").initiative == -3


@pytest.mark.parametrize(("strength", "levels"), [(2, 5), (5, 8), (9, 10)])
def test_x61_a_decisive_attack_deals_at_most_three_levels_more_than_strength(strength, levels):
    assert struck("decisive", 5, 10, a={"strength": strength}).fighter("b").damage == levels


def test_x61_no_grapple_by_the_smaller():
    with pytest.raises(IllegalMove, match="Legendary Size"):
        fight(b=GIANT).play("grapple:b")
    assert "grapple:b" in legal(fight(a=GIANT)) & legal(fight(a=GIANT, b=GIANT))


def test_x61_a_charm_that_is_in_effect_allows_a_grapple():
    battle = after(CHARM, a=knowing(trick("simple", {"attack_dice": 1}, when="grapple")), b=GIANT)
    play(battle, "grapple:b", 5, 2, 3, 0)
    assert battle.fighter("b").held


@pytest.mark.parametrize("way", MAGIC)
def test_x61_magic_or_equal_size_lifts_it(way):
    me, spending = MAGIC[way]
    withered = struck("withering", 5, 9, a=me, spending=spending).fighter("b")
    assert (withered.initiative, withered.onslaught) == (-1, 1)
    assert struck("decisive", 5, 10, a=me, spending=spending).fighter("b").damage == 10


@pytest.mark.parametrize(
    ("me", "spending"),
    [(always(soak=2), []), (always(attack_dice=1, when="withering"), []), ({"willpower_points": 1}, ["willpower"])],
)
def test_x61_willpower_and_charms_that_do_not_bear_on_the_attack_are_no_magic(me, spending):
    assert struck("decisive", 5, 10, a=me, spending=spending).fighter("b").damage == 6
