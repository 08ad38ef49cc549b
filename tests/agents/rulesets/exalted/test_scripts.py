import pytest

import sparring
from sparring.envs.battle.sources import shipped_encounters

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
