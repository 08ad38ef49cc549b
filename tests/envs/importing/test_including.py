"""`file:` in an encounter."""

import json
import shutil
import warnings

import pytest
from jsonschema import Draft202012Validator

from sparring import Battle, InvalidFile
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.errors import warn_once
from sparring.envs.encounters.encounter import build_encounter
from sparring.envs.encounters.schema import SCHEMA_PATH
from tests.envs.importing.imported import SAMPLES

pytestmark = pytest.mark.filterwarnings("ignore::sparring.envs.importing.including.ImportNote")


def encounter(first, second=("bandit",), ruleset="exalted"):
    return {"format": 1, "ruleset": ruleset, "sides": [{"fighters": list(first)}, {"fighters": list(second)}]}


@pytest.fixture
def written(tmp_path):
    """Writes an encounter in a folder that has the samples in `cast`."""
    shutil.copytree(SAMPLES, tmp_path / "cast")

    def written(*arguments, **options):
        (tmp_path / "fight.json").write_text(json.dumps(encounter(*arguments, **options)))
        return tmp_path / "fight.json"

    return written


def test_whole_files_picks_overrides_and_counts(written):
    first = ["cast/foes.txt", {"file": "cast/roster-exalted.csv", "pick": ["1e3", "no"], "soak": 20}]
    second = [
        {
            "file": "cast/foes.txt",
            "pick": "kiln warden",
            "count": 2,
            "attacks": [{"use": "axe", "pool": 5, "damage": 9}],
        },
        {"file": "cast/foes.txt", "name": "Salt Heron", "initiative": 0},
        {"file": "cast/foundry-character.json", "id": "boss", "name": "The Boss"},
    ]
    loaded = load_encounter(written(first, second))
    ids = "salt_heron kiln_warden 1e3 no kiln_warden_2_1 kiln_warden_2_2 salt_heron_2 boss"
    assert loaded.ids == tuple(ids.split()) and loaded.names[-1] == "The Boss"
    assert [fighter.soak for fighter in loaded.fighters[:4]] == [8, 6, 20, 20]
    assert loaded.fighters[4].attacks[0].tags == ["chopping"] and loaded.fighters[6].initiative == 0
    Draft202012Validator(json.loads(SCHEMA_PATH.read_text("utf-8"))).validate(encounter(first, second))


def test_a_roster_takes_the_encounters_ruleset_and_catalog(tmp_path):
    (tmp_path / "few.csv").write_text("name,weapons\nA,flail")
    data = encounter([{"file": str(tmp_path / "few.csv")}], ruleset="momentum")
    loaded = load_encounter(data | {"catalog": {"weapons": {"flail": {"strike": 9}}}})
    assert loaded.fighters[0].weapons[0].strike == 9


def test_notes_are_warnings_once_and_only_for_those_picked(written):
    path = written([{"file": "cast/foes.txt", "pick": "Salt Heron"}])
    told = "\n".join(told_on_loading(path))
    assert "Salt Heron: " in told and "Tide-Turning Stab" in told and "Kiln Warden" not in told
    with warnings.catch_warnings(action="error"):
        load_encounter(path)


def told_on_loading(path):
    warn_once.cache_clear()
    with pytest.warns(UserWarning) as caught:
        load_encounter(path)
    return [str(warning.message) for warning in caught]


def test_there_is_a_line_for_each_fighter_and_one_for_the_rest(written):
    path = written(["cast/foundry-character.json", "cast/lot-casting.json"], ["cast/foes.txt"])
    *lines, rest = told_on_loading(path)
    names = [line.partition(":")[0] for line in lines]
    assert len(set(names)) == len(names) and set(names) <= set(load_encounter(path).names)
    assert rest.startswith("Smaller notes") and "Lamplighter Cut" in lines[0] and "Resolve" not in "".join(lines)


@pytest.mark.parametrize("spelling", ["Join Battle", "join-battle"])
def test_nothing_is_said_of_what_the_encounter_overrides(written, tmp_path, spelling):
    (tmp_path / "ox.txt").write_text("Ox\nEssence: 1; Motes: 10\nHealth: -0 [x] -1 [ ] Out [ ]\nEvasion 1, Parry 1")
    told = told_on_loading(written(["ox.txt"]))[0]
    assert all(words in told for words in ("join_battle 3", "soak 0", "no attack", "nothing to spend", "2 of 3"))
    fields = {spelling: 5, "damage": 0, "dice_cap": 2, "attacks": [{"name": "horn", "pool": 7, "damage": 12}]}
    assert told_on_loading(written([{"file": "ox.txt"} | fields]))[0] == "Ox: not given, so defaults stand in: soak 0."


def test_a_saved_fight_stands_alone(written, tmp_path):
    battle = Battle(written(["cast/lot-casting.json"]), seed=1)
    shutil.rmtree(tmp_path / "cast")
    assert Battle(battle.to_dict()).to_dict() == battle.to_dict() and "cast" not in json.dumps(battle.to_dict())


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("cast/nobody.csv", r"fighters\[0\].file: .*nobody.csv: cannot be read"),
        ({"file": 7}, "should be a file's name"),
        (
            {"file": "cast/foes.txt", "pick": "Salt Herring"},
            "no fighter called 'Salt Herring'. Did you mean 'salt heron'",
        ),
        ({"file": "cast/foes.txt", "pick": ["Salt Heron", "Kiln Warden"], "id": "a"}, "cannot be given to 2 fighters"),
        ({"file": "cast/foes.txt", "use": "wolf"}, "with `pick`"),
        ({"file": "cast/foes.txt", "sook": 1}, "Did you mean 'soak'"),
        ({"file": "cast/foes.txt", "count": 20}, "at most 23"),
        ("cast/roster-momentum.csv", "for the ruleset momentum, and exalted is wanted"),
        ("fight.json", "is an encounter"),
    ],
)
def test_a_fault_names_the_encounter_and_the_cause(written, entry, cause):
    with pytest.raises(InvalidFile, match=f"fight.json: .*{cause}"):
        load_encounter(written([entry]))


@pytest.mark.parametrize("entry", [str(SAMPLES / "foes.txt"), {"File": str(SAMPLES / "foes.txt")}])
def test_with_no_folder_no_file_is_read(entry):
    assert len(load_encounter(encounter([entry])).ids) == 3
    with pytest.raises(InvalidFile, match="no file is read here"):
        build_encounter(encounter([entry]), "state", None)
