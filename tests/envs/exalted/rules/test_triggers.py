"""X57: what sets an effect off, and what it may do."""

import pytest

from tests.envs.exalted.table import (
    A_ACTS,
    BOW,
    CHARM,
    after,
    always,
    apart,
    asked,
    away,
    defense_met,
    end_turns,
    fight,
    initiatives,
    knowing,
    pool,
    resumed,
    rolled,
    trial,
    trick,
)
from tests.support.scripted import kinds, legal, play


def hit_with(a=None, b=None, rolls=(5, 0), **effects):
    """After a withering attack by one who has these effects on a hit. By default it deals no damage."""
    battle = fight(a=always(upon="hit", **effects) | (a or {}), b=b, c={}, turn=A_ACTS)
    play(battle, "withering:b", *rolls)
    return resumed(battle)


@pytest.mark.parametrize(
    ("rolls", "set_off"),
    [
        ([4], set()),
        ([5, 0], {"hit"}),
        ([5, 1], {"hit", "damage"}),
        ([5, 4], {"hit", "damage", "overtaking"}),
        ([5, 16], {"hit", "damage", "overtaking", "crash"}),
    ],
)
def test_x57_an_attackers_triggers(rolls, set_off):
    for upon in ("hit", "damage", "overtaking", "crash"):
        battle = fight(a=always(upon=upon, gain_initiative=1), b={"initiative": 16}, turn=A_ACTS)
        assert ("triggered" in kinds(play(battle, "withering:b", *rolls))) == (upon in set_off), upon


@pytest.mark.parametrize(("upon", "hit", "missed"), [("being_missed", 8, 10), ("being_hit", 10, 8)])
def test_x57_a_defenders_triggers(upon, hit, missed):
    for rolls, initiative in (([5, 0], hit), ([4], missed)):
        battle = fight(b=always(upon=upon, gain_initiative=2))
        play(battle, "withering:b", *rolls)
        assert battle.fighter("b").initiative == initiative


def test_x57_a_reflexive_charm_is_offered_once_its_trigger_has_come():
    me = knowing(trick("reflexive", {"knock_prone": True}, upon="damage", cost={"motes": 3}))
    idle, battle = fight(a=me), fight(a=me)
    assert CHARM not in legal(battle)
    play(idle, "withering:b", 5, 0)
    play(battle, "withering:b", 5, 2)
    assert asked(idle) == ("b", "turn") and asked(battle) == ("a", "choice") and legal(battle) == {"decline", CHARM}
    battle = resumed(battle)
    battle.play(CHARM)
    assert battle.fighter("b").prone and battle.fighter("a").motes == 17


def test_x57_a_supplemental_charm_is_paid_before_its_trigger_is_known():
    battle = after(
        "withering:b", a=knowing(trick("supplemental", {"upon": "hit", "knock_prone": True}, cost={"motes": 3}))
    )
    assert "prone" in kinds(trial(battle, CHARM, rolls=[5, 0]))
    play(battle, CHARM, 0)
    assert not battle.fighter("b").prone and battle.fighter("a").motes == 17


def test_x57_a_trigger_may_need_so_much_damage_and_give_as_much():
    for damage, gained in ((2, 0), (3, 3)):
        battle = hit_with(rolls=(5, damage), at_least=3, gain_initiative="damage")
        assert battle.fighter("a").initiative == 12 + 1 + damage + gained


@pytest.mark.parametrize(
    ("effects", "expected"),
    [({"gain_initiative": 2}, (15, 8)), ({"steal_initiative": 2}, (15, 6)), ({"drain_initiative": 2}, (13, 6))],
)
def test_x57_gaining_stealing_and_draining_initiative(effects, expected):
    assert initiatives(hit_with(**effects))[:2] == expected


def test_x13_x57_initiative_gained_on_a_decisive_hit_comes_after_the_reset():
    battle = fight(a=always(upon="hit", gain_initiative=2))
    play(battle, "decisive:b", 5, 1)
    assert initiatives(battle) == (5, 8)


def test_x12_x57_a_theft_that_crashes_earns_the_bonus_and_sets_off_other_charms_only():
    thief = trick("permanent", [{"upon": "hit", "steal_initiative": 8}, {"upon": "crash", "gain_initiative": 20}])
    battle = fight(a=knowing(thief, trick("permanent", {"knock_prone": True}, upon="crash", name="Other")))
    play(battle, "withering:b", 5, 0)
    assert initiatives(battle) == (12 + 1 + 8 + 5, 0) and battle.fighter("b").prone


def test_x57_knocking_prone_or_back():
    assert hit_with(knock_prone=True).fighter("b").prone
    knocked = hit_with(knock_back=True)
    assert apart(knocked) == 1 and knocked.fighter("a").at == (5, 5)


def test_x57_moving_a_band():
    archer = {"attacks": [BOW]}
    assert hit_with(archer, away(1), move_toward=True).fighter("a").at == (6, 5)
    assert apart(hit_with(move_away=True)) == 1, "it needs no Disengage"
    assert apart(hit_with({"prone": True}, move_away=True)) == 0


