import pytest

from sparring import IllegalMove
from tests.envs.momentum.table import HELPLESS, asked, fight, hit
from tests.support.scripted import kinds, legal, play, values

SHIELD = {"shield": True}


def test_m28_a_reaction_is_the_reactors_decision_and_may_be_declined():
    battle = hit(b=SHIELD)
    assert (battle.decision.fighter, battle.decision.side, battle.decision.kind) == ("b", 1, "reaction")
    battle.play("decline")
    assert (battle.fighter("b").damage, battle.fighter("b").momentum) == (6, 4)


def test_m28_only_some_tiers_defend_unless_the_fighter_says_otherwise():
    assert hit(b={"tier": "thug"}).decision.kind == "turn"
    assert hit(b={"tier": "thug", "defends": True}).decision.kind == "reaction"


@pytest.mark.parametrize(
    ("helper", "offered"),
    [
        ({"at": [6, 3]}, True),
        ({"at": [7, 3]}, False),
        (HELPLESS, False),
        ({"abilities": {"shield": {"talent": 12}}}, False),
    ],
)
def test_m29_assist_needs_a_nearby_ally_with_momentum_and_training(helper, offered):
    battle = hit(b=SHIELD, d=helper)
    battle.play("block")
    assert (battle.decision.fighter == "d") == offered


@pytest.mark.parametrize(("successes", "effect"), [(0, ["talent"]), (1, []), (2, ["helping_die"])])
def test_m29_assist_lends_a_die_and_its_botch_hinders_both(successes, effect):
    battle = hit(b=SHIELD, d={})
    battle.play("block")
    events = play(battle, "assist", successes, 2)
    assert values(events, "roll", "tn") == [4, 6]
    assert [kind for kind in kinds(events) if kind in ("talent", "helping_die")] == effect
    assert (battle.fighter("d").momentum, battle.fighter("b").conditions) == (3, [])
    assert battle.fighter("d").conditions == ["hindered"] * (successes == 0)


@pytest.mark.parametrize(
    ("focused", "successes", "talent"),
    [(False, 1, []), (False, 2, ["shows 1"]), (True, 2, ["is rolled as usual: Focus and Interfere cancel"])],
)
def test_m30_interfere_makes_the_talent_die_show_1(focused, successes, talent):
    battle = fight(a={"focused": focused}, d={})
    battle.play("attack:b")
    events = play(battle, "interfere", successes, 0)
    assert (values(events, "roll", "tn"), values(events, "talent", "talent")) == ([4, 3], talent)
    assert battle.decision.kind == "turn", "only one enemy may try"
    assert (battle.fighter("a").conditions, battle.fighter("a").focused) == ([], False)


def test_m30_enemies_near_the_attacker_are_asked_in_turn_order():
    battle = fight(d={"initiative": 18, "at": [1, 3]})
    battle.play("attack:b")
    assert battle.decision.fighter == "d"
    far = fight(a={"weapons": ["bow"]}, b={"at": [6, 3]})
    play(far, "attack:b", 0)
    assert far.decision.kind == "turn"


@pytest.mark.parametrize(
    ("successes", "damage", "broken", "left"), [(0, 6, True, 4), (1, 6, False, 4), (2, 0, False, 4), (3, 0, False, 0)]
)
def test_m31_block(successes, damage, broken, left):
    assert "block" not in legal(hit())
    battle = hit(b=SHIELD)
    play(battle, "block", successes)
    target = battle.fighter("b")
    assert (target.damage, target.shield_damaged, target.momentum) == (damage, broken, 3)
    assert battle.fighter("a").momentum == left


@pytest.mark.parametrize(
    ("successes", "after"),
    [(0, (6, (4, 3), ["prone"], 3)), (1, (6, (4, 3), [], 3)), (2, (0, (5, 3), [], 3)), (3, (0, (5, 3), [], 4))],
)
def test_m32_dodge(successes, after):
    battle = hit()
    play(battle, "dodge", successes)
    target = battle.fighter("b")
    assert (target.damage, target.at, target.conditions, target.momentum) == after


def test_m32_dodge_needs_a_free_square():
    with pytest.raises(IllegalMove, match="no free square"):
        hit(a={"at": [1, 0]}, b={"at": [0, 0]}, map={"rows": ["..."]}).play("dodge")


@pytest.mark.parametrize(("successes", "damage", "broken"), [(0, 6, True), (1, 6, False), (2, 0, False)])
def test_m33_parry(successes, damage, broken):
    battle = hit()
    play(battle, "parry", successes)
    assert (battle.fighter("b").damage, battle.fighter("b").weapons_damaged) == (damage, [broken])


def test_m33_parry_needs_a_one_handed_weapon_and_a_melee_attack():
    assert "parry" not in legal(hit(b={"weapons": ["maul"]}))
    assert "parry" not in legal(hit(a={"weapons": ["net"]}))


def test_m33_a_triumph_earns_a_plain_attack_that_only_mitigate_answers():
    battle = hit(a={"armor": "light", **SHIELD}, b={"tags": ["distract"], "focused": True})
    play(battle, "parry", 3, 2)
    assert asked(battle) == ("a", {"mitigate"})
    battle.play("decline")
    parrier = battle.fighter("b")
    assert (battle.fighter("a").damage, parrier.momentum, parrier.tags, parrier.focused) == (6, 3, ["distract"], True)
    assert (battle.decision.fighter, battle.decision.kind) == ("a", "turn")


def test_m33_there_is_no_attack_back_out_of_reach():
    assert "riposte" not in kinds(play(hit(a={"weapons": ["spear"], "at": [2, 3]}), "parry", 3))


def test_m33_an_attacker_who_falls_to_the_attack_back_loses_the_turn():
    battle = hit(a={"damage": 19}, c={})
    play(battle, "parry", 3, 2)
    assert battle.fighter("a").out and battle.decision.fighter == "b"


@pytest.mark.parametrize(("successes", "damage", "broken"), [(0, 6, True), (1, 6, False), (2, 2, False), (3, 0, False)])
def test_m34_mitigate_is_free_and_soaks_the_armor_rating(successes, damage, broken):
    battle = hit(b={**HELPLESS, "armor": "light"})
    assert values(play(battle, "mitigate", successes), "roll", "tn") == [6]
    assert (battle.fighter("b").damage, battle.fighter("b").armor_damaged) == (damage, broken)


def test_m35_damaged_gear():
    blunt = {"weapons": [{"use": "short_sword", "damaged": True}]}
    battle = hit(a=blunt, b={**blunt, **SHIELD, "shield_damaged": True, "armor": "heavy", "armor_damaged": True})
    assert asked(battle) == ("b", {"dodge"})
    battle.play("decline")
    assert (battle.decision.kind, battle.fighter("b").damage) == ("turn", 4)
