"""The encounter format, its catalogs and its messages. Exalted stands for any ruleset."""

import json

import pytest

from sparring import Battle, IllegalMove, InvalidFile
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.catalog import shipped_catalog
from tests.support.fights import RULESETS

AXE = {"name": "axe", "pool": 11, "damage": 12}
MIRA = {"id": "mira", "join_battle": 7, "movement": 6, "parry": 5, "evasion": 3, "soak": 8, "attacks": [AXE]}


def encounter(hero=MIRA, foes=("militia",), **fields):
    sides = [{"name": "heroes", "fighters": [hero]}, {"name": "foes", "fighters": list(foes)}]
    return {"format": 1, "ruleset": "exalted", "sides": sides} | fields


def hero_of(source):
    return load_encounter(source).fighters[0]


def test_count_numbers_its_copies():
    loaded = load_encounter(encounter(foes=[{"use": "militia", "id": "bandit", "name": "Bandit", "count": 2}]))
    assert (loaded.ids[1:], loaded.names[1:]) == (("bandit_1", "bandit_2"), ("Bandit 1", "Bandit 2"))


def test_a_blocks_own_fields_win_over_what_it_uses():
    catalog = {"fighters": {"veteran": {"use": "militia", "soak": 17, "parry": 9}}}
    hero = hero_of(encounter({"use": "veteran", "parry": 8}, catalog=catalog))
    militia = load_encounter(encounter()).fighters[1]
    assert (hero.id, hero.soak, hero.parry, hero.attacks) == ("veteran", 17, 8, militia.attacks)


def test_catalog_files_lie_beside_the_encounter_and_later_ones_win(tmp_path):
    section = get_ruleset("exalted").catalog_fields["attacks"]
    for name, damage in (("old", 5), ("new", 6)):
        catalog = {"format": 1, "ruleset": "exalted", section: {"maul": {"pool": 4, "damage": damage}}}
        (tmp_path / f"{name}.yaml").write_text(json.dumps(catalog))
    (tmp_path / "fight.json").write_text(
        json.dumps(encounter(MIRA | {"attacks": ["maul"]}, catalog=["old.yaml", "new.yaml"]))
    )
    (maul,) = hero_of(tmp_path / "fight.json").attacks
    assert (maul.name, maul.damage) == ("maul", 6)
    saved = Battle(tmp_path / "fight.json", seed=0).to_dict()
    (tmp_path / "new.yaml").unlink()
    assert Battle(saved).to_dict() == saved


def test_loading_changes_neither_the_callers_dict_nor_the_shipped_catalog():
    data = encounter(foes=[{"use": "militia", "count": 2}], catalog={"fighters": {"extra": MIRA}})
    before = json.dumps([data, shipped_catalog(get_ruleset("exalted"))])
    load_encounter(data)
    assert json.dumps([data, shipped_catalog(get_ruleset("exalted"))]) == before


def test_a_blank_field_is_one_left_out():
    blank = encounter(MIRA | {"hardness": None, "count": None}, rules=None, catalog=None) | {"$schema": "schema.json"}
    assert load_encounter(blank).start == load_encounter(encounter()).start


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_fighter_in_the_shipped_catalog_can_be_used(ruleset):
    for name in shipped_catalog(get_ruleset(ruleset))["fighters"]:
        sides = [{"fighters": [{"use": name, "id": each}]} for each in "ab"]
        assert Battle({"format": 1, "ruleset": ruleset, "sides": sides}, seed=0).moves()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_generator_gives_one_fight_for_each_seed(ruleset):
    first, again, other = (load_encounter(f"{ruleset}/random", seed).start for seed in (1, 1, 2))
    assert first == again == load_encounter(f"{ruleset}/random:1").start != other


