import pytest

import sparring
from sparring.envs.battle.sources import shipped_encounters
from tests.envs.exalted import table
from tests.envs.exalted.table import BOW, CHARM, after, away, knowing, trick, zone
from tests.support.scripted import play

SHIPPED = [name for name in shipped_encounters() if name.startswith("exalted/") and "solvable" not in name]


def fight(first, second, **rest):
    sides = [{"fighters": first}, {"fighters": second}]
    return {"format": 1, "ruleset": "exalted", "sides": sides, **rest}


def choice(encounter, agent="tactician"):
    return sparring.agent(agent).choose(sparring.Battle(encounter, seed=0)).id


def one(name, use, initiative, **fields):
    return {"id": name, "use": use, "initiative": initiative, **fields}


@pytest.mark.parametrize(("stronger", "weaker"), [("tactician", "greedy"), ("greedy", "random")])
@pytest.mark.parametrize(
    "encounters", [SHIPPED, [f"exalted/random:{seed}" for seed in range(100)]], ids=["shipped", "random"]
)
def test_the_scripts_rank_in_order(encounters, stronger, weaker):
    assert sparring.match(encounters, stronger, weaker, fights=1000).interval[0] > 0.55


def test_the_tactician_finishes_its_fights():
    assert sparring.match(SHIPPED, "tactician", "tactician", fights=2000).draws < 0.03


@pytest.mark.parametrize("agent", ["tactician", "random"])
@pytest.mark.parametrize("places", [([5, 5], [5, 5]), ([3, 5], [7, 5]), ([4, 4], [6, 6])], ids=str)
def test_a_mirror_match_favours_neither_side(agent, places):
    teams = [
        [{"id": f"{use}{side}", "use": use, "at": place} for use in ("bandit", "archer")]
        for side, place in enumerate(places)
    ]
    result = sparring.match(fight(*teams), agent, agent, fights=16_000, seed=1)
    assert result.sides[0].score == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("agent", ["tactician", "greedy"])
class TestBothScripts:
    def test_close_with_a_distant_enemy(self, agent):
        encounter = fight([one("a", "soldier", 9, at=[2, 5])], [one("b", "soldier", 3, at=[6, 5])])
        assert choice(encounter, agent) == "move+toward:b"

    def test_aim_at_long_range(self, agent):
        encounter = fight([one("a", "archer", 9, at=[2, 5])], [one("b", "soldier", 3, at=[5, 5])])
        assert choice(encounter, agent) == "aim:b"

    def test_spend_a_hoard_of_initiative(self, agent):
        assert choice(fight([one("a", "duelist", 40)], [one("b", "bandit", 3)]), agent) == "decisive:b"

    def test_pick_the_enemy_whose_guard_is_down(self, agent):
        enemies = [one("b", "soldier", 4), one("c", "soldier", 4, onslaught=2)]
        assert choice(fight([one("a", "soldier", 5)], enemies), agent).endswith(":c")

    def test_spend_motes_on_a_hard_target(self, agent):
        battle = sparring.Battle(fight([one("a", "solar", 20, charms=[])], [one("b", "bodyguard", 3)]), seed=0)
        battle.play("decisive:b")
        assert sparring.agent(agent).choose(battle).verb.startswith("excellency")


def test_the_tactician_backs_away_after_shooting():
    archer, soldier = one("a", "archer", 9, at=[4, 5]), one("b", "soldier", 3, at=[5, 5])
    assert choice(fight([archer], [soldier], turn={"fighter": "a", "actions_used": 1})) == "move+away:b"


def test_the_tactician_disarms_a_foe_who_is_nothing_without_a_weapon():
    foe = one("b", "soldier", 3, hardness=20, soak=30)
    assert choice(fight([one("a", "duelist", 9, attacks=["hook_swords"])], [foe])) == "disarm:b"


