import pytest

from sparring import IllegalMove
from tests.envs.momentum.table import HELPLESS, asked, chance, fight, hit
from tests.support.scripted import kinds, legal, play, values

ARMORED = {"armor": "medium"}
BOLT = {"name": "bolt", "cost": 2, "spirit": 3, "range": 5, "damage": 4}


def test_m7_the_steps_of_an_attack_come_in_order():
    battle = fight(b={**ARMORED, "shield": True}, d={})
    battle.play("attack:b")
    assert asked(battle) == ("b", {"interfere"})
    battle.play("decline")
    assert asked(battle) == ("d", {"interfere"})
    assert values(play(battle, "decline", 2), "roll", "tn") == [5]
    assert asked(battle) == ("b", {"block", "dodge", "parry"})
    battle.play("block")
    assert asked(battle) == ("d", {"assist"})
    assert values(play(battle, "decline", 1), "roll", "tn") == [6]
    assert asked(battle) == ("b", {"mitigate"})
    play(battle, "mitigate", 1)
    assert (battle.decision.kind, battle.fighter("b").damage) == ("turn", 6)


@pytest.mark.parametrize(("successes", "damage"), [(0, 0), (1, 0), (2, 7), (3, 9)])
def test_m7_damage_is_strike_and_strength_less_soak(successes, damage):
    battle = fight(a={"strength": 3}, b={**HELPLESS, "soak": 2})
    play(battle, "attack:b", successes)
    assert battle.fighter("b").damage == damage


def test_m7_a_hit_deals_at_least_1_and_the_narration_shows_the_sum():
    battle = hit(b={**HELPLESS, **ARMORED, "soak": 4}, attack={"triumph": True})
    told = "b takes 1 damage (6 Strike, -4 Soak, +2 Triumph, -5 mitigated, +2 to the minimum), and has 19 Body left."
    assert [event.text for event in play(battle, "mitigate", 2)][1:] == [
        "b rolls d6 + 2d8, modifier +1, against TN 6: 2 successes, a success.",
        told,
    ]


@pytest.mark.parametrize(
    ("fields", "move"), [({}, "attack+fist:b"), ({"shield": True}, "attack+shield:b"), ({"weapons": []}, "attack:b")]
)
def test_m7_fists_and_shields_strike_for_3(fields, move):
    battle = fight(a=fields, b=HELPLESS)
    play(battle, move, 2)
    assert battle.fighter("b").damage == 3


@pytest.mark.parametrize(
    ("strike", "weapons"),
    [
        (3, ["net", "lasso", "bolas"]),
        (4, ["whip", "mancatcher", "dagger"]),
        (5, ["rapier", "bow", "spear"]),
        (6, ["short_sword", "axe"]),
        (7, ["maul"]),
    ],
)
def test_m7_the_catalogs_strikes(strike, weapons):
    assert {hit(a={"weapons": [weapon]}, b=HELPLESS).fighter("b").damage for weapon in weapons} == {strike}


def test_m7_tags_are_spent_hit_or_miss_and_lost_if_the_weapon_does_not_allow_them():
    battle = fight(a={"tags": ["sweep", "stun"]}, b=HELPLESS)
    events = play(battle, "attack:b", 1)
    assert (values(events, "tag_spent", "tag"), values(events, "tag_lost", "tag")) == (["Sweep"], ["Stun"])
    assert battle.fighter("a").tags == []


def test_m7_attacks_per_turn_limits_attacks():
    battle = fight(b=HELPLESS, rules={"attacks_per_turn": 2})
    play(battle, "attack:b", 0)
    play(battle, "attack+fist:b", 0)
    with pytest.raises(IllegalMove, match="all the Attacks"):
        battle.play("attack:b")
    battle.play("end_turn")
    assert "attack:b" in legal(battle)


def test_m8_a_spell_is_built_across_turns_and_paid_for_at_the_end():
    battle = fight(a={"spells": [BOLT], "spirit": 5}, b={**ARMORED, "abjuration": 6})
    assert "cast+bolt:b" not in legal(battle)
    for move in ("cast+build+bolt", "end_turn", "end_turn"):
        battle.play(move)
    assert (battle.fighter("a").progress, battle.fighter("a").spirit) == (1, 5)
    battle.play("cast+bolt:b")
    assert asked(battle) == ("b", {"interfere"})
    assert values(play(battle, "decline", 2), "roll", "tn") == [6]
    assert battle.decision.kind == "turn", "neither a defence nor Mitigate answers a spell"
    assert (battle.fighter("b").damage, battle.fighter("a").spirit, battle.fighter("a").progress) == (4, 2, 0)
    with pytest.raises(IllegalMove, match="too little Spirit"):
        battle.play("cast+build+bolt")


