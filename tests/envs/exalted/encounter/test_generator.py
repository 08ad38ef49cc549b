from sparring import Battle
from sparring.envs.exalted.encounter.generator import generate
from tests.envs.exalted.invariants import check

FIGHTS = [generate(seed) for seed in range(300)]


def test_a_seed_names_one_fight():
    assert generate(7) == FIGHTS[7] != FIGHTS[8]
    assert Battle("exalted/random", seed=7).to_dict() == Battle("exalted/random:7", seed=7).to_dict()


def test_sides_run_from_one_to_six():
    sizes = {tuple(len(side["fighters"]) for side in fight["sides"]) for fight in FIGHTS}
    assert {(1, 1), (6, 6)} <= sizes and {size for pair in sizes for size in pair} == set(range(1, 7))


def test_the_fights_vary_in_kind():
    fields = {field for fight in FIGHTS for side in fight["sides"] for each in side["fighters"] for field in each}
    assert {"group", "solar", "charms", "mount_speed", "hidden", "ambushed", "stunt", "willpower_points"} <= fields
    assert {fight["rules"]["preset"] for fight in FIGHTS} == {"quickref", "corebook"}
    assert any("tasks" in fight for fight in FIGHTS) and any("zones" in fight["field"] for fight in FIGHTS)


def test_generated_fights_load_and_start_soundly():
    for fight in FIGHTS[:60]:
        check(Battle(fight, seed=0))