def test_the_tactician_guards_an_ally_at_a_task():
    task = {"side": 0, "at": [5, 5], "pool": 7, "difficulty": 2, "needed": 30}
    party = [one("guard", "bodyguard", 9), one("scholar", "scholar", 4)]
    assert choice(fight(party, [one("b", "bandit", 3, count=3)], tasks=[task])) == "defend_other:scholar"


def tactic(battle):
    return sparring.agent("tactician").choose(battle).id


@pytest.mark.parametrize(("kind", "initiative", "move"), [("decisive", 25, CHARM), ("withering", 12, "decline")])
def test_the_tactician_keeps_a_dear_late_defence_for_a_blow_that_would_kill(kind, initiative, move):
    dodge = trick("reflexive", {"miss": True}, upon="being_hit", cost={"motes": 10, "willpower": 1})
    battle = table.fight(a={"initiative": initiative}, b=knowing(dodge, willpower_points=1, soak=20))
    battle.play(f"{kind}:b")
    play(battle, "decline", 5)
    assert tactic(battle) == move


@pytest.mark.parametrize(("price", "move"), [(1, CHARM), (15, "decline")])
def test_the_tactician_buys_steps_when_they_are_worth_their_motes(price, move):
    blaze = trick("supplemental", {"decisive_damage": "steps"}, steps={"cost": {"motes": price}, "up_to": 4})
    assert tactic(after("decisive:b", a=knowing(blaze))) == move


@pytest.mark.parametrize(("hardness", "move"), [(0, CHARM), (10, "decline")])
def test_the_tactician_splits_an_attack_unless_hardness_would_stop_the_shares(hardness, move):
    me = knowing(trick("supplemental", {"split": 3}, cost={"motes": 1}), initiative=18)
    assert tactic(after("decisive:b", a=me, b={"hardness": hardness})) == move


def test_the_tactician_makes_every_blow_of_a_split():
    battle = after("decisive:b", a=knowing(trick("supplemental", {"split": 3}), initiative=9))
    for move in (CHARM, "decisive:b"):
        play(battle, move, 0)
        assert tactic(battle) == "decisive:b"


@pytest.mark.parametrize(("enemy", "move"), [({}, CHARM), ({"prone": True}, "decline")])
def test_the_tactician_uses_a_trigger_only_where_it_tells(enemy, move):
    trip = trick("reflexive", {"knock_prone": True, "gain_initiative": 1}, upon="hit", cost={"motes": 10})
    battle = table.fight(a=knowing(trip), b=enemy)
    play(battle, "withering:b", 5, 0)
    assert tactic(battle) == move


@pytest.mark.parametrize(("penalty", "tries"), [(0, True), (5, False)])
def test_the_tactician_tries_an_own_gambit_until_it_has_worked(penalty, tries):
    blind = {"name": "Blind", "difficulty": 2, "effects": {"scene_penalty": 5}}
    battle = table.fight(b=table.sword("natural", scene_penalty=penalty, soak=15, hardness=15), gambits=[blind])
    assert (tactic(battle) == "gambit+blind:b") == tries


@pytest.mark.parametrize(("hazard", "move"), [({"difficulty": 4, "damage": 6}, "move+away:b"), (None, "end_turn")])
def test_the_tactician_does_not_end_a_turn_in_a_hazard(hazard, move):
    archer, spent = {"attacks": [BOW]}, {"fighter": "a", "actions_used": 1}
    assert tactic(table.fight(a=archer, b=away(1, **archer), field=zone(hazard=hazard), turn=spent)) == move


def test_the_tactician_does_not_back_into_a_hazard():
    fire, spent = zone((4, 5), hazard={"difficulty": 4, "damage": 6}), {"fighter": "a", "actions_used": 1}
    fire["zones"] += [fire["zones"][0] | {"at": [4, y]} for y in (4, 6)]
    assert tactic(table.fight(a={"attacks": [BOW]}, b=away(1), field=fire, turn=spent)) == "end_turn"
