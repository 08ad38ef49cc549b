"""The odds in an observation are the engine's own."""

import pytest

from sparring.envs.momentum.state import Tag
from sparring.envs.momentum.verbs import Verb
from tests.envs.momentum.table import HELPLESS, chance, fight, hit
from tests.support.fights import decisions, observed


def unhurt(battle):
    return battle.fighter("b").damage == 0


def test_an_enemys_row_has_the_odds_of_attacking_them():
    battle = fight(a={"focused": True, "conditions": ["prone"]}, b={**HELPLESS, "armor_rating": 5, "soak": 1})
    _, (_, enemy) = observed(battle)
    mean = sum(probability * after.fighter("b").damage for probability, after in battle.outcomes("attack:b"))
    assert enemy["hit_chance"] == pytest.approx(1 - chance(battle, "attack:b", unhurt))
    assert enemy["expected_damage"] * 10 == pytest.approx(mean)


def test_a_defender_sees_the_pending_attack_and_each_defences_chance():
    battle = hit(b={"shield": True, "damage": 0, "body": 8}, d=HELPLESS, attack={"tags": ["sweep"], "triumph": True})
    seen, (viewer, _, attacker) = observed(battle)
    assert (seen["may_defend"], seen["pending_sweep"], seen["pending_lethal"]) == (1, 1, 1)
    assert (viewer["target"], attacker["attacker"], attacker["enemy"]) == (1, 1, 1)
    for defence in ("block", "dodge", "parry"):
        assert seen[f"{defence}_chance"] == pytest.approx(chance(battle, defence, unhurt))


def test_one_who_may_interfere_sees_what_it_would_change():
    battle = fight(b={"momentum": 1, "defends": False, "armor_rating": 5})
    battle.play("attack:b")
    seen, _ = observed(battle)
    change = seen["interfere_chance"] * (seen["pending_chance_if_hindered"] - seen["pending_chance"])
    assert seen["pending_chance"] == pytest.approx(1 - chance(battle, "decline", unhurt))
    assert seen["pending_chance"] + change == pytest.approx(1 - chance(battle, "interfere", unhurt))


def mean_harm(battle):
    """Of an attack on `b`, who takes every reaction but Interfere."""
    if not battle.decision or battle.decision.kind == "turn":
        return min(battle.fighter("b").damage / battle.fighter("b").body, 1)
    move = next(move for move in battle.moves() if move.id != "decline")
    return sum(probability * mean_harm(after) for probability, after in battle.outcomes(move))


def harm_of_attack(battle):
    return sum(probability * mean_harm(after) for probability, after in battle.outcomes("attack:b"))


def number_of(tag):
    return list(Tag).index(tag) + 1


@pytest.mark.parametrize(
    ("move", "feature"),
    [
        ("focus", "focus_harm"),
        *((f"tag+{tag.name.lower()}", f"tag{number_of(tag)}.harm") for tag in (Tag.FEINT, Tag.PIERCE)),
    ],
)
def test_a_preparation_shows_what_it_adds_to_the_attack(move, feature):
    bans = {"ban": ["interfere", "parry", "block"]}
    battle = fight(a={"weapons": ["rapier"]}, b={"body": 12, "armored": True, "armor_rating": 4}, rules=bans)
    seen, (_, enemy) = observed(battle)
    plain = harm_of_attack(battle)
    battle.play(move)
    assert enemy["harm"] == pytest.approx(plain)
    assert 0 < seen[feature] == pytest.approx(harm_of_attack(battle) - plain, abs=1e-6)


def test_every_ban_is_seen():
    seen, (viewer, _) = observed(fight(a={"weapons": ["rapier"]}, rules={"ban": ["pierce", "assist"]}))
    assert {verb for verb in Verb if seen[f"verb{verb + 1}.banned"]} == {Verb.PIERCE, Verb.ASSIST}
    assert (viewer[f"tag{number_of(Tag.PIERCE)}.usable"], viewer[f"tag{number_of(Tag.FEINT)}.usable"]) == (0, 1)


def test_a_path_goes_around_walls():
    walls = [[4, y] for y in range(11)]
    _, (_, enemy) = observed(fight(b={"at": [5, 3]}, map={"width": 12, "height": 12, "walls": walls}))
    assert enemy["distance"] * 12 == pytest.approx(2)
    assert enemy["path"] * 12 >= 16
    assert not enemy["strikes_after_move"]
    assert observed(fight(b={"at": [7, 3]}))[1][1]["strikes_after_move"]


@pytest.mark.parametrize(("uses", "in_grasp"), [(4, 1), (5, 0)])
def test_a_goal_shows_its_pace(uses, in_grasp):
    seen, _ = observed(fight(objects=[{"kind": "goal", "at": [2, 3], "side": 0, "uses": uses}]))
    assert (seen["goal_in_grasp"], seen["object1.at_hand"], seen["their_goal_pace"]) == (in_grasp, 1, 0)
    assert seen["our_goal_pace"] == pytest.approx(2 / (1 + uses / 4))


def test_features_stay_near_the_unit_range():
    for seed in range(10):
        for battle, _ in zip(decisions(f"momentum/random:{seed}"), range(60), strict=False):
            seen, rows = observed(battle)
            assert max(abs(value) for block in (seen, *rows) for value in block.values()) <= 4


@pytest.mark.parametrize("width", [2, 3])
def test_the_forecast_counts_on_a_dodge_only_where_there_is_room_for_one(width):
    corridor = {"map": {"width": width, "height": 1}, "rules": {"ban": ["parry", "interfere"]}}
    battle = fight(a={"at": [0, 0]}, b={"at": [1, 0]}, **corridor)
    _, (_, enemy) = observed(battle)
    assert (enemy["landing_chance"] == pytest.approx(enemy["hit_chance"])) == (width == 2)
