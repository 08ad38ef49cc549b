"""X55: Charms bought in steps, amounts that are traits, and amounts that a person names."""

import pytest

from sparring import IllegalMove
from tests.envs.exalted.table import (
    CHARM,
    COREBOOK,
    after,
    always,
    damage_dice,
    defense_met,
    end_turns,
    fight,
    knowing,
    pool,
    resumed,
    rolled,
    sheet,
    trick,
)
from tests.support.scripted import legal, play, values

HALF = "charm+half+trick"


def stepped(effects=None, cost=None, up_to=5, kind="supplemental", **fields):
    steps = {"cost": cost or {"motes": 2}, "up_to": up_to}
    return trick(kind, effects or {"attack_dice": "steps"}, cost={"motes": 1}, steps=steps, **fields)


@pytest.mark.parametrize(("move", "steps"), [(CHARM, 5), (HALF, 2), (f"{CHARM}+3", 3)])
def test_x55_all_the_steps_or_half_or_a_named_number(move, steps):
    battle = after("withering:b", a=knowing(stepped()))
    assert legal(battle) == {"decline", CHARM, HALF} and battle.amounts()[CHARM] == 5
    assert values(play(battle, move, 0), "attack_roll", "dice") == [10 + steps]
    assert battle.fighter("a").motes == 20 - 1 - 2 * steps


@pytest.mark.parametrize(("motes", "moves"), [(2, set()), (3, {CHARM}), (8, {CHARM, HALF})])
def test_x55_steps_stop_at_what_can_be_paid(motes, moves):
    battle = after("withering:b", a=knowing(stepped(), motes=motes, willpower_points=1))
    assert legal(battle) - {"decline", "willpower"} == moves
    assert not moves or pool(battle, CHARM) == 10 + (motes - 1) // 2


def test_x55_all_means_no_more_steps_than_would_tell():
    battle = after("withering:b", a=knowing(stepped({"ignore_soak": "2 x steps"})))
    assert values(play(battle, CHARM, 5, 0), "withering_damage", "dice") == [12 + 1]
    assert battle.fighter("a").motes == 20 - 1 - 2 * 3


def test_x9_x55_steps_paid_in_initiative_leave_what_a_decisive_attack_needs():
    battle = after("decisive:b", a=knowing(stepped(cost={"initiative": 3})))
    assert battle.amounts()[CHARM] == 3 and damage_dice(battle, CHARM) == 12 - 9


def test_x55_a_scenes_steps_stay_bought_and_their_motes_committed():
    battle = after(f"{CHARM}+2", a=knowing(stepped({"soak": "steps"}, kind="reflexive", duration="scene")))
    me = end_turns(resumed(battle), 2).fighter("a")
    assert (me.soak, me.motes) == (7, 15)


def test_x55_the_cap_on_steps_may_be_a_trait():
    assert pool(fight(a=knowing(stepped(up_to="essence + 1"), essence=3)), "withering:b", CHARM) == 14


@pytest.mark.parametrize(
    ("amount", "added"),
    [
        ("essence", 2),
        ("strength", 4),
        ("2 x essence + strength - 1", 7),
        ("strength up to 3", 3),
        ("threshold", 5),
        ("threshold up to strength", 4),
        ("onslaught", 2),
        ("target_stamina", 6),
        ("strength up to onslaught", 2),
    ],
)
def test_x55_an_amount_may_be_a_trait(amount, added):
    me = always(decisive_damage=amount) | {"essence": 2, "strength": 4}
    battle = fight(a=me, b={"onslaught": 2, "stamina": 6})
    assert damage_dice(battle, "decisive:b", successes=7) == 12 + added


def test_x55_a_sheet_lends_its_attributes_and_abilities():
    assert damage_dice(fight(a=sheet("sword") | always(decisive_damage="dexterity + melee")), "decisive:b") == 12 + 7


def test_x55_a_person_may_name_any_amount_of_an_excellency():
    battle = after("withering:b", a={"solar": True}, b={"solar": True}, c={})
    assert battle.amounts() == {"excellency": 7, "stunt": 3}
    assert legal(battle) == {"decline", "excellency+half", "excellency+full"}
    battle.play("excellency+4")
    assert battle.amounts() == {"excellency": 3, "stunt": 3}
    events = play(resumed(battle), "excellency+2", 0)
    assert (values(events, "attack_roll", "dice"), values(events, "defense", "defense")) == ([14], [6])
    assert battle.fighter("a").motes == 46 - 4 and values(events, "excellency", "motes") == [4]


@pytest.mark.parametrize(
    ("move", "most"), [("excellency+8", 7), ("excellency+0", 7), ("stunt+4", 3), (f"{CHARM}+6", 5)]
)
def test_x55_an_amount_past_the_limit_is_refused(move, most):
    with pytest.raises(IllegalMove, match=f"from 1 to {most}"):
        after("withering:b", a=knowing(stepped(), solar=True)).play(move)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_x55_a_stunt_gives_two_dice_and_from_level_two_successes(level):
    battle = after(f"stunt+{level}")
    assert battle.amounts() == {}
    events = play(resumed(battle), "withering:b", 5, 0)
    assert values(events, "attack_roll", "dice") == [12] and values(events, "hit", "threshold") == [level]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_x55_a_stunt_in_defence_gives_its_level_against_one_attack(level):
    battle = after("withering:b", f"stunt+{level}", b={"willpower_points": 1}, c={})
    assert values(play(battle, "decline", 0), "defense", "defense") == [4 + level]
    assert defense_met(battle) == 4 - 1


def test_x55_a_stunt_is_for_one_roll_and_does_not_add_to_a_standing_one():
    battle = after("stunt+2", "flurry", rules=COREBOOK)
    assert rolled(play(battle, "rush:b", 0, 3))[0] == 5 - 3 + 2 and pool(battle) == 10 - 3
    assert pool(fight(a={"stunt": 1}), "stunt+2", "withering:b") == 12
