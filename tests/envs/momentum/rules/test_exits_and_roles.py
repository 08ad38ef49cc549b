import pytest

from sparring import IllegalMove, solve
from tests.envs.momentum.table import HELPLESS, asked, chance, encounter, fight, hit, resumed, texts
from tests.support.scripted import kinds, legal, play, values

FAR = {"at": [9, 9]}
UNDER_A = {"exits": [[3, 3]]}


def end_round(battle):
    this_round, events = battle.round, []
    while battle.decision and battle.round == this_round:
        events += battle.play("end_turn")
    return events


def test_m37_a_fighter_on_an_exit_leaves_alive_for_1_momentum():
    battle = fight(a={"momentum": 1, "damage": 3}, b=FAR, c={}, map=UNDER_A)
    assert texts(battle.play("leave"))[0] == "a leaves the fight, alive."
    for each in (battle, resumed(battle)):
        a = each.fighter("a")
        assert (a.out, a.retreated, a.body_left, each.decision.fighter) == (True, True, 17, "b")
        assert "move+toward:a" not in legal(each)


def test_m37_when_the_last_of_a_side_leaves_the_other_wins():
    battle = fight(b=FAR, map=UNDER_A)
    battle.play("leave")
    assert (battle.decision, battle.winner) == (None, 1)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"map": UNDER_A}, "an enemy stands beside a"),
        ({"map": UNDER_A, "b": {"at": [4, 4]}}, "an enemy stands beside a"),
        ({"map": {"exits": [[2, 3]]}, "b": FAR}, "not on an exit"),
        ({"b": FAR}, "no such thing"),
    ],
)
def test_m37_leaving_needs_an_exit_and_no_enemy_adjacent(fields, why):
    with pytest.raises(IllegalMove, match=why):
        fight(**fields).play("leave")


def test_m37_only_an_adjacent_enemy_in_the_fight_bars_an_exit():
    assert "leave" in legal(fight(b={"at": [5, 3], "weapons": ["spear"]}, c={}, d={"damage": 20}, map=UNDER_A))


def test_m37_a_move_goes_to_the_nearest_free_exit():
    def end_of_move(**others):
        battle = fight(a={"at": [3, 0]}, b={"at": [8, 1]}, map={"rows": [".>.....>.", "........."]}, **others)
        battle.play("move+exit")
        assert "move+exit" not in legal(battle)
        return list(battle.fighter("a").at)

    assert end_of_move() == [1, 0]
    assert end_of_move(c={"at": [1, 0]}) == [7, 0]


def test_m37_a_role_binds_one_fighter_only():
    battle = fight(a={"never": ["tag", "flourish"]}, c={"initiative": 18})
    assert {"tag+sweep", "flourish", "focus"} & legal(resumed(battle)) == {"focus"}
    battle.play("end_turn")
    assert battle.decision.fighter == "c" and {"tag+sweep", "flourish"} <= legal(battle)


def test_m37_a_role_covers_reactions_and_adds_to_the_bans():
    assert asked(hit(b={"shield": True, "never": ["dodge"]}, rules={"ban": ["parry"]})) == ("b", {"block"})


def test_m37_a_late_fighter_takes_no_part_until_their_round_starts():
    battle = fight(b=FAR, d={"arrives": 3, "initiative": 30})
    assert not any(move.endswith(":d") for move in legal(battle))
    assert "arrives in round 3" in battle.fighter("d").summary
    assert "arrival" not in kinds(end_round(battle))
    battle = resumed(battle)
    assert "d arrives, at [4, 4]." in texts(end_round(battle))
    assert (battle.round, battle.decision.fighter, battle.fighter("d").momentum) == (3, "d", 4)
    assert "attack:a" in legal(resumed(battle))


def test_m37_a_side_with_more_to_come_is_not_beaten():
    battle = fight(b={**HELPLESS, "damage": 19}, d={"arrives": 2, "damage": 19})
    assert "victory" not in kinds(play(battle, "attack:b", 2))
    battle = resumed(battle)
    end_round(battle)
    assert (battle.round, battle.winner) == (2, None) and "attack:d" in legal(battle)


def test_m37_a_late_fighter_whose_square_is_taken_arrives_beside_it():
    battle = fight(b={"arrives": 2, "at": [3, 3]})
    for square in ([x, y] for x in (2, 3, 4) for y in (2, 3, 4) if (x, y) != (3, 3)):
        found = chance(battle, "end_turn", lambda after, square=square: list(after.fighter("b").at) == square)
        assert found == pytest.approx(1 / 8)


def test_m37_with_no_free_square_a_late_fighter_waits():
    battle = fight(a={"at": [0, 0]}, b={"at": [1, 0]}, d={"at": [1, 0], "arrives": 2}, map={"rows": [".."]})
    end_round(battle)
    d = resumed(battle).fighter("d")
    assert (d.out, d.arrives) == (True, 3)


def test_m37_those_to_come_are_not_out_for_morale_but_those_who_left_are():
    def morale(d):
        return values(play(fight(b=HELPLESS, d=d), "flourish", 1), "roll", "tn")

    assert (morale({"arrives": 2}), morale({"retreated": True})) == ([6], [5])


def test_m37_a_late_fighter_cannot_be_surprised():
    battle = fight(d={"arrives": 2, "surprised": True})
    assert battle.fighter("a").momentum == 4


def test_m37_the_solver_counts_the_rounds_to_an_arrival():
    def value(arrives):
        """`a` wins by the goal in round 3, unless `b` has come by then."""
        a = {"at": [0, 0], "refill": 1, "body": 1, "never": ["attack"]}
        b = {"at": [1, 0], "refill": 1, "arrives": arrives, "initiative": 30}
        rules = {"max_rounds": 4, "ban": ["move", "tag", "flourish", "focus", "fist", "interfere", "dodge", "parry"]}
        goal = {"kind": "goal", "at": [0, 0], "side": 0, "uses": 3}
        return solve(encounter(a=a, b=b, rules=rules, objects=[goal], map={"rows": [".."]})).value

    hits = chance(fight(b=HELPLESS), "attack:b", lambda after: after.fighter("b").damage)
    assert [value(arrives) for arrives in (2, 3, 4)] == pytest.approx([(1 - hits) ** 2, 1 - hits, 1])
