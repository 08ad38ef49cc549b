"""M5, by example and against a plain search written separately."""

from collections import Counter
from fractions import Fraction
from math import ceil, floor
from random import Random

import pytest

from sparring import Battle, IllegalMove
from sparring.envs.battle.battle import raw_state
from sparring.envs.momentum.rules.grid import square_at
from sparring.envs.momentum.rules.paths import path_length
from tests.envs.momentum.table import HELPLESS, fight
from tests.support.scripted import legal

WALL_WITH_A_GAP = {"walls": [[5, y] for y in range(11)]}


def gap(first, second):
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def test_m5_a_move_costs_1_and_goes_6_squares_with_diagonals_counting_1():
    battle = fight(a={"at": [0, 0]}, b={"at": [11, 11]})
    battle.play("move+toward:b")
    assert (battle.fighter("a").at, battle.fighter("a").momentum) == ((6, 6), 3)


def test_m5_at_most_two_moves_a_turn():
    battle = fight(a={"at": [0, 0]}, b={"at": [29, 0]}, map={"width": 30, "height": 1})
    battle.play("move+toward:b")
    battle.play("move+toward:b")
    assert battle.fighter("a").at == (12, 0)
    with pytest.raises(IllegalMove, match="all the Moves"):
        battle.play("move+toward:b")


def test_m5_a_move_goes_around_walls():
    battle = fight(a={"at": [4, 0]}, b={"at": [6, 0]}, map=WALL_WITH_A_GAP)
    battle.play("move+toward:b")
    assert battle.fighter("a").at == (4, 6)


def test_m5_a_fighter_blocks_a_corridor():
    battle = fight(a={"at": [0, 0]}, c={"at": [3, 0]}, b={"at": [6, 0]}, map={"rows": ["......."]})
    battle.play("move+toward:b")
    assert battle.fighter("a").at == (2, 0)
    with pytest.raises(IllegalMove, match="no square that a can reach is better"):
        battle.play("move+toward:b")


@pytest.mark.parametrize(("weapon", "reach"), [("short_sword", 1), ("spear", 2), ("net", 3), ("bow", 12)])
def test_m5_reach_and_range(weapon, reach):
    def can_strike(x):
        return "attack:b" in legal(fight(a={"at": [0, 0], "weapons": [weapon]}, b={"at": [x, 1]}, map={"width": 20}))

    assert can_strike(reach) and not can_strike(reach + 1)


def test_m5_only_thrown_ranged_weapons_can_be_used_beside_an_enemy():
    assert "attack:d" in legal(fight(a={"weapons": ["net"]}, d={"at": [6, 3]}))
    with pytest.raises(IllegalMove, match="beside an enemy"):
        fight(a={"weapons": ["bow"]}, d={"at": [6, 3]}).play("attack:d")


@pytest.mark.parametrize("weapon", ["bow", "spear"])
def test_m5_a_wall_blocks_the_line(weapon):
    with pytest.raises(IllegalMove, match="behind a wall"):
        fight(a={"at": [4, 3], "weapons": [weapon]}, b={"at": [6, 3]}, map=WALL_WITH_A_GAP).play("attack:b")


@pytest.mark.parametrize("aim", ["b", "c"], ids=["enemy", "ally"])
def test_m5_a_move_to_reach_stops_as_far_off_as_the_weapon_strikes(aim):
    battle = fight(a={"at": [0, 3], "weapons": ["spear"]}, **{aim: {"at": [7, 3]}})
    battle.play(f"move+reach:{aim}")
    assert battle.fighter("a").at == (5, 3)


def test_m5_equal_squares_are_chosen_by_lot():
    battle = fight(a={"at": [5, 5]}, b={"at": [4, 5]}, map={"width": 11, "height": 11})
    odds = {tuple(after.fighter("a").at): chance for chance, after in battle.outcomes("move+away:b")}
    assert odds == {(10, 0): 0.5, (10, 10): 0.5}


def test_m5_moves_may_name_an_object():
    battle = fight(a={"at": [0, 0]}, objects=[{"kind": "door", "name": "Gate", "at": [0, 5], "open": True}])
    for move, distance in (("move+toward+gate", 0), ("move+reach+gate", 1), ("move+away+gate", 6)):
        fork = battle.copy()
        fork.play(move)
        assert gap(fork.fighter("a").at, (0, 5)) == distance


def test_banning_move_removes_every_way_of_moving():
    assert not any(move.startswith("move") for move in legal(fight(b={"at": [9, 9]}, rules={"ban": ["move"]})))


def test_without_squares_the_sides_start_within_reach():
    sides = [{"fighters": [{"id": name, "count": count}]} for name, count in (("few", 2), ("many", 6))]
    fighters = Battle({"format": 1, "ruleset": "momentum", "sides": sides}, 0).fighters()
    assert all(any(gap(one.at, other.at) == 1 for other in fighters if other.side != one.side) for one in fighters)


def steps_from(start, ground):
    steps, frontier = {start: 0}, [start]
    for x, y in frontier:
        for square in ((x + right, y + down) for right in (-1, 0, 1) for down in (-1, 0, 1)):
            if square in ground and square not in steps:
                steps[square] = steps[x, y] + 1
                frontier.append(square)
    return steps