def test_m8_a_failed_spell_still_costs_its_spirit():
    battle = fight(a={"spells": ["spark"], "spirit": 1}, b=HELPLESS)
    assert values(play(battle, "cast+spark:b", 1), "roll", "tn") == [4]
    assert (battle.fighter("b").damage, battle.fighter("a").spirit) == (0, 0)


def test_m8_healing_an_ally_is_tn_4():
    battle = fight(a={"spells": ["mend"], "spirit": 9}, b=HELPLESS, c={"damage": 3, "abjuration": 7})
    assert "cast+mend:b" not in legal(battle)
    assert values(play(battle, "cast+mend:c", 2), "roll", "tn") == [4]
    assert battle.fighter("c").damage == 0


def test_m8_a_spell_has_a_range_and_its_radius_catches_friends_too():
    burst = BOLT | {"cost": 1, "radius": 1, "condition": "prone"}
    battle = fight(a={"spells": [burst], "spirit": 9}, b={"at": [8, 3]}, c={"at": [7, 3]}, d={"at": [10, 3]})
    assert "cast+bolt:d" not in legal(battle)
    play(battle, "cast+bolt:b", 2)
    assert {each.id: each.conditions for each in battle.fighters() if each.damage} == {"b": ["prone"], "c": ["prone"]}


def test_m8_a_spell_that_leaves_nobody_standing_is_a_draw():
    battle = fight(a={"spells": [BOLT | {"cost": 1, "radius": 1, "damage": 20}], "spirit": 9}, b=HELPLESS)
    assert kinds(play(battle, "cast+bolt:b", 2))[-1] == "draw"


def test_m8_starting_another_spell_loses_the_progress():
    battle = fight(a={"spells": ["fireball", BOLT], "spirit": 9, "casting": 1, "progress": 2})
    battle.play("cast+build+bolt")
    assert (battle.fighter("a").casting, battle.fighter("a").progress) == (2, 1)


def test_m9_a_flourish_lowers_each_enemys_next_refill_once():
    battle = fight(a={"momentum": 2}, b=HELPLESS, c={"momentum": 1}, d=HELPLESS)
    assert values(play(battle, "flourish", 2), "roll", "tn") == [6]
    assert "flourish" not in legal(battle)
    battle.play("end_turn")
    play(battle, "flourish", 2)
    assert [battle.fighter(name).momentum for name in "abcd"] == [4, 3, 4, 3]
    assert "flourish" in legal(battle)
    for _ in range(4):
        battle.play("end_turn")
    assert battle.fighter("b").momentum == 4


def test_m9_a_flourish_needs_an_enemy_within_6_and_may_be_interfered_with():
    assert ["flourish" in legal(fight(b={"at": [x, 3]})) for x in (9, 10)] == [True, False]
    battle = fight()
    battle.play("flourish")
    assert asked(battle) == ("b", {"interfere"})


def test_m9_morale_drops_once_half_the_side_is_out():
    assert values(play(fight(b=HELPLESS, d={"damage": 20}), "flourish", 1), "roll", "tn") == [5]


@pytest.mark.parametrize(
    ("b", "d", "successes", "gone"),
    [
        ({"damage": 10}, {"damage": 9}, 3, ["b"]),
        ({"damage": 10}, {"damage": 11}, 3, ["d"]),
        ({"damage": 10}, {"damage": 11}, 2, []),
        ({"damage": 9}, {"body": 2}, 3, []),
        ({"damage": 15, "tier": "player"}, {}, 3, []),
    ],
)
def test_m9_a_triumph_drives_off_the_weakest_at_half_body_unless_steadfast(b, d, successes, gone):
    battle = fight(b={**HELPLESS, "tier": "thug", **b}, d={**HELPLESS, "tier": "thug", **d})
    play(battle, "flourish", successes)
    assert [each.id for each in battle.fighters() if each.out and each.retreated] == gone


def test_m9_the_narration_says_why_the_steadfast_stay():
    events = play(fight(b={**HELPLESS, "damage": 10}), "flourish", 3)
    assert events[-1].text == "b is steadfast, and does not retreat."


