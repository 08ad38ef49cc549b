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


def test_dodge_and_stealth_are_ratings_beside_a_sheet():
    sheet, quick = fighters("name,dexterity,dodge,stealth\nA,3,2,1\nB,,6,7")
    assert sheet["sheet"] == {"dexterity": 3, "dodge": 2, "stealth": 1} and (quick["dodge"], quick["stealth"]) == (6, 7)


TWO = "Name,Parry,Evasion,Soak,Attack,Pool,Damage\nAda,4,2,7,sword,9,12\nMax,3,3,5,axe,8,11\n"


@pytest.mark.parametrize(
    "footer",
    [
        "Total,7,5,12,,17,23\n\nChecked on Friday,,,,,,",
        "Party total,7,5,12,,17,23\nAverage:,3.5,2.5,6,,8.5,11.5",
        "Summe,7,5,12,,17,23",
        ",7,5,12,,17,23",
        "TOTALS (2),,,12",
    ],
)
def test_rows_of_totals_are_no_fighters(footer):
    assert fighters(TWO + footer) == fighters(TWO) and "holds totals" in notes(TWO + footer)
    assert [each["id"] for each in fighters(f"{TWO}{footer}\nCy,1,1,1,club,5,9")] == ["ada", "max", "cy"]


def test_a_fighter_may_have_the_name_of_a_sum():
    assert len(fighters(TWO.replace("Ada", "Sum"))) == 2


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("9,12L", {}),
        ("9 dice,12 lethal", {}),
        ("9,12B", {"tags": ["bashing"]}),
        ("9,12L/3", {"overwhelming": 3}),
        ("9,12 (min 3)", {"overwhelming": 3}),
        ("9/7,12", {"decisive_pool": 7}),
    ],
)
def test_a_weapons_numbers_as_a_stat_block_writes_them(cells, numbers):
    (ada,) = fighters(f"Name,Soak/Hardness,Attack,Pool,Damage\nAda,7/2,sword,{cells}")
    assert ada["attacks"] == [{"name": "sword", "pool": 9, "damage": 12} | numbers]
    assert (ada["soak"], ada["hardness"]) == (7, 2)


def test_damage_beside_a_weapon_is_the_weapons():
    ada, cy = fighters("Name,Body,Weapon,Damage\nAda,12,bow,6\nCy,12,ladle,3")
    assert "damage" not in ada | cy and cy["weapons"] == [{"name": "ladle", "strike": 3}]
    assert ada["weapons"][0]["strike"] == 6 and ada["weapons"][0]["range"] > 1
    assert "should be a whole number" in refusal("Name,Body,Weapon,Damage\nAda,12,bow,1d8")


def test_damage_that_is_read_as_wounds_says_so():
    text = "Name,Body,Weapon,Strike,Damage\nAda,12,ladle,3,2"
    assert fighters(text)[0]["damage"] == 2 and "read as damage taken" in imported(text).notes[0]
    assert "damage taken" not in notes(text.replace("Damage", "Wounds"))


def test_a_markdown_table_with_front_matter():
    table = "---\nid: 7\n---\n# Foes\n\n| **Name** | Parry |\n|:--|--:|\n| [[Ada]] | 4 |\n"
    assert fighters(table) == [{"id": "ada", "name": "Ada", "parry": 4}]
