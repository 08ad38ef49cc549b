"""Challenge Rolls against a count of every way the dice can fall, and against figures computed elsewhere."""

from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest
import yaml

from sparring import Battle
from tests.envs.momentum.table import HELPLESS, TRAINED, chance, fight, hit
from tests.support.odds import exact_odds, fits, sampled_ends
from tests.support.scripted import play, values

ODDS = yaml.safe_load(Path(__file__).with_name("odds.yaml").read_text())


def counted(talent_faces, others, modifier, tn):
    """The chance of each number of successes, trying the modifier on every die of every roll."""
    rolls = list(product(talent_faces, *(range(1, sides + 1) for sides in others)))
    best = Counter(
        min(
            3,
            max(
                sum(face + modifier * (die == given) >= tn for die, face in enumerate(roll))
                for given in range(len(roll))
            ),
        )
        for roll in rolls
    )
    return [best[successes] / len(rolls) for successes in range(4)]


def attack_odds(battle):
    return [chance(battle, "attack:b", lambda after, d=damage: after.fighter("b").damage == d) for damage in (6, 8)]


@pytest.mark.parametrize("seed", range(40))
def test_m1_every_die_at_the_tn_succeeds_and_the_modifier_goes_where_it_is_best(seed):
    pick = Random(seed).choice
    talent, training, modifier, tn = (
        pick(range(2, 13, 2)),
        pick((0, 4, 6, 8, 12)),
        pick(range(-3, 4)),
        pick(range(1, 10)),
    )
    faces = range(1, talent + 1)
    fields, rules, talent_faces = pick(
        [
            ({}, {}, faces),
            ({"focused": True}, {}, [talent]),
            ({"focused": True}, {"focus": "advantage"}, [max(pair) for pair in product(faces, faces)]),
            ({"conditions": ["hindered"]}, {}, [1]),
            ({"conditions": ["hindered"], "focused": True}, {}, faces),
        ]
    )
    ability = {"talent": talent, "training": training, "modifier": modifier}
    battle = fight(a={"abilities": {"weapon": ability}, **fields}, b={**HELPLESS, "armor_rating": tn}, rules=rules)
    assert attack_odds(battle) == pytest.approx(
        counted(talent_faces, [training] * 2 * bool(training), modifier, tn)[2:]
    )


def test_m1_the_usual_dice_succeed_as_the_rules_say():
    odds = [sum(attack_odds(fight(b={**HELPLESS, "armor_rating": tn}))) for tn in (4, 5, 6, 7)]
    assert odds == pytest.approx([0.79, 0.60, 0.38, 0.18], abs=0.005)


@pytest.mark.parametrize(
    ("attack", "moves", "talents"),
    [
        (None, ["attack:b", "interfere"], [8, 2]),
        (None, ["flourish", "decline", "decline"], [2]),
        (None, ["cast+spark:b", "decline", "decline"], [10]),
        ("defend", ["block", "assist"], [4, 4]),
        ("defend", ["dodge", "assist"], [8, 8]),
        ("defend", ["parry", "assist"], [2, 2]),
        ("mitigate", ["mitigate"], [6]),
    ],
)
def test_m1_m29_m30_each_roll_takes_its_own_ability(attack, moves, talents):
    sides = {"weapon": 2, "shield": 4, "armor": 6, "maneuver": 8, "casting": 10}
    abilities = {skill: TRAINED | {"talent": talent} for skill, talent in sides.items()}
    able = {"abilities": abilities, "shield": True, "armor": "light", "spells": ["spark"], "spirit": 1}
    battle = hit(a=able, b=able, d=able, attack={"stage": attack}) if attack else fight(a=able, b=able, d=able)
    for move in moves[:-1]:
        battle.play(move)
    events = play(battle, moves[-1], *[1] * len(talents))
    assert values(events, "roll", "dice") == [f"d{talent} + 2d8" for talent in talents]


def test_m1_resisting_has_at_least_2d4_training():
    battle = fight(b={"conditions": ["poisoned"], "abilities": {"resisting": {"talent": 8}}})
    assert values(play(battle, "end_turn", 1), "roll", "dice") == ["d8 + 2d4"]


def test_m2_disadvantage_keeps_the_worse_of_two_rolls_and_does_not_stack():
    usual = sum(counted(range(1, 7), [8, 8], 1, 6)[2:])
    for tags, conditions in ((["crush"], []), ([], ["prone"]), (["crush", "sunder"], ["prone"])):
        battle = hit(b={"shield": True, "conditions": conditions}, attack={"tags": tags})
        assert chance(battle, "block", lambda after: after.fighter("b").damage == 0) == pytest.approx(usual**2)


@pytest.mark.parametrize("modifier", [-2, 0, 1])
@pytest.mark.parametrize("training", [0, 8])
def test_m29_the_helpers_talent_die_joins_the_roll(training, modifier):
    ability = {"talent": 6, "training": training, "modifier": modifier}
    battle = hit(
        b={"shield": True, "abilities": {"shield": ability}}, d={"abilities": {"shield": TRAINED | {"talent": 10}}}
    )
    battle.play("block")
    battle.queue_rolls(2)
    expected = sum(counted(range(1, 7), [training] * 2 * bool(training) + [10], modifier, 6)[2:])
    assert chance(battle, "assist", lambda after: after.fighter("b").damage == 0) == pytest.approx(expected)


def start(case, seed=0):
    attacker = ODDS["attacker"] | {"weapons": [case["weapon"]]}
    sides = [{"fighters": [attacker]}, {"fighters": [ODDS["defender"]]}]
    return Battle({"format": 1, "ruleset": "momentum", "sides": sides}, seed)


def damage(battle):
    return battle.fighter("b").damage


@pytest.mark.parametrize("case", ODDS["cases"], ids=lambda case: case["name"])
def test_outcomes_match_the_reference_odds(case):
    assert exact_odds(start(case), case, damage) == pytest.approx(case["damage"], abs=1e-5)


@pytest.mark.parametrize("case", ODDS["cases"], ids=lambda case: case["name"])
def test_sampled_dice_match_the_reference_odds(case):
    assert fits([damage(battle) for battle in sampled_ends(start(case), case)], case["damage"])