@pytest.mark.parametrize("move", ["attack:b", "flourish", "cast+spark:b"])
def test_m10_focus_keeps_until_the_next_attack_flourish_or_cast(move):
    battle = fight(a={"spells": ["spark"], "spirit": 1})
    for step in ("focus", "end_turn", "attack:a"):
        battle.play(step)
    play(battle, "decline", 2)
    assert "talent" not in kinds(play(battle, "parry", 1))
    battle.play("end_turn")
    assert "focus" not in legal(battle)
    battle.play(move)
    assert values(play(battle, "decline", 1), "talent", "talent") == ["shows its top face, by Focus"]
    assert not battle.fighter("a").focused


def test_m11_two_different_tags_stack_and_keep_across_rounds():
    battle = fight(a={"weapons": ["maul"]})
    before = battle.fighter("b")
    battle.play("tag+crush")
    assert "tag+crush" not in legal(battle) and battle.fighter("b") == before
    for move in ("tag+throw", "end_turn", "end_turn"):
        battle.play(move)
    assert battle.fighter("a").tags == ["crush", "throw"]
    with pytest.raises(IllegalMove, match="all the tags"):
        battle.play("tag+stun")


def test_m12_swapping_weapons():
    battle = fight(a={"weapons": ["bow", "maul"]}, b=HELPLESS)
    battle.play("use+wield+maul")
    play(battle, "attack:b", 2)
    assert (battle.fighter("b").damage, battle.fighter("a").momentum) == (7, 2)


def test_m12_a_dropped_weapon_must_be_at_hand():
    battle = fight(a={"weapons": [{"use": "axe", "dropped_at": [0, 0]}]})
    assert battle.fighter("a").wielding == 0 and "use+wield+axe" not in legal(battle)
    battle.play("move+fetch")
    battle.play("use+wield+axe")
    assert (battle.fighter("a").wielding, battle.fighter("a").weapons_dropped_at) == (1, [None])


@pytest.mark.parametrize(
    ("condition", "move"),
    [
        ("prone", "use+stand"),
        ("entangled", "use+untangle"),
        ("actions_bound", "use+unbind"),
        ("reactions_bound", "use+unbind"),
    ],
)
def test_m12_getting_free_and_standing_up(condition, move):
    assert move not in legal(fight())
    battle = fight(a={"conditions": [condition, "poisoned"]}, turn={"fighter": "a"})
    battle.play(move)
    assert battle.fighter("a").conditions == ["poisoned"]


def test_m12_a_potion_heals_4():
    battle = fight(a={"potions": 1, "damage": 9})
    battle.play("use+potion")
    assert battle.fighter("a").damage == 5 and "use+potion" not in legal(battle)


def test_m12_a_dose_coats_a_blade():
    assert "use+poison" not in legal(fight(a={"doses": 1, "weapons": ["maul"]}))
    battle = fight(a={"doses": 2})
    battle.play("use+poison")
    assert (battle.fighter("a").doses, battle.fighter("a").weapons_coated) == (1, [True])
    assert "use+poison" not in legal(battle)


def test_m12_a_shut_door_is_a_wall_until_it_is_opened():
    door = {"kind": "door", "at": [1, 0]}
    battle = fight(a={"at": [0, 0], "weapons": ["spear"]}, b={"at": [2, 0]}, map={"rows": ["..."]}, objects=[door])
    for passable in (False, True, False):
        assert ("attack:b" in legal(battle), "move+toward:b" in legal(battle)) == (passable, passable)
        battle.play("use+work+door")


def test_m12_a_door_cannot_be_shut_on_a_fighter():
    with pytest.raises(IllegalMove, match="doorway"):
        fight(objects=[{"kind": "door", "at": [4, 3], "open": True}]).play("use+work+door")


def test_m12_a_goal_wins_the_fight_for_its_side():
    battle = fight(objects=[{"kind": "goal", "name": "altar", "at": [4, 4], "side": 1, "uses": 2}])
    assert "use+work+altar" not in legal(battle)
    battle.play("end_turn")
    battle.play("use+work+altar")
    assert battle.winner is None
    battle.play("use+work+altar")
    assert battle.winner == 1


def test_m9_a_lot_chooses_among_the_equally_weak_and_spares_the_stronger():
    def gone(d):
        battle = fight(b={**HELPLESS, "tier": "thug", "damage": 12}, d={**HELPLESS, "tier": "thug", **d})
        battle.queue_rolls(3)
        return {name: chance(battle, "flourish", lambda end, name=name: end.fighter(name).out) for name in "bd"}

    assert gone({"damage": 12}) == pytest.approx({"b": 0.5, "d": 0.5})
    assert gone({"damage": 11}) == pytest.approx({"b": 1, "d": 0})