def in_line(start, end, ground):
    def nearest(axis, step):
        exact = start[axis] + Fraction(step * (end[axis] - start[axis]), gap(start, end))
        return {floor(exact + Fraction(1, 2)), ceil(exact - Fraction(1, 2))}

    between = range(1, gap(start, end))
    return all(any((x, y) in ground for x in nearest(0, step) for y in nearest(1, step)) for step in between)


def best_squares(way, here, aim, reachable, ground, strikes_from):
    def line(first, second):
        return (first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2

    path, sign = steps_from(aim, ground), -1 if way == "away" else 1
    ranks = {square: (-gap(square, aim), line(square, here)) for square in reachable if strikes_from(square, aim)}
    if way != "reach" or not ranks:
        ranks = {square: (sign * path[square], sign * line(square, aim), line(square, here)) for square in reachable}
    best = min(ranks.values())
    return {square for square, rank in ranks.items() if rank == best}


@pytest.mark.parametrize("seed", range(120))
def test_m5_the_mask_and_the_squares_chosen_agree_with_a_plain_search(seed):
    random = Random(seed)
    squares = [(x, y) for x in range(10) for y in range(8)]
    ground = set(random.sample(squares, random.choice((80, 68, 50))))
    ground = max((set(steps_from(square, ground)) for square in sorted(ground)[::10]), key=len)
    here = random.choice(sorted(ground))
    others = sorted(ground - {here}, key=lambda square: (gap(here, square), square))[: random.choice((5, 80))]
    at = dict(zip("bcd", random.sample(others, 3), strict=True))
    weapon, reach = random.choice((("axe", 1), ("spear", 2), ("net", 3), ("bow", 12)))
    battle = fight(
        a={"at": here, "weapons": [weapon]},
        **{name: {**HELPLESS, "at": square} for name, square in at.items()},
        map={"width": 10, "height": 8, "walls": sorted(set(squares) - ground)},
    )

    def strikes_from(square, aim):
        crowded = weapon == "bow" and min(gap(square, at["b"]), gap(square, at["d"])) == 1
        return gap(square, aim) <= reach and in_line(square, aim, ground) and not crowded

    reachable = {square for square, steps in steps_from(here, ground - set(at.values())).items() if steps <= 6}
    assert set(battle.destinations()) == reachable - {here}
    for name in "bd":
        assert (f"attack:{name}" in legal(battle)) == strikes_from(here, at[name])
        for way in ("toward", "reach", "away"):
            move, best = f"move+{way}:{name}", best_squares(way, here, at[name], reachable, ground, strikes_from)
            arrived = way == "toward" and gap(here, at[name]) == 1
            assert (move in legal(battle)) == (here not in best and not arrived), move
            if move in legal(battle):
                odds = Counter({tuple(after.fighter("a").at): chance for chance, after in battle.outcomes(move)})
                assert odds == pytest.approx(dict.fromkeys(best, 1 / len(best)))


def test_m5_a_free_move_goes_to_the_square_that_it_names_for_one_momentum():
    battle = fight()
    battle.play("move+to:0,8")
    assert (tuple(battle.fighter("a").at), battle.fighter("a").momentum) == ((0, 8), 3)


def test_m12_fetch_goes_to_the_nearest_dropped_weapon():
    weapons = [{"use": "axe", "dropped_at": [3, 6]}, {"use": "maul", "dropped_at": [11, 11]}]
    battle = fight(a={"weapons": weapons})
    battle.play("move+fetch")
    assert tuple(battle.fighter("a").at) == (3, 6)


@pytest.mark.parametrize(("row", "steps"), [(".....", 4), ("..#..", 6)])
def test_m5_a_path_goes_around_walls(row, steps):
    battle = fight(a={"at": [0, 0]}, b={"at": [4, 0]}, map={"rows": [row, row, row, "....."]})
    assert path_length(raw_state(battle)[1].record, square_at(0, 0), square_at(4, 0)) == steps


def test_m5_a_move_goes_as_near_as_it_can_to_what_is_walled_off():
    battle = fight(a={"at": [0, 0]}, b={"at": [6, 0]}, map={"rows": ["....#.."]})
    battle.play("move+toward:b")
    assert battle.fighter("a").at == (3, 0)
    assert "move+toward:b" not in {move.id for move in battle.moves()}
    battle = fight(a={"at": [3, 1]}, b={"at": [5, 1]}, map={"rows": ["....#.."] * 3})
    assert not {"move+toward:b", "move+reach:b"} & {move.id for move in battle.moves()}


@pytest.mark.parametrize(("edge", "inward"), [(0, 1), (63, -1)])
def test_m5_the_largest_map_ends_at_its_edges(edge, inward):
    corner, ground = [edge, edge], {"width": 64, "height": 64, "walls": [[30, 30]]}
    battle = fight(a={"at": corner}, b={"at": [63 - edge, 63 - edge]}, map=ground)
    near = [edge + inward * step for step in range(7)]
    assert set(battle.destinations()) == {(x, y) for x in near for y in near} - {tuple(corner)}
    assert "move+away:b" not in {move.id for move in battle.moves()}
    battle.play("move+toward:b")
    assert battle.fighter("a").at == (near[-1], near[-1])
