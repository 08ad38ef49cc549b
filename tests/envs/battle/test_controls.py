"""Rulings in the game's words, and what a scene tells a table."""

import pytest

from sparring import Battle, SparringError
from sparring.envs.battle.controls import controls_of, set_controls
from tests.support.fights import RULESETS


def value_of(battle, fighter, label):
    return next(each.value for each in controls_of(battle, fighter) if each.label == label)


def figure(battle, fighter):
    return next(each for each in battle.scene()["fighters"] if each["id"] == fighter)


def duel(ruleset, first, second, **fields):
    sides = [{"fighters": [{"id": name} | each]} for name, each in (("a", first), ("b", second))]
    return Battle({"format": 1, "ruleset": ruleset, "sides": sides, **fields}, 1)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_control_can_be_changed_and_then_shows_its_new_value(ruleset):
    start = Battle(f"{ruleset}/skirmish", 1)
    fighter = next(each.id for each in start.fighters() if each.id != start.decision.fighter)
    assert "Next roll" in [control.label for control in controls_of(start, fighter)]
    for control in controls_of(start, fighter):
        if control.kind == "number":
            value = control.value + (1 if control.value < control.most else -1)
        elif control.kind == "choice":
            value = control.options[1]
        else:
            value = not control.value if control.kind == "flag" else [0, 0]
        values = {control.label: value} | (
            {"Poison rounds": 1, "Poison damage": 1} if control.label.startswith("Poison ") else {}
        )
        set_controls(battle := start.copy(), fighter, values)
        assert value_of(battle, fighter, control.label) == value != control.value, control.label


def test_health_is_what_is_left_and_the_ruling_is_told_in_those_words():
    battle = Battle("exalted/duel", 1)
    told, *_ = set_controls(battle, "mira", {"health": 3, "Prone": True})
    assert (told.kind, told.text) == ("ruling", "Ruling on Mira. Health: 3 (was 7). Prone: yes.")
    assert (battle.fighter("mira").damage, battle.fighter("mira").prone) == (4, True)


def test_one_condition_is_set_without_touching_the_others():
    battle = duel("momentum", {"initiative": 9}, {"initiative": 1, "conditions": ["prone", "poisoned"]})
    set_controls(battle, "b", {"Entangled": True, "Prone": False})
    assert battle.fighter("b").conditions == ["entangled", "poisoned"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"Health": 99}, "Mira: Health should be a whole number from 0 to 7."),
        ({"Health": True}, "Mira: Health should be a whole number"),
        ({"Prone": "maybe"}, "Mira: Prone should be yes or no."),
        ({"Status": "asleep"}, "Mira: Status should be one of: fighting, "),
        ({"Zone": [1]}, "Mira: Zone should be two whole numbers"),
        ({"Zone": [90, 0]}, "Mira: Zone "),
        ({"Helth": 1}, "Did you mean 'health'"),
    ],
)
def test_a_bad_value_is_refused_by_its_label_and_changes_nothing(values, message):
    before = (battle := Battle("exalted/duel", 1)).to_dict()
    with pytest.raises(SparringError, match=message):
        set_controls(battle, "mira", {"Initiative": 4} | values)
    assert battle.to_dict() == before


def test_a_modifier_adds_dice_to_one_exalted_attack_and_not_to_its_damage():
    battle = duel("exalted", {"use": "soldier", "initiative": 20}, {"use": "militia", "initiative": 9})
    plain = battle.copy()
    set_controls(battle, "a", {"Next roll": -2})
    rolled = []
    for each in (plain, battle):
        each.queue_rolls(6, 1)
        rolled.append([event.values["dice"] for event in each.play("withering:b") if "dice" in event.values])
    assert rolled[1] == [rolled[0][0] - 2, rolled[0][1]] and battle.fighter("a").roll_modifier == 0


def test_a_modifier_changes_the_odds_of_one_momentum_roll():
    def chance_to_hit(fighter):
        battle = duel("momentum", {"initiative": 9} | fighter, {"initiative": 1, "momentum": 0, "refill": 3})
        outcomes = battle.outcomes("attack:b")
        assert not any(end.fighter("a").roll_modifier for _, end in outcomes)
        return sum(chance for chance, end in outcomes if end.fighter("b").damage)

    dice = {"talent": 6, "training": 6}
    ruled = chance_to_hit({"abilities": {"weapon": dice | {"modifier": 1}}, "roll_modifier": -3})
    assert ruled == pytest.approx(chance_to_hit({"abilities": {"weapon": dice | {"modifier": -2}}}))
    assert ruled < chance_to_hit({"abilities": {"weapon": dice | {"modifier": 1}}})


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_scene_gives_the_order_of_turns_and_who_has_acted(ruleset):
    battle = duel(ruleset, {"use": "bandit", "initiative": 4}, {"use": "bandit", "initiative": 9})
    assert [(each["order"], each["acted"]) for each in battle.scene()["fighters"]] == [(2, False), (1, False)]
    battle.play("end_turn")
    assert [(each["order"], each["acted"]) for each in battle.scene()["fighters"]] == [(2, False), (1, True)]


def test_a_scene_gives_weapon_armor_and_a_spells_progress():
    spell = {"name": "bolt", "cost": 4, "damage": 5}
    mage = {"weapons": [{"name": "staff", "strike": 4}], "armor": "light", "soak": 1, "spells": [spell], "spirit": 9}
    battle = duel("momentum", mage | {"initiative": 9}, {"initiative": 1})
    battle.play("cast+build+bolt")
    assert figure(battle, "a")["details"] == ["staff: d6 + 2d6, Strike 4", "Armor Rating 4, Soak 1"]
    assert figure(battle, "a")["conditions"] == ["casting bolt: 1 of 4"]
    assert figure(duel("exalted", {"use": "militia"}, {"use": "wolf"}), "a")["details"] == [
        "spear: 7 dice, damage 11",
        "soak 5",
    ]


def test_a_prompt_gives_the_damage_that_a_momentum_hit_then_deals():
    attack = {"attacker": "a", "target": "b", "triumph": True}
    battle = duel("momentum", {"use": "swordsman"}, {"tier": "rival", "shield": True, "soak": 1}, attack=attack)
    prompt = battle.scene()["attack"]["text"]
    battle.play("decline")
    assert battle.fighter("b").damage > 1 and f"a hit deals {battle.fighter('b').damage} damage." in prompt


@pytest.mark.parametrize(("kind", "event"), [("withering", "withering_damage"), ("decisive", "decisive_damage")])
def test_a_prompt_gives_the_dice_that_an_exalted_hit_then_rolls(kind, event):
    target = {"use": "soldier", "initiative": 3, "willpower_points": 1}
    attack = {"attacker": "a", "target": "b", "kind": kind}
    battle = duel("exalted", {"use": "brute", "initiative": 12}, target | {"acted": True}, attack=attack)
    prompt = battle.scene()["attack"]["text"]
    battle.queue_rolls(battle.fighter("b").defense + 2)
    values = {each.kind: each.values for each in battle.play("decline")}
    extra = values["hit"]["threshold"] * (kind == "withering")
    assert f"A hit would roll {values[event]['dice'] - extra} dice of damage" in prompt


def test_a_poison_is_ended_by_its_rounds_alone():
    battle = duel("exalted", {"use": "brute"}, {"use": "soldier", "poison": {"duration": 3, "penalty": 2}})
    set_controls(battle, "b", {"Poison rounds": 0})
    assert battle.fighter("b").poison is None
