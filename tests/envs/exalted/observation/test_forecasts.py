"""What an observation says of a tag or a gambit is what the engine then does."""

import pytest

from sparring.envs.exalted.verbs import Verb
from tests.envs.exalted.table import SWORD, away, chance, fight, sword, zone
from tests.support.fights import observed


def mean_damage(battle, move):
    before = battle.fighter("b").initiative
    return sum(probability * (before - after.fighter("b").initiative) for probability, after in battle.outcomes(move))


@pytest.mark.parametrize("tag", ["chopping", "piercing"])
def test_a_tag_shows_what_it_adds_to_a_withering_attack(tag):
    battle = fight(a=sword(tag, initiative=40), b={"initiative": 30, "soak": 9, "armor_soak": 6})
    _, (_, enemy) = observed(battle)
    gain = mean_damage(battle, f"withering+{tag}:b") - mean_damage(battle, "withering:b")
    assert 0 < 10 * enemy[f"{tag}_damage"] == pytest.approx(gain, rel=0.1)


def test_a_gambit_shows_its_chance():
    battle = fight()
    _, (_, enemy) = observed(battle)
    disarmed = chance(battle, "disarm:b", lambda after: observed(after)[1][0]["disarmed"])
    assert 0 < enemy["disarm_chance"] == pytest.approx(disarmed, abs=1e-4)


def test_disarming_shows_what_it_would_do_to_each_chance_to_hit():
    _, (_, armed) = observed(fight(b={"evasion": 1}))
    _, (_, bare) = observed(fight(b={"evasion": 1, "attacks": [SWORD | {"place": "dropped", "at": [6, 5]}]}))
    opening, relief = bare["decisive_hit"] - armed["decisive_hit"], armed["threat_hit"] - bare["threat_hit"]
    assert 0 < armed["disarm_opening"] == pytest.approx(armed["disarm_chance"] * opening, abs=1e-4)
    assert 0 < armed["disarm_relief"] == pytest.approx(armed["disarm_chance"] * relief, abs=1e-4)


def test_a_banned_gambit_is_seen_and_promises_nothing():
    seen, (_, enemy) = observed(fight(rules={"ban": ["disarm", "aim"]}))
    assert {verb for verb in Verb if seen[f"verb{verb + 1}.banned"]} == {Verb.DISARM, Verb.AIM}
    assert enemy["disarm_chance"] == enemy["aim_gain"] == 0


@pytest.mark.parametrize("dice", [1, 9])
def test_hiding_shows_its_chance(dice):
    battle = fight(a={"stealth": dice, "cover": "heavy"}, b=away(2), field=zone(cover="heavy"))
    hidden = chance(battle, "hide", lambda after: observed(after)[1][0]["hidden"])
    assert observed(battle)[0]["hide_chance"] == pytest.approx(hidden, abs=1e-4)


def test_a_move_shows_where_it_ends():
    _, (_, enemy) = observed(fight(b=away(2), field=zone((6, 5), cover="heavy", difficult=True)))
    assert (enemy["toward_cover"], enemy["toward_difficult"], enemy["away_cover"]) == pytest.approx((2 / 3, 1, 0))


def test_difficult_terrain_is_no_obstacle_to_a_second_move():
    _, (_, enemy) = observed(fight(a={"wading": True}, b=away(2), field=zone((6, 5), difficult=True)))
    assert enemy["toward_difficult"] == 0
