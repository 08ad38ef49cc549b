import pytest

from sparring import IllegalMove
from tests.envs.momentum.table import HELPLESS, asked, fight, hit
from tests.support.scripted import kinds, legal, play, values

BINDS = {"bind+actions", "bind+reactions"}
DEFENCES = ("block", "dodge", "parry")


def tags_open(battle):
    return {move.removeprefix("tag+") for move in legal(battle) if move.startswith("tag+")}


def tagged(weapon, tag, a=None, b=None, successes=2, **fields):
    """`a` prepares a tag and attacks a helpless `b`."""
    battle = fight(a={"weapons": [weapon] if weapon else [], **(a or {})}, b={**HELPLESS, **(b or {})}, **fields)
    battle.play(f"tag+{tag}")
    play(battle, "attack:b", successes)
    return battle


@pytest.mark.parametrize(
    ("weapon", "tags"),
    [
        (None, {"shove", "stun", "throw"}),
        ("net", {*BINDS, "entangle"}),
        ("lasso", {*BINDS, "entangle"}),
        ("bolas", {"entangle"}),
        ("whip", {*BINDS, "entangle", "overbear"}),
        ("mancatcher", {*BINDS, "overbear"}),
        ("dagger", {"feint", "disarm", "pierce"}),
        ("rapier", {"feint", "disarm", "pierce"}),
        ("bow", {"pierce"}),
        ("spear", {"overbear", "pierce"}),
        ("short_sword", {"sweep"}),
        ("axe", {"sweep", "sunder"}),
        ("maul", {"crush", "shove", "stun", "throw"}),
    ],
)
def test_each_weapon_allows_its_tags(weapon, tags):
    weapons = [weapon] if weapon else []
    assert tags_open(fight(a={"weapons": weapons})) == tags | {"distract"}
    assert tags_open(fight(a={"weapons": weapons, "shield": True})) == tags | {"distract", "shove", "stun"}


@pytest.mark.parametrize(
    ("weapon", "tag", "hindered"),
    [
        pytest.param("maul", "crush", {"block", "parry"}, id="m13"),
        pytest.param("short_sword", "sweep", {"dodge"}, id="m14"),
        pytest.param("spear", "overbear", {"parry"}, id="m15"),
        pytest.param("axe", "sunder", {"block"}, id="m16"),
    ],
)
def test_m13_m14_m15_m16_put_defences_at_disadvantage(weapon, tag, hindered):
    battle = fight(a={"weapons": [weapon]}, b={"shield": True})
    battle.play(f"tag+{tag}")
    battle.play("attack:b")
    play(battle, "decline", 2)
    assert {each for each in DEFENCES if "disadvantage" in kinds(play(battle.copy(), each, 1))} == hindered


def test_m17_feint_makes_every_defence_inept_for_the_round_even_on_a_miss():
    assert tagged("dagger", "feint", successes=0).fighter("b").conditions == ["feinted"]
    battle = hit(b={"shield": True, "armor": "light", "conditions": ["feinted"]})
    for defence in DEFENCES:
        fork = battle.copy()
        assert values(play(fork, defence, 1) + play(fork, "mitigate", 1), "roll", "dice") == ["d2 + 2d8"] * 2
    for move in ("decline", "decline", "end_turn", "attack:a"):
        battle.play(move)
    assert values(play(battle, "decline", 0), "roll", "dice") == ["d6 + 2d8"]
    battle.play("end_turn")
    assert battle.fighter("b").conditions == []


def test_m18_disarm_drops_the_weapon_in_hand_in_the_targets_square():
    target = tagged("dagger", "disarm", b={"weapons": ["bow", "axe"], "wielding": 2}).fighter("b")
    assert (target.wielding, target.weapons_dropped_at, target.damage) == (0, [None, [4, 3]], 4)


def test_m19_bind_takes_away_attack_cast_and_flourish():
    battle = tagged("net", "bind+actions", b={"spells": ["spark", "fireball"], "spirit": 9})
    battle.play("end_turn")
    battle.play("end_turn")
    hostile = {"attack:a", "attack+fist:a", "flourish", "cast+spark:a", "cast+build+fireball"}
    assert not hostile & legal(battle)
    battle.play("use+unbind")
    assert hostile <= legal(battle)


def test_m19_bind_takes_away_paid_reactions():
    assert tagged("net", "bind+reactions").fighter("b").conditions == ["reactions_bound"]
    battle = fight(b={"conditions": ["reactions_bound"], "armor": "light"})
    play(battle, "attack:b", 2)
    assert asked(battle) == ("b", {"mitigate"})


def test_m19_the_attacker_picks_one_form_of_bind():
    assert not BINDS & tags_open(fight(a={"weapons": ["net"], "tags": ["bind_actions"]}))


def test_m20_distract_loses_tags_focus_and_casting_progress():
    busy = {"tags": ["sweep"], "focused": True, "spells": ["fireball"], "casting": 1, "progress": 2}
    target = tagged("axe", "distract", b=busy).fighter("b")
    assert (target.tags, target.focused, target.progress) == ([], False, 0)


def test_m21_entangle_takes_away_move_and_dodge():
    assert tagged("bolas", "entangle").fighter("b").conditions == ["entangled"]
    battle = hit(b={"conditions": ["entangled"]})
    assert asked(battle) == ("b", {"parry"})
    battle.play("decline")
    battle.play("end_turn")
    with pytest.raises(IllegalMove, match="Entangled"):
        battle.play("move+away:a")


