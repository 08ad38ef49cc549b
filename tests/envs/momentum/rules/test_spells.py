import pytest

from sparring.envs.momentum.encounter.extras import COMBINED_SPELLS
from tests.envs.momentum.table import HELPLESS, fight, resumed, texts
from tests.support.scripted import kinds, legal, play, values

AWAY, TOWARD = ({"way": way, "squares": 3} for way in ("away", "toward"))


def caster(a=(), b=(), **fields):
    """`a` knows `it`, a spell of these effects. The other fields are the fight's."""
    others = {name: fields.pop(name) for name in ("c", "d", "map") if name in fields}
    return fight(a={"spells": [{"name": "it", **fields}], **dict(a)}, b=HELPLESS | dict(b), **others)


def targets(battle):
    return "".join(sorted(move.target for move in battle.moves() if move.verb == "cast+it"))


def at(battle, name):
    return list(battle.fighter(name).at)


def test_m38_one_roll_decides_all_of_a_spells_effects():
    def after(successes):
        battle = caster({"damage": 5}, damage=3, conditions=["prone", "entangled"], push=2, healing=4, focus=True)
        play(battle, "cast+it:b", successes)
        a, b = map(resumed(battle).fighter, "ab")
        return b.damage, set(b.conditions), list(b.at), a.damage, a.focused, b.focused

    assert after(2) == (3, {"prone", "entangled"}, [6, 3], 1, True, False)
    assert after(1) == (0, set(), [4, 3], 5, False, False)


@pytest.mark.parametrize(
    ("effects", "allowed"),
    [
        ({"push": 1}, "b"),
        ({"damage": 1, "ward": {"soak": 1}}, "b"),
        ({"ward": {"soak": 1}}, "ac"),
        ({"focus": True, "move": AWAY}, "ac"),
        ({"move": AWAY}, "abc"),
    ],
)
def test_m38_a_spells_effects_say_whom_it_is_cast_on(effects, allowed):
    assert targets(caster(c={}, **effects)) == allowed


def test_m38_a_ward_raises_armor_rating_and_soak():
    battle = caster({"momentum": 1}, {"momentum": 4, "at": [6, 3]}, ward={"armor_rating": 2, "soak": 3})
    told = texts(play(battle, "cast+it:a", 2))
    assert "a is warded until round 2 ends, with +2 Armor Rating, with +3 Soak." in told
    battle = resumed(resumed(battle))
    battle.play("move+toward:a")
    events = play(battle, "attack:a", 2)
    assert (values(events, "roll", "tn"), values(events, "damage", "amount")) == ([5], [3])


@pytest.mark.parametrize("rounds", [0, 1, 3])
def test_m38_a_ward_lasts_for_this_round_and_so_many_more(rounds):
    battle = caster({"soak": 1}, ward={"soak": 3, "rounds": rounds})
    assert f"a is warded until round {1 + rounds} ends, with +3 Soak." in texts(play(battle, "cast+it:a", 2))
    while battle.round <= 1 + rounds:
        assert battle.fighter("a").soak == 4 and "warded" in battle.fighter("a").summary
        battle = resumed(battle)
        events = battle.play("end_turn")
    assert "a's ward ends." in texts(events)
    assert battle.fighter("a").soak == 1 and "warded" not in battle.fighter("a").summary


def test_m38_a_new_ward_replaces_the_old():
    battle = caster({"ward": {"armor_rating": 2, "rounds": 5}}, ward={"soak": 1})
    assert battle.fighter("a").armor_rating == 5
    play(battle, "cast+it:a", 2)
    assert (battle.fighter("a").armor_rating, battle.fighter("a").soak) == (3, 1)


def test_m38_a_ward_with_a_radius_covers_friend_and_foe():
    battle = caster(c={}, d={**HELPLESS, "at": [9, 9]}, ward={"soak": 2}, radius=1)
    play(battle, "cast+it:a", 2)
    assert [battle.fighter(name).soak for name in "abcd"] == [2, 2, 2, 0]


def test_m38_granted_focus_improves_the_allys_next_roll():
    battle = caster(c={"initiative": 18}, focus=True)
    assert "c is Focused." in texts(play(battle, "cast+it:c", 2))
    battle.play("end_turn")
    assert "c's Talent die shows its top face, by Focus." in texts(play(battle, "attack:b", 1))


def test_m38_a_push_stops_at_a_wall_and_never_turns_aside():
    def pushed(*rows):
        battle = caster({"at": [0, 0]}, {"at": [1, 0]}, push=3, map={"rows": list(rows)})
        return "pushed" in kinds(play(battle, "cast+it:b", 2)), at(battle, "b")

    assert pushed("......", "......") == (True, [4, 0])
    assert pushed("...#", "####") == (True, [2, 0])
    assert pushed("..#", "..#") == (False, [1, 0])


def test_m38_a_push_moves_neither_its_caster_nor_the_fallen():
    battle = caster(b={"damage": 19}, d=HELPLESS, damage=1, push=1, radius=1)
    play(battle, "cast+it:b", 2)
    assert [at(battle, name) for name in "abd"] == [[3, 3], [4, 3], [5, 5]]


def test_m38_a_spell_carries_its_caster_toward_its_target_and_is_no_move():
    battle = caster({"conditions": ["entangled"]}, {"at": [9, 3]}, damage=1, move=TOWARD)
    assert "The spell carries a to [6, 3]." in texts(play(battle, "cast+it:b", 2))
    assert "moves" not in battle.to_dict()["turn"]


def test_m38_cast_on_its_caster_a_spell_carries_them_by_the_nearest_enemy():
    corridor = {"rows": ["." * 12]}
    battle = caster({"at": [5, 0]}, {"at": [0, 0]}, d={**HELPLESS, "at": [7, 0]}, move=AWAY, map=corridor)
    play(battle, "cast+it:a", 2)
    assert at(battle, "a") == [2, 0]


def test_m38_a_caster_whom_the_spell_puts_out_gains_nothing():
    battle = caster({"damage": 19}, c={"at": [9, 9]}, damage=1, radius=1, healing=9, move=AWAY)
    events = play(battle, "cast+it:b", 2)
    assert battle.fighter("a").damage == 20 and not {"healed", "carried"} & set(kinds(events))


def test_m38_healing_the_unhurt_tells_of_no_gain():
    assert "a has 20 Body." in texts(play(caster(damage=1, healing=4), "cast+it:b", 2))


@pytest.mark.parametrize("spell", COMBINED_SPELLS)
def test_m38_the_outcomes_of_a_combined_spell_sum_to_1(spell):
    a = {"spells": [{"use": spell, "name": "it", "cost": 1}], "spirit": 3, "damage": 5}
    battle = fight(a=a, b=HELPLESS, c={}, d={**HELPLESS, "at": [5, 3]})
    casts = [move for move in legal(battle) if move.startswith("cast+it:")]
    assert casts
    for move in casts:
        odds = [probability for probability, _ in battle.outcomes(move)]
        assert len(odds) > 1 and sum(odds) == pytest.approx(1)
