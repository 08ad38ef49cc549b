"""Excellencies, poisons, merits and natural weapons in stat blocks."""

import textwrap

import pytest

from tests.envs.importing.imported import fighters, notes

POISON = "Damage 3i/round (L in Crash), Duration 5 rounds, -3 penalty"
DOSE = {"damage": 3, "duration": 5, "penalty": 3, "in_crash": "lethal"}


def block(bite="(Damage 14)", parry="", below=""):
    return f"""Fen Wyrm
Essence: 2; Willpower: 4; Join Battle: 6 dice
Personal: 13; Peripheral: 30
Attack (Bite): 12 dice {bite}
Attack (Tail): 9 dice (Damage 11)
Evasion 2, Parry 4 {parry}
Soak/Hardness: 7/0
{below}"""


def poisons(text):
    return [attack.get("poison") for attack in fighters(text)[0]["attacks"]]


@pytest.mark.parametrize(
    "remark",
    [
        "(+5 for 5m; damage 14)",
        "(+5 dice for 5 motes, Damage 14)",
        "(+5 for 5m) (Damage 14)",
        "(Damage 14; Excellency: + 5 FOR 5 M)",
        "[+5/5m] (Damage 14)",
        "(5m for +5 dice; Damage 14)",
        "(+5 for\n5m; Damage 14)",
    ],
)
def test_an_excellency(remark):
    text = block(remark, "(+2 for 4m)")
    (wyrm,) = fighters(text)
    assert [wyrm[key] for key in ("dice_cap", "defense_cap", "mote_pool")] == [5, 2, 43]
    assert wyrm["attacks"][0]["damage"] == 14 and "remark" not in notes(text)


@pytest.mark.parametrize(
    "remark",
    [
        "(+5 for 3m; Damage 14)",
        "(+2 successes for 4m; Damage 14)",
        "(+5 for 5m at night; Damage 14)",
        "(Damage 14, +5 for 5m)",
    ],
)
def test_another_offer_is_listed(remark):
    assert "dice_cap" not in fighters(block(remark))[0] and "Bite: the remark is not modelled" in notes(block(remark))


def test_excellencies_that_differ():
    text = block(parry="(+2 for 4m)").replace("Evasion 2", "Evasion 2 (+1 for 2m)")
    assert fighters(text)[0]["defense_cap"] == 2 and "the greatest holds for every Defense" in notes(text)


@pytest.mark.parametrize(
    "line",
    [
        POISON,
        "damage: 3i / round (lethal in Crash); duration: 5 rounds; penalty: \u22123",
        "3i/round (L in Crash), 5 rounds, \u20133",
        "Damage 3 Initiative per round (L if crashed), a duration of 5 rounds, and a -3 penalty",
    ],
)
def test_a_poison_in_an_attack_or_below_it(line):
    for remark in (f"(Damage 14; poison: {line})", f"(Damage 14)\nPoison: {line}", f"(Damage 14). Venom: {line}"):
        assert poisons(block(remark)) == [DOSE, None], remark
        assert fighters(block(remark))[0]["attacks"][0]["damage"] == 14 and "not modelled" not in notes(block(remark))


def test_a_poison_that_names_its_attack_may_wrap_at_any_width():
    for width in range(20, 90, 3):
        merit = textwrap.fill(f"Marsh Barb: A decisive tail attack carries a venom with {POISON}.", width)
        assert poisons(block(below=merit)) == [None, DOSE], width


@pytest.mark.parametrize(
    "paragraph",
    [
        f"Poison: {POISON}",
        f"Foul Spittle: Its bite and tail carry {POISON}",
        f"Foul Bite (4m; Supplemental): {POISON}",
        "Foul Bite: Damage 2L/round, Duration 5 rounds, -3 penalty",
        "Foul Bite: Damage 2i/hour, Duration 5 hours",
        "Foul Bite: Damage 2i/round (A in Crash), Duration 5 rounds",
        "Foul Bite: Damage 2i/round, Duration 5 rounds, -1 penalty to Defense",
        "Foul Bite: Damage 2i/round, Duration 0 rounds",
    ],
)
def test_a_poison_with_no_plain_owner_or_unlike_ours_is_listed(paragraph):
    text = block(below=paragraph)
    assert poisons(text) == [None, None] and f"not modelled: {paragraph[:20]}" in notes(text)


@pytest.mark.parametrize("action", ["Resist Poison/Illness", "Resist Disease and Poison", "Resistance"])
def test_resistance(action):
    (wyrm,) = fighters(block(below=f"Actions: Swim: 4 dice; {action}: 7 dice\nStamina: 5"))
    assert (wyrm["resistance"], wyrm["stamina"]) == (7, 5)


@pytest.mark.parametrize(
    ("below", "legendary"),
    [
        ("Merits\nLegendary Size: It fills the fen.", True),
        ("Keen Nose: It smells smoke from a day's walk away.\nLegendary Size", True),
        ("Merits: Keen Nose, Legendary Size", True),
        ("Legendary Size (10m; Simple): It swells.", False),
        ("Giant-Biter: It is not afraid of anything that has\nLegendary Size, or wings.", False),
    ],
)
def test_legendary_size(below, legendary):
    assert fighters(block(below=below))[0].get("legendary_size", False) == legendary


@pytest.mark.parametrize(
    ("name", "natural"),
    [
        *((name, True) for name in ("Claws", "Venomous bite", "Tail lash", "Teeth and claws", "Hooves/Horns")),
        *((name, False) for name in ("Winter's Bite", "Tiger claws", "Claw hammer", "Lash")),
    ],
)
def test_natural_weapons(name, natural):
    attack = fighters(block().replace("Bite", name))[0]["attacks"][0]
    assert attack.get("tags") == (["natural"] if natural else None)
