"""What people are told of Charms, of what they pass up, and of motes."""

import re

import pytest

from tests.envs.exalted.table import (
    A_ACTS,
    CHARM,
    after,
    always,
    fight,
    knowing,
    trial,
    trick,
)
from tests.support.scripted import play


def told(events):
    return " ".join(event.text for event in events)


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ({"attack_dice": 2, "raw_damage": -1}, "+2 to the attack pool; -1 raw damage"),
        ({"double": 9, "reroll": [1, 6]}, "double 9s; rerolls 1s and 6s"),
        ({"raw_damage": "essence + 2"}, "+3 raw damage"),
        ({"raw_damage": "threshold up to strength"}, "+(threshold, up to 3) raw damage"),
        ({"attack_dice": 1, "when": "higher_initiative"}, "when higher initiative, +1 to the attack pool"),
        (
            {"upon": "damage", "at_least": 2, "knock_prone": True},
            "on dealing damage, with damage of at least 2, knocks the target prone",
        ),
        (
            {"upon": "hit", "poison": {"damage": 2, "duration": 3}},
            "on a hit, poisons the target (2 damage for 3 rounds)",
        ),
        (
            {"upon": "hit", "poison": {"penalty": 2, "duration": 1}},
            "on a hit, poisons the target (-2 to pools for 1 round)",
        ),
    ],
)
def test_a_charm_says_what_it_does(effects, words):
    battle = after("withering:b", a=knowing(trick("supplemental", effects)))
    assert f"Its effect: {words}." in told(play(battle, CHARM, 0))


@pytest.mark.parametrize(
    ("cost", "text"),
    [
        ({}, "a uses Trick."),
        ({"motes": 1}, "a uses Trick, for 1 mote (19 left)."),
        ({"willpower": 1}, "a uses Trick, spending 1 Willpower."),
        ({"motes": 3, "willpower": 1}, "a uses Trick, for 3 motes (17 left), spending 1 Willpower."),
    ],
)
def test_only_the_costs_that_a_charm_has_are_told(cost, text):
    battle = fight(a=knowing(trick("reflexive", {"gain_initiative": 1}, cost=cost), willpower_points=2))
    assert battle.play(CHARM)[0].text == text


def test_the_steps_that_were_bought_are_told():
    stepped = trick("reflexive", {"gain_initiative": "steps"}, steps={"cost": {"motes": 2}, "up_to": 4})
    assert "for 6 motes (14 left). Its effect, with 3 steps" in told(fight(a=knowing(stepped)).play(f"{CHARM}+3"))


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"a": {"solar": True}}, "a adds nothing more to the attack, passing up the Excellency."),
        ({"b": {"willpower_points": 1}}, "b adds nothing more in defence, passing up Willpower."),
        ({"b": knowing(trick("reflexive", {"soak": 1}))}, "b adds nothing more in defence, with 1 Charm unused."),
        ({"b": knowing(trick("reflexive", {"soak": 1}, upon="being_hit"))}, "b takes the hit, with 1 Charm unused."),
        ({"b": {"initiative": 12}}, "b does not clash."),
        ({"b": always(counterattack=True)}, "b does not counterattack."),
        ({"a": always(upon="hit", extra_attack=True)}, "a makes no further attack."),
    ],
)
def test_what_was_declined_is_told_and_what_was_never_offered_is_not(fields, text):
    events = trial(fight(turn=A_ACTS, **fields), "withering:b", "decline", rolls=[5, 0])
    assert [event.text for event in events if event.kind == "declined"] == [text]


@pytest.mark.parametrize(
    ("motes", "texts"), [(10, ["a regains 5 motes, to 15."]), (19, ["a regains 1 mote, to 20."]), (20, [])]
)
def test_returning_motes_are_told(motes, texts):
    events = after("end_turn", a=knowing(motes=motes)).play("end_turn")
    assert [event.text for event in events if event.kind == "motes_return"] == texts


@pytest.mark.parametrize("enemy", [{}, {"group": {"size": 1}}, {"group": {"size": 3, "perfect_morale": True}}])
def test_no_more_is_ever_gone_than_there_was(enemy):
    text = told(trial(fight(a={"initiative": 40}, b=enemy), "decisive:b", rolls=[9, 19]))
    counts = re.findall(r"(\d+) of (\d+)(?: Magnitude)? gone", text)
    assert counts and all(int(gone) <= int(had) for gone, had in counts)


def test_dice_tricks_and_triggers_are_told():
    text = told(
        play(
            fight(
                a=knowing(trick("permanent", [{"double": 9, "reroll": [1, 6]}, {"upon": "hit", "knock_prone": True}]))
            ),
            "withering:b",
            5,
            0,
        )
    )
    assert "9s and 10s count twice, and 1s and 6s are rolled again until they stop appearing." in text
    assert "That sets off a's Trick. b falls prone." in text


def test_a_poison_that_has_no_damage_is_not_said_to_take_any():
    battle = fight(b={"initiative": 0, "poison": {"penalty": 1, "duration": 2, "in_crash": "lethal"}})
    assert "poison" not in told(battle.play("end_turn"))
