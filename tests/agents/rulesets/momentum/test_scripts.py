from collections import Counter

import pytest

from sparring import Battle, agent, match
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.sources import shipped_encounters
from tests.envs.momentum.table import TRAINED, encounter, fight, hit

MASTER = {"talent": 10, "training": 10, "modifier": 1}
ONE_ATTACK = {"rules": {"attacks_per_turn": 1}}
SHIPPED = [name for name in shipped_encounters() if name.startswith("momentum/") and "solvable" not in name]


@pytest.fixture(scope="module")
def generated():
    return Pool([f"momentum/random:{seed}" for seed in range(200)])


def choice(battle, name="tactician"):
    return agent(name).choose(battle).id


def turn_of(battle, name="tactician"):
    """The moves that a script makes until somebody else must decide."""
    fighter, moves = battle.decision.fighter, []
    while battle.decision and battle.decision.fighter == fighter and len(moves) < 4:
        moves.append(choice(battle, name))
        battle.play(moves[-1])
    return moves


@pytest.mark.parametrize(("better", "worse"), [("tactician", "greedy"), ("greedy", "random")])
def test_the_scripts_rank_in_order(generated, better, worse):
    for fights in ("momentum/duel", "momentum/skirmish", generated):
        assert match(fights, better, worse, 2000).interval[0] > 0.5


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_encounters_are_close_and_seldom_drawn(name):
    result = match(name, "tactician", "tactician", 2000)
    assert 0.38 < result.sides[0].score < 0.62
    assert result.draws < 0.03


def test_generated_fights_favour_neither_side_and_are_seldom_drawn(generated):
    result = match(generated, "tactician", "tactician", 2000)
    assert 0.42 < result.sides[0].score < 0.58
    assert result.draws < 0.03


@pytest.mark.parametrize("name", ["greedy", "tactician"])
def test_a_mirror_match_is_even(name):
    def fighter(kind, x, y):
        return {"id": f"{kind}_{x}", "use": kind, "at": [x, y]}

    roster = (("swordsman", 2, 4), ("ranger", 0, 7), ("mage", 1, 5))
    sides = [{"fighters": [fighter(kind, abs(edge - x), y) for kind, x, y in roster]} for edge in (0, 11)]
    mirror = {"format": 1, "ruleset": "momentum", "sides": sides, "map": {"walls": [[4, 5], [7, 5]]}}
    assert match(mirror, name, name, 6000).sides[0].score == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(
    ("weapon", "target", "tag"),
    [
        ("axe", {"shield": True, "abilities": {"shield": MASTER}}, "sunder"),
        ("axe", {"abilities": {"maneuver": MASTER}}, "sweep"),
        ("spear", {"abilities": {"weapon": MASTER}}, "overbear"),
        ("spear", {"armor": "light", "abilities": {"armor": MASTER}}, "pierce"),
    ],
)
def test_the_tactician_picks_tags_by_the_targets_gear(weapon, target, tag):
    battle = fight(
        a={"weapons": [weapon], "focused": True, "initiative": 0}, b=target, turn={"fighter": "a"}, **ONE_ATTACK
    )
    assert choice(battle) == f"tag+{tag}"


@pytest.mark.parametrize(("skill", "defence"), [("shield", "block"), ("maneuver", "dodge"), ("weapon", "parry")])
def test_the_tactician_picks_its_best_defence(skill, defence):
    abilities = dict.fromkeys(("shield", "maneuver", "weapon"), TRAINED) | {skill: MASTER}
    assert choice(hit(b={"shield": True, "body": 6, "abilities": abilities})) == defence


def test_the_tactician_keeps_momentum_only_while_an_enemy_has_yet_to_act():
    def last_point(initiative):
        a = {"momentum": 1, "initiative": initiative, "shield": True, "body": 8}
        return choice(fight(a=a, turn={"fighter": "a", "attacks": 1}, **ONE_ATTACK))

    assert last_point(20) == "end_turn"
    assert last_point(0) != "end_turn"


def test_the_tactician_interferes_with_momentum_that_its_turn_cannot_use():
    battle = fight(a={"initiative": 20}, b={"initiative": 0, "abilities": {"maneuver": MASTER}}, **ONE_ATTACK)
    battle.play("attack:b")
    assert choice(battle) == "interfere"


def test_the_tactician_leaves_a_dead_end_while_it_can():
    battle = fight(a={"at": [0, 0], "weapons": ["whip"]}, b={"at": [2, 0]}, map={"rows": ["..."]}, **ONE_ATTACK)
    assert choice(battle) == "move+toward:b"


def test_the_tactician_saves_its_momentum_for_its_turn_against_a_scratch():
    assert choice(hit(a={"weapons": ["dagger"], "strength": -3, "body": 8})) == "decline"