def test_m22_pierce_allows_no_mitigate():
    battle = tagged("spear", "pierce", b={"armor": "heavy"})
    assert (battle.decision.kind, battle.fighter("b").damage) == ("turn", 5)


def test_m23_poison_needs_the_skill_and_a_coated_blade():
    coated = [{"use": "dagger", "coated": True}]
    assert "poison" not in tags_open(fight(a={"weapons": coated}))
    assert "poison" not in tags_open(fight(a={"poisoner": True, "doses": 1}))
    assert "poison" in tags_open(fight(a={"poisoner": True, "weapons": coated}))


def test_m23_poison_deals_2_a_turn_until_it_is_resisted():
    battle = tagged({"use": "dagger", "coated": True}, "poison", a={"poisoner": True})
    assert (battle.fighter("b").damage, battle.fighter("a").weapons_coated) == (4, [False])
    events = play(battle, "end_turn", 1)
    assert values(events, "roll", "tn") == [4] and "resist" in kinds(events)
    assert (battle.fighter("b").damage, battle.fighter("b").conditions) == (6, ["poisoned"])
    play(battle, "end_turn", 2)
    assert (battle.fighter("b").damage, battle.fighter("b").conditions) == (8, [])


def test_m23_poison_can_end_the_fight():
    battle = fight(b={"conditions": ["poisoned"], "damage": 18})
    battle.play("end_turn")
    assert battle.winner == 0


@pytest.mark.parametrize(
    ("walls", "ends"),
    [
        ([], [[5, 3]]),
        ([[5, 3]], [[5, 2], [5, 4]]),
        ([[5, 2], [5, 3], [5, 4], [4, 2], [4, 4], [3, 2], [3, 4]], [[4, 3]]),
    ],
)
def test_m24_shove_moves_the_target_to_the_open_square_most_directly_away(walls, ends):
    found = {tuple(tagged("maul", "shove", map={"walls": walls}, seed=seed).fighter("b").at) for seed in range(12)}
    assert found == set(map(tuple, ends))


@pytest.mark.parametrize(("size", "tags"), [("small", {"throw"}), ("medium", {"shove", "throw"}), ("large", set())])
def test_m24_m26_shove_and_throw_go_by_size(size, tags):
    assert tags_open(fight(a={"weapons": ["maul"]}, b={"size": size})) & {"shove", "throw"} == tags
    target = tagged("maul", "throw", b={"size": size}, d=HELPLESS).fighter("b")
    assert target.conditions == ["prone"] * ("throw" in tags)


@pytest.mark.parametrize(
    ("held", "refill", "left", "next_round"), [(3, 4, 1, 4), (1, 4, 0, 3), (0, 4, 0, 2), (0, 2, 0, 1)]
)
def test_m25_stun_takes_2_momentum_in_place_of_body(held, refill, left, next_round):
    battle = hit(b={"momentum": held, "refill": refill, "defends": False}, attack={"tags": ["stun"]})
    assert (battle.fighter("b").damage, battle.fighter("b").momentum) == (0, left)
    while battle.round == 1:
        battle.play("end_turn")
    assert (battle.fighter("b").momentum, battle.fighter("b").owed) == (next_round, 0)


def test_m25_a_plain_mitigate_does_not_lessen_stun():
    battle = hit(b={"armor": "heavy", "defends": False}, attack={"tags": ["stun"]})
    play(battle, "mitigate", 2)
    assert (battle.fighter("b").damage, battle.fighter("b").momentum) == (0, 2)


def test_m24_m25_a_shield_carries_shove_and_stun():
    battle = fight(a={"shield": True, "tags": ["shove", "stun"]}, b=HELPLESS)
    play(battle, "attack+shield:b", 2)
    assert (battle.fighter("b").damage, battle.fighter("b").owed, battle.fighter("b").at) == (0, 2, (5, 3))


def test_m26_throw_leaves_the_target_prone():
    assert tagged(None, "throw").fighter("b").conditions == ["prone"]


def test_m27_the_prone_cannot_move_and_attack_and_defend_at_disadvantage():
    battle = fight(a={"conditions": ["prone"]}, b=HELPLESS)
    assert "move+away:b" not in legal(battle)
    assert "disadvantage" in kinds(play(battle, "attack:b", 1))
    battle = hit(b={"conditions": ["prone"], "shield": True, "armor": "light"})
    assert all("disadvantage" in kinds(play(battle.copy(), defence, 1)) for defence in DEFENCES)
    battle.play("decline")
    assert "disadvantage" not in kinds(play(battle, "mitigate", 1))


def test_tags_that_need_a_hit_do_nothing_on_a_miss_or_when_avoided():
    assert tagged("maul", "throw", successes=1).fighter("b").conditions == []
    battle = hit(attack={"tags": ["throw"]})
    play(battle, "parry", 2)
    assert battle.fighter("b").conditions == []


def test_tags_follow_even_a_mitigate_triumph_but_stun_does_not():
    battle = hit(b={"armor": "light", "defends": False}, attack={"tags": ["stun", "throw"]})
    play(battle, "mitigate", 3)
    assert (battle.fighter("b").conditions, battle.fighter("b").momentum) == (["prone"], 4)


def test_m18_disarm_does_nothing_to_an_empty_hand():
    battle = fight(a={"weapons": ["dagger"]}, b={**HELPLESS, "wielding": 0})
    battle.play("tag+disarm")
    assert "disarmed" not in kinds(play(battle, "attack:b", 2))
    assert battle.fighter("b").weapons_dropped_at == [None]
