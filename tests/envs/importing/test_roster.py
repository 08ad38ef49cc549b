import csv
import io

import pytest

from tests.envs.importing.imported import fighters, imported, notes, refusal, sample

EXALTED, MOMENTUM = sample("roster-exalted.csv"), sample("roster-momentum.csv")


def rewritten(text, change=str, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([map(change, row) for row in csv.reader(io.StringIO(text))])
    return out.getvalue()


def test_an_exalted_roster():
    keeper, no, thousand = fighters(EXALTED)
    assert keeper == {
        **{"id": "toll_keeper", "name": "Toll Keeper", "count": 2, "join_battle": 5, "movement": 4, "parry": 4},
        **{"evasion": 2, "soak": 7, "hardness": 0, "health": [0, 1, 1, 2, 2, 4]},
        "attacks": [{"name": "halberd", "pool": 9, "damage": 13, "tags": ["chopping", "two-handed"]}],
    }
    assert (no["name"], no["initiative"], thousand["name"], thousand["initiative"]) == ("No", 0, "1e3", -2)
    assert no["attacks"][1] == {"name": "darts", "pool": 9, "damage": 9, "range": "short"}
    assert "column 'player' is not read" in notes(EXALTED)


def test_a_momentum_roster():
    ysolde, pell, goblin = fighters(MOMENTUM)
    assert ysolde["shield"] is True and ysolde["weapons"][0]["strike"] == 6
    assert ysolde["abilities"]["weapon"] == {"talent": 6, "training": 8, "modifier": 1}
    assert pell["weapons"] == [{"name": "sickle", "strike": 4, "properties": ["one-handed", "edged"]}]
    assert [spell["name"] for spell in pell["spells"]] == ["spark", "mend"] and pell["strength"] == -1
    assert goblin["tier"] == "glass_cannon" and "casting ability d6" in notes(MOMENTUM)


def test_casting_is_the_ability():
    assert fighters("name,casting\nA,d10 + 2d4 - 1")[0]["abilities"] == {
        "casting": {"talent": 10, "training": 4, "modifier": -1}
    }


def test_sheets_groups_and_damage_taken():
    text = "name,dexterity,armor,weapons,size,damage,health,soak\nA,4,Heavy Artifact,Great Sword,,2,,\nB,,mail,,3,,9,5"
    sheet, group = fighters(text)
    assert (sheet["sheet"], sheet["armor"]) == ({"dexterity": 4}, {"weight": "heavy", "artifact": True})
    assert sheet["attacks"][0]["weight"] == "heavy" and sheet["damage"] == 2
    assert group["group"] == {"size": 3} and len(group["health"]) == 8 and "include the armor" in notes(text)


@pytest.mark.parametrize("text", [EXALTED, MOMENTUM], ids=["exalted", "momentum"])
def test_as_spreadsheets_save_it(text):
    heading, _, rows = text.partition("\n")
    variants = [
        "sep=;\n" + rewritten(text, delimiter=";"),
        rewritten(text, delimiter="\t"),
        rewritten(text, quoting=csv.QUOTE_ALL),
        rewritten(text, lambda cell: f"  {cell} "),
        rewritten(text, lambda cell: f"{cell}.0" if cell.isdecimal() else cell.replace("-", "\u2013") or "n/a"),
        f'The "Fen" party,,\n\n{heading.upper()}\n,,,\n{rows}\n\nTotal,3\n',
    ]
    assert [fighters(variant) for variant in variants] == [fighters(text)] * len(variants)


def test_the_ruleset_comes_from_the_columns_or_is_asked_for():
    assert "--ruleset" in refusal("name,soak\nA,3")
    assert imported("name,soak\nA,3", "momentum").ruleset == "momentum"
    assert imported("name,soak,ruleset\nA,3,Exalted").ruleset == "exalted"
    assert "for the ruleset momentum, and exalted is wanted" in refusal(MOMENTUM, "exalted")


def test_a_misspelt_column_and_a_row_with_no_stats_are_noted():
    told = notes("name,parry,evasoin\nThe villains\nA,3,4")
    assert "Did you mean 'evasion'?" in told and "line 2 holds no fighter: The villains" in told


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,join battle,Join_Battle\nA,3,4", "'join battle' and 'Join_Battle' are the same field"),
        ("name,parry\nA,3,4", "line 2: has more cells than the 2 headings"),
        ('name,parry\n"A,3\nB,4\nC,5', "a quote on line 2"),
        ("name,parry\nA,3.5", "A: parry: should be a whole number"),
        ("name,maneuver\nA,good", "line 2, column 'maneuver': should be the Talent die"),
        ("name,parry\n", "holds no fighter"),
        ("parry,evasion\n3,4", "a `name` column"),
    ],
)
def test_a_fault_is_named(text, cause):
    assert cause in refusal(text)


def test_an_excellency_a_poison_and_a_natural_weapon():
    text = "name;legendary size;resist poison;parry;mote pool;attack;pool;damage;poison\n"
    text += "Wyrm;yes;8;4 (+2 for 4m);20;bite;12 (+5 for 5m);14;3i/round (B in Crash), 5 rounds\n"
    text += "Newt;;;;;dart;5;6;makes one sneeze"
    wyrm, newt = fighters(text)
    assert [wyrm[key] for key in ("legendary_size", "resistance", "parry", "defense_cap", "dice_cap")] == [
        True,
        8,
        4,
        2,
        5,
    ]
    dose = {"damage": 3, "duration": 5, "in_crash": "bashing"}
    assert wyrm["attacks"] == [{"name": "bite", "pool": 12, "damage": 14, "tags": ["natural"], "poison": dose}]
    assert "poison" not in newt["attacks"][0] and "poison not modelled: makes one sneeze" in notes(text)


def test_stamina_and_resistance_are_ratings_beside_a_sheet():
    sheet, quick = fighters("name,dexterity,stamina,resistance\nA,3,4,2\nB,,4,6")
    assert sheet["sheet"] == {"dexterity": 3, "stamina": 4, "resistance": 2} and "stamina" not in sheet
    assert (quick["stamina"], quick["resistance"]) == (4, 6)
