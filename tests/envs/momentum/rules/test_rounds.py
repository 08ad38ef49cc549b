from collections import Counter

import pytest

from sparring import Battle
from tests.envs.momentum.table import HELPLESS, encounter, fight
from tests.support.scripted import kinds, legal, play, values


def test_m3_actions_and_reactions_draw_on_one_pool_that_refills_each_round():
    battle = fight()
    battle.play("attack:b")
    play(battle, "interfere", 1, 1)
    assert (battle.fighter("a").momentum, battle.fighter("b").momentum) == (3, 3)
    battle.play("end_turn")
    battle.play("attack:a")
    play(battle, "decline", 2)
    play(battle, "parry", 2)
    assert (battle.fighter("a").momentum, battle.fighter("b").momentum) == (2, 2)
    battle.play("end_turn")
    assert (battle.round, battle.fighter("a").momentum, battle.fighter("b").momentum) == (2, 4, 4)


@pytest.mark.parametrize("move", ["focus", "tag+sweep", "use+potion", "cast+build+fireball", "flourish"])
def test_m3_every_action_costs_1(move):
    battle = fight(a={"potions": 1, "damage": 1, "spells": ["fireball"], "spirit": 3})
    battle.play(move)
    assert battle.fighter("a").momentum == 3


def test_m3_a_turn_with_no_momentum_passes_by_itself():
    battle = fight(a={"momentum": 1})
    battle.play("focus")
    assert battle.decision.fighter == "b"


@pytest.mark.parametrize(
    ("tier", "momentum", "body", "defends"),
    [
        ("glass cannon", 2, 1, False),
        ("minion", 3, 1, False),
        ("thug", 4, 20, False),
        ("bruiser", 4, 20, False),
        ("tank", 4, 20, False),
        ("rival", 5, 20, True),
        ("nemesis", 6, 20, True),
        ("player", 3, 20, True),
    ],
)
def test_m3_tiers(tier, momentum, body, defends):
    foe = fight(b={"tier": tier, "refill": None}).fighter("b")
    assert (foe.momentum, foe.refill, foe.body, foe.defends) == (momentum, momentum, body, defends)


def test_momentum_sets_the_refill_only_before_the_fight_begins():
    rival = {"tier": "rival", "refill": None, "momentum": 2}
    assert fight(b=rival).fighter("b").refill == 2
    assert fight(b=rival, turn={"fighter": "a"}).fighter("b").refill == 5


def test_m4_turns_go_from_the_highest_initiative_every_round():
    battle, order = fight(a={"initiative": 0}, c={}, d={"initiative": 30}), []
    for _ in range(8):
        order.append(battle.decision.fighter)
        battle.play("end_turn")
    assert "".join(order) == "dbcadbca"
    assert battle.fighter("a").initiative == 0


def test_m4_initiative_is_the_sum_of_the_maneuver_dice_and_takes_no_queued_roll():
    dice = {"maneuver": {"talent": 2, "training": 4, "modifier": 3}}
    state = encounter(a={"initiative": None, "abilities": dice}, queued_rolls=[2])
    battles = [Battle(state, seed) for seed in range(200)]
    assert {battle.fighter("a").initiative for battle in battles} == set(range(3, 11))
    assert {battle.queued_rolls for battle in battles} == {(2,)}


def test_m4_ties_are_broken_by_lot_once():
    battles = [fight(b={"initiative": 20}, c={"initiative": 20}, seed=seed) for seed in range(150)]
    assert min(Counter(battle.decision.fighter for battle in battles)[name] for name in "abc") > 30
    assert all(Battle(battle.to_dict(), 1).fighters() == battle.fighters() for battle in battles[:10])


def test_m4_surprise_gives_a_short_first_round():
    battle = fight(a={"surprised": True})
    assert battle.decision.fighter == "b"
    assert (battle.fighter("a").momentum, battle.fighter("b").momentum) == (0, 1)
    battle.play("focus")
    assert (battle.round, battle.fighter("a").momentum, battle.fighter("b").momentum) == (2, 4, 4)


def test_m6_at_0_body_a_fighter_is_out_and_the_last_one_out_ends_the_fight():
    battle = fight(b={**HELPLESS, "damage": 14}, d={**HELPLESS, "damage": 19})
    play(battle, "attack:b", 2)
    assert battle.fighter("b").out and "attack:b" not in legal(battle) and battle.winner is None
    assert kinds(play(battle, "attack:d", 2))[-2:] == ["out", "victory"]
    assert (battle.winner, battle.decision, battle.fighter("d").damage) == (0, None, 20)


def test_m6_a_minion_falls_to_any_hit():
    battle = fight(b={**HELPLESS, "tier": "minion", "soak": 20})
    assert values(play(battle, "attack:b", 2), "damage", "amount") == [1]
    assert battle.winner == 0


def test_m6_no_mitigate_saves_a_minion():
    battle = fight(b={**HELPLESS, "tier": "minion", "armor": "heavy"})
    assert values(play(battle, "attack:b", 2), "roll", "tn") == [6]
    assert battle.winner == 0


def test_by_default_round_30_is_the_last():
    battle, turns = fight(), 0
    while battle.decision:
        battle.play("end_turn")
        turns += 1
    assert (turns, battle.round, battle.winner) == (60, 30, None)


def test_the_last_round_ends_in_a_draw():
    battle = fight(rules={"max_rounds": 1})
    battle.play("end_turn")
    assert kinds(battle.play("end_turn"))[-1] == "draw"
    assert (battle.decision, battle.winner) == (None, None)