def test_x57_a_penalty_to_defense_lasts_until_the_targets_turn():
    battle = hit_with(defense_penalty=2)
    assert defense_met(battle) == 4 - 1 - 2 and end_turns(battle).fighter("b").defense == 4


@pytest.mark.parametrize(("effects", "later"), [({"turn_penalty": 2}, 10), ({"scene_penalty": 2}, 8)])
def test_x57_a_lasting_penalty_comes_off_all_pools(effects, later):
    battle = end_turns(hit_with(**effects))
    assert pool(battle, "withering:a") == 8 and rolled(trial(battle, "disengage"))[0] == 5
    assert pool(end_turns(battle, 3), "withering:a") == later


def test_x57_a_penalty_that_comes_in_a_fighters_own_turn_lasts_through_the_next():
    battle = fight(b=knowing(trick("permanent", {"turn_penalty": 2}, upon="being_missed")))
    play(battle, "withering:b", 0)
    assert pool(resumed(end_turns(battle, 1 + (battle.decision.fighter == "a")))) == 8
    assert pool(end_turns(battle, 2)) == 10


def test_x57_of_two_lasting_penalties_the_worse_counts():
    assert [hit_with(b={"scene_penalty": had}, scene_penalty=2).fighter("b").scene_penalty for had in (1, 3)] == [2, 3]


def test_x57_x60_a_trigger_may_poison():
    battle = hit_with(rolls=(5, 0, 1), poison={"damage": 2, "duration": 3})
    assert battle.fighter("b").poison["duration"] == 2


def test_x51_x57_a_battle_group_is_neither_robbed_nor_knocked_about():
    battle = hit_with(b={"group": {"size": 1, "drill": "poor"}}, steal_initiative=2, knock_prone=True, knock_back=True)
    assert initiatives(battle)[:2] == (13, 8) and not battle.fighter("b").prone and apart(battle) == 0


def test_x57_a_granted_attack_may_be_on_anyone_and_sets_off_no_trigger_of_the_same_charm():
    battle = fight(a=always(upon="hit", extra_attack=True, gain_initiative=2), d={})
    play(battle, "withering:b", 5, 0)
    assert legal(resumed(battle)) == {"decline", "withering:b", "decisive:b", "withering:d", "decisive:d"}
    assert "triggered" not in kinds(play(battle, "withering:d", 5, 0))
    assert asked(battle) == ("b", "turn") and battle.fighter("a").initiative == 12 + 1 + 2 + 1
    assert "extra_attack" in kinds(play(end_turns(battle, 2), "withering:b", 5, 0))


def test_x57_a_granted_attack_may_be_declined():
    battle = fight(a=always(upon="hit", extra_attack=True))
    play(battle, "withering:b", 5, 0)
    assert "attack" not in kinds(battle.play("decline")) and asked(battle) == ("b", "turn")


def test_x7_x57_an_attack_that_is_granted_before_the_turns_action_leaves_that_action():
    enemy = always(counterattack=True) | {"willpower_points": 1}
    battle = after(
        CHARM, "withering:b", a=knowing(trick("reflexive", {"extra_attack": True}), willpower_points=1), b=enemy
    )
    battle.queue_rolls(0, 0)
    for move in ("decline", "decline", "withering:a", "decline", "decline"):
        battle = resumed(battle)
        battle.play(move)
    assert asked(battle) == ("a", "turn") and "withering:b" in legal(battle) and CHARM not in legal(battle)


def test_x57_charms_that_set_each_other_off_grant_one_attack_each():
    charms = [
        trick("permanent", {"extra_attack": True}, upon=["hit", "being_hit"], name=name) for name in ("One", "Two")
    ]
    battle, attackers = fight(a=knowing(*charms), b=knowing(*charms)), ""
    while not attackers or battle.decision.kind != "turn":
        attackers += battle.decision.fighter
        play(battle, f"withering:{'b' if attackers[-1] == 'a' else 'a'}", 9, 0)
        battle = resumed(battle)
        assert len(attackers) < 9
    assert attackers == "abaa"


def test_x47_x57_an_attack_granted_for_being_missed_is_a_counterattack():
    fencer = knowing(trick("reflexive", {"extra_attack": True}, upon="being_missed"))
    battle = fight(a=fencer, b=fencer, c={})
    play(battle, "withering:b", 0)
    assert asked(battle) == ("b", "reaction")
    battle.play(CHARM)
    assert legal(battle) == {"decline", "withering:a", "decisive:a"}
    play(battle, "withering:a", 0)
    assert asked(battle) == ("c", "turn")


@pytest.mark.parametrize(("shifts", "again"), [(2, True), (3, False)])
def test_x10_x57_a_fighter_earns_at_most_three_shifts_a_round(shifts, again):
    battle = fight(a={"initiative": -1, "crashed_by": "b", "shifts": shifts}, turn=A_ACTS)
    assert ("shift" in kinds(trial(battle, "withering:b", rolls=[5, 8]))) == again
