import random

import pytest

from sparring import Battle, SparringError
from tests.envs.exalted import table as exalted
from tests.envs.momentum import table as momentum
from tests.support.fights import GENERATED, SHIPPED
from tests.support.rulings import random_fields


def test_a_ruling_is_told_and_the_fight_goes_on():
    battle = exalted.fight()
    events = battle.edit("b", damage=2, prone=True)
    assert [event.text for event in events] == ["Ruling: b's damage is now 2.", "Ruling: b's prone is now yes."]
    assert (battle.fighter("b").wound_penalty, battle.decision.fighter) == (1, "a")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"damage": -1}, "b: damage should be at least 0"),
        ({"damage": 60}, "b: damage can be at most 7"),
        ({"damag": 1}, "b: damag unknown field. Did you mean 'damage'"),
        ({"at": [40, 0]}, r"b: at \[40, 0\] is off the field"),
        ({"guarding": "a"}, "b: guarding must name an ally"),
    ],
)
def test_a_bad_ruling_names_the_fighter_and_changes_nothing(fields, message):
    battle = exalted.fight()
    before = battle.to_dict()
    with pytest.raises(SparringError, match=message):
        battle.edit("b", **fields)
    assert battle.to_dict() == before


def test_healing_a_downed_fighter_brings_them_back_even_to_a_fight_that_was_over():
    battle = exalted.fight()
    battle.edit("b", damage=7)
    assert (battle.fighter("b").status, battle.winner) == ("dying", 0)
    with pytest.raises(SparringError, match="Lower `damage`"):
        battle.edit("b", status="fighting")
    battle.edit("b", damage=5)
    assert (battle.fighter("b").status, battle.winner, battle.fighter("b").out) == ("fighting", None, False)
    assert battle.decision


def test_lifting_a_fighter_out_of_crash_forgets_it():
    battle = exalted.fight(b={"initiative": -2, "crashed_by": "a", "crash_turns": 1})
    battle.edit("b", initiative=4)
    assert (battle.fighter("b").crashed, battle.fighter("b").crashed_by) == (False, None)


def test_moving_a_fighter_ends_their_grapple():
    battle = exalted.fight(a={"holding": "b", "control": 3})
    battle.edit("b", at=[1, 1])
    assert battle.fighter("a").holding is None and not battle.fighter("b").held


@pytest.mark.parametrize(
    "start",
    [lambda: momentum.hit(d={}), lambda: exalted.after("withering:b", b={"willpower_points": 2}, d={})],
    ids=["momentum", "exalted"],
)
def test_putting_the_target_of_an_attack_out_drops_the_attack(start):
    battle = start()
    assert battle.decision.kind == "reaction"
    battle.edit("b", damage=7 if battle.ruleset == "exalted" else 99)
    assert battle.fighter("b").out and battle.scene()["attack"] is None and battle.decision.kind == "turn"


@pytest.mark.parametrize("table", [exalted, momentum])
def test_a_turn_that_is_given_leaves_an_untouched_one_to_come(table):
    battle = table.fight()
    assert battle.give_turn("b")[0].text == "Ruling: it is b's turn."
    assert battle.decision.fighter == "b"
    battle.play("end_turn")
    assert (battle.decision.fighter, battle.round) == ("a", 1)


@pytest.mark.parametrize("encounter", [*SHIPPED, *GENERATED])
def test_after_any_ruling_the_fight_plays_on_and_can_be_saved(encounter):
    noise, battle, made = random.Random(encounter), Battle(encounter, 0), 0
    for _ in range(40):
        for _ in range(noise.randrange(3) if battle.decision else 0):
            if battle.decision:
                battle.play(noise.choice(battle.moves()))
        who, before = noise.choice(battle.fighters()).id, battle.to_dict()
        try:
            battle.give_turn(who) if noise.random() < 0.2 else battle.edit(who, **random_fields(battle, noise))
            made += 1
        except SparringError:
            assert battle.to_dict() == before
        assert Battle(battle.to_dict()).to_dict() == battle.to_dict()
    assert made > 5