def test_the_tactician_finishes_a_goal_and_spares_its_friends_a_fireball():
    goal = {"kind": "goal", "at": [2, 2], "side": 0, "uses": 3}
    assert turn_of(fight(objects=[goal])) == ["use+work+goal"] * 3
    caster = {"at": [0, 3], "spells": ["fireball"], "spirit": 9, "casting": 1, "progress": 2}
    assert choice(fight(a=caster, c={"body": 5}, d={"at": [7, 6]})) == "cast+fireball:d"


@pytest.mark.parametrize("name", ["greedy", "tactician"])
def test_scripts_open_a_door_to_reach_the_enemy(name):
    corridor = {"map": {"rows": ["." * 9]}, "objects": [{"kind": "door", "at": [4, 0]}]}
    battle = fight(a={"at": [0, 0]}, b={"at": [8, 0]}, **corridor)
    assert turn_of(battle, name) == ["move+reach:b", "use+work+door", "move+reach:b", "attack:b"]


@pytest.mark.parametrize("name", ["greedy", "tactician"])
def test_scripts_play_on_whatever_is_banned(name):
    for ban in ("move", "attack", "use", "tag", "focus", "reach", "flourish"):
        banned = encounter(a={"weapons": ["bow", "axe"]}, b={"at": [9, 9], "weapons": ["net"]}, rules={"ban": [ban]})
        assert match(banned, name, "random", 20).score >= 0.3


def test_the_tactician_fights_more_than_it_walks_and_uses_the_whole_game():
    verbs, tactician = Counter(), agent("tactician")
    for seed in range(24):
        battle = Battle("momentum/random", seed)
        while battle.decision:
            move = tactician.choose(battle)
            verbs[move.verb.partition("+")[0]] += 1
            battle.play(move)
    assert verbs["move"] < verbs["attack"]
    assert set(verbs) >= {"tag", "focus", "cast", "use", "flourish", "block", "dodge", "parry", "interfere", "mitigate"}


def outmatched(a=(), **fields):
    """`a` has no hope against `b`, and is three squares from an exit."""
    weakling = {"steadfast": False, "damage": 18, "weapons": [], **dict(a)}
    return fight(a=weakling, b={"at": [9, 3], "body": 60}, map={"exits": [[0, 3]]}, **fields)


def test_m37_the_tactician_leaves_a_fight_that_is_lost():
    assert turn_of(outmatched()) == ["move+exit", "leave"]


@pytest.mark.parametrize(
    "fields",
    [
        {"a": {"steadfast": True}},
        {"a": {"damage": 0, "body": 60, "weapons": ["short_sword"]}},
        {"a": {"never": ["leave"]}},
        {"rules": {"leave_cost": 5}},
        {"c": {"arrives": 2}},
        {"objects": [{"kind": "goal", "at": [2, 2], "side": 0}]},
    ],
    ids=["steadfast", "even", "role", "too dear", "help to come", "goal at hand"],
)
def test_m37_the_tactician_makes_for_no_exit_while_it_has_cause_to_stay(fields):
    assert choice(outmatched(**fields)) != "move+exit"


@pytest.mark.parametrize("name", ["greedy", "tactician"])
def test_m37_scripts_wait_for_an_enemy_who_is_yet_to_arrive(name):
    assert match(encounter(b={"arrives": 3, "body": 5}), name, name, 100).sides[0].score > 0.8


def mage(spell, **fields):
    return {"spells": [spell], "spirit": 9, "weapons": [], "abilities": {"casting": MASTER}, **fields}


def test_m38_the_tactician_wards_an_ally_but_not_twice():
    def chosen(**ward):
        return choice(fight(a=mage("stone_skin", at=[0, 3], **ward), c={"strength": 5, **ward}))

    assert chosen() == "cast+stone_skin:c"
    assert not chosen(ward={"soak": 3, "rounds": 2}).startswith("cast")


def test_m38_the_tactician_prefers_the_spell_that_also_heals_it_only_when_hurt():
    def chosen(damage):
        spells = [{"name": "bolt", "damage": 6}, {"name": "drain", "damage": 5, "healing": 5}]
        return choice(fight(a=mage(None, spells=spells, damage=damage, focused=True), b={"at": [8, 3]}))

    assert (chosen(0), chosen(12)) == ("cast+bolt:b", "cast+drain:b")


def test_m38_the_tactician_blinks_away_from_the_enemy_beside_it_and_not_from_an_ally():
    def chosen(**b):
        sturdy = {"strength": 8, "body": 60, "abjuration": 6, **b}
        state = encounter(a={"at": [8, 3], "initiative": 0}, c=mage("blink", initiative=30), b=sturdy)
        return choice(Battle(state))

    assert chosen() == "cast+blink:c"
    assert not chosen(at=[11, 11]).startswith("cast")