def test_a_side_is_held_to_the_bans_of_the_rules_and_its_own():
    data = encounter(MIRA | {"initiative": 30}, rules={"ban": ["full_defense"]})
    data["sides"][0]["ban"] = ["decisive"]
    battle = Battle(data, seed=0)
    for move in ("full_defense", "decisive:militia"):
        with pytest.raises(IllegalMove, match="bans it"):
            battle.play(move)


HERO = r"sides\[heroes\]\.fighters\[mira\]"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (encounter(format=None), "format: is missing. Write `format: 1`"),
        (encounter(format=2), "Upgrade Sparring"),
        (encounter(ruleset="Exalt"), "ruleset: .* Did you mean 'exalted'"),
        (encounter(sides=encounter()["sides"][:1]), "sides: has 1 of the 2 entries"),
        (encounter(side=[]), "side: unknown field. Did you mean 'sides'"),
        (encounter(MIRA | {"sook": 1}), f"{HERO}.sook: unknown field. Did you mean 'soak'"),
        (encounter(MIRA | {"Soak": 1}), "soak: is given twice, the second time as 'Soak'"),
        (encounter(MIRA | {"Hardness": "lots"}), f"{HERO}.hardness: should be a whole number"),
        (encounter(MIRA | {"\ud800": 1}), "unknown field"),
        (encounter(MIRA | {"soak": -1}), f"{HERO}.soak: should be at least 0, not -1"),
        (encounter(MIRA | {"soak": "lots"}), f"{HERO}.soak: should be a whole number, not 'lots'"),
        (encounter(MIRA | {"soak": 2.5}), f"{HERO}.soak: should be a whole number, not 2.5"),
        (encounter(MIRA | {"soak": True}), f"{HERO}.soak: should be a whole number"),
        (encounter(MIRA | {"at": [3]}), f"{HERO}.at: has too few numbers"),
        (encounter(MIRA | {"attacks": [{"name": "axe", "pool": 3}]}), rf"{HERO}.attacks\[axe\].damage: is missing"),
        (encounter(MIRA | {"attacks": [AXE | {"tags": ["choping"]}]}), "Did you mean 'chopping'"),
        (encounter(MIRA | {"attacks": [AXE | {"tags": "chopping"}]}), "should be a list.* square brackets"),
        (encounter(MIRA | {"name": "\x1b[2J"}), "has a control character"),
        (encounter({"id": "\x1b[2J", "use": "nobody"}), "the catalog has no 'nobody'"),
        (encounter(foes=["militia", None]), r"fighters\[1\]: is blank"),
        (encounter(foes=["milita"]), "the catalog has no 'milita'. Did you mean 'militia'"),
        (encounter(foes=["militia", "militia"]), "2 fighters have the id 'militia'"),
        (encounter(foes=[{"use": "militia", "count": 10**9}]), "count: should be a whole number from 1 to 23"),
        (encounter(MIRA | {"count": 2}, [{"use": "militia", "count": 23}]), "25 fighters. The limit is 24"),
        (encounter(foes=["a"], catalog={"fighters": {"a": {"use": "b"}, "b": {"use": "a"}}}), "uses itself"),
        (encounter(foes=["0"], catalog={"fighters": {n: {"use": n + 1} for n in range(99)}}), "more than 16 deep"),
        (encounter(catalog={"figters": {}}), "catalog.figters: unknown section. Did you mean 'fighters'"),
        (encounter(catalog="absent.yaml"), "absent.yaml: cannot be read"),
        (encounter(rules={"ban": ["grappel"]}), "rules.ban: .* Did you mean 'grapple'"),
        (encounter(rules={"max_rounds": 3}, round=4), "round: is past the last round"),
        (encounter(random_state="12"), "random_state: .* Remove the field"),
        ("exalted/dual", "no such file or shipped encounter. Did you mean 'exalted/duel'"),
        (7, "a shipped name, a path or a dict, not int"),
    ],
)
def test_a_fault_gets_one_line_that_names_it(data, message):
    with pytest.raises(InvalidFile, match=message) as refusal:
        load_encounter(data)
    assert str(refusal.value).isprintable()
