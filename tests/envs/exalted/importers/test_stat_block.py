import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sparring import InvalidFile
from tests.envs.importing.imported import battle_of, fighters, imported, refusal, sample

FOES = sample("foes.txt")
STATS = """Essence: 1; Willpower: 4; Join Battle: 6 dice
Health Levels: -0x2/-1/-3/Incap.
Actions: Climbing Walls: 4 dice; Senses: 5 dice (see Keen Nose)
Attack (Tusk): 9 dice (Damage 13, minimum 2)
Tags: Lethal, natural
Attack (Grapple): 7 dice (8 to control)
Combat Movement: 5 dice
Evasion 2, Parry 4
Soak/Hardness: 7/1
"""
BOAR = f"Boar\n{STATS}"


def test_blocks_pasted_from_a_pdf():
    heron, warden = fighters(FOES)
    assert heron == {
        **{"id": "salt_heron", "name": "Salt Heron", "essence": 2, "willpower": 5, "join_battle": 7, "movement": 6},
        **{"senses": 8, "stealth": 5, "strength": 5, "grapple": 7, "grapple_control": 11},
        **{"parry": 4, "evasion": 3, "soak": 8, "hardness": 2, "health": [0, 0, 1, 1, 1, 2, 2, 4]},
        "unmodelled": ["Tide-Turning Stab", "Still as a Post"],
        "attacks": [
            {"name": "Beak", "pool": 10, "damage": 14, "overwhelming": 3, "tags": ["lethal", "natural", "piercing"]},
            {"name": "Brine spray", "pool": 8, "damage": 9, "range": "short"},
        ],
    }
    assert warden["mote_pool"] == 15 and warden["attacks"] == [
        {"name": "Fire rake", "pool": 9, "damage": 12, "overwhelming": 2},
        {"name": "Longbow", "pool": 10, "damage": 11, "tags": ["archery"]},  # X5: +2 at medium range, +4 at short.
    ]


def test_all_that_is_left_out_has_a_note_under_its_fighter():
    told = imported(FOES).all_notes
    left_out = ["A wading bird", "Tide-Turning Stab", "Still as a Post (2m", "Resolve 3", "Parry of 4", "armor_soak 0"]
    for words in left_out:
        assert any(note.startswith("Salt Heron: ") and words in note for note in told), words
    for words in ["scorched leathers", "for its name alone", "senses 3", "5 committed", "nothing to spend"]:
        assert any(note.startswith("Kiln Warden: ") and words in note for note in told), words


def test_a_line_may_wrap_at_any_width():
    for width in range(14, 64, 3):
        lines = (textwrap.fill(line, width, break_long_words=False) for line in STATS.splitlines())
        assert fighters("\n".join(["Boar", *lines])) == fighters(BOAR), width


@pytest.mark.parametrize(
    "text",
    [
        f"Boar\n{STATS.replace('Tusk', '{}').upper().format('Tusk')}",
        BOAR.replace("-", "\u2212").replace("x2", "\u00d72"),
        BOAR.replace(" ", " \u00a0").replace("\n", " \t\r\n\r\n  "),
        BOAR.replace(": ", ":\t").replace(", Parry", "; Parry"),
        BOAR.replace("Parry 4", "Parry \u201c4\u201d"),
        BOAR.replace("Evasion 2, Parry 4", "Evasion/Parry: 2/4").replace("13, minimum 2", "13/2"),
        f"Beasts of the Fen\n\n{BOAR}",
        f"Name: Boar\nA Tusked Nuisance\n{STATS}",
        f"Boar {STATS}",
        "## Boar\n" + textwrap.indent(STATS.replace("Essence:", "**Essence:**"), "- "),
    ],
)
def test_other_ways_of_typing_it(text):
    assert fighters(text) == fighters(BOAR)


def test_names_are_kept_as_typed():
    names = ["No", "1e3", "Kal\u2019tor \u2013 the Elder", "沼の主"]
    assert [fighter["name"] for fighter in fighters("".join(f"{name}\n{STATS}" for name in names))] == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{BOAR}Parry 5", "Boar: line 11: parry is given on line 9 too"),
        (f"{BOAR}Soak: 5", "soak is given on line 10 too"),
        (f"{BOAR}Attack (tusk): 3 dice (Damage 1)", "the attack 'tusk' is given on line 5 too"),
        (f"{BOAR}\n{STATS}", "put a name above a new fighter"),
        (BOAR.replace("/-3", "/three"), "health: should list the boxes"),
        (BOAR.replace("9 dice", "150 dice"), r"attacks[Tusk].pool: should be at most 99"),
        (BOAR * 501, "limit of 500 fighters"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_one_way_is_refused(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Battle: 6", "Battle: six", "line 2: join battle cannot be read in 'Join Battle: six dice'"),
        ("Damage 13", "Dmage 13", "line 5: the damage cannot be read"),
        ("Damage 13", "Damage +9", "line 5: the damage cannot be read"),
        ("9 dice", "Accuracy +3", "line 5: the pool cannot be read"),
        ("9 dice", "nine dice", "line 5: an attack cannot be read"),
        ("Parry 4", "and it has Parry 4", "parry cannot be read"),
        ("Soak/Hardness: 7/1", "It is tough, with soak 7.", "line 10: soak cannot be read"),
        ("-0x2/-1/-3/Incap.", "Bruised, Hurt, Maimed", "line 3: health cannot be read"),
        ("-0x2/-1/-3/Incap.", "0", "health: should list the boxes"),
        ("-0x2/-1/-3/Incap.", "-0 then two at -1", "health: should list the boxes"),
        ("-0x2/-1/-3/Incap.", "1/2/2/1/1", "health: should list the boxes"),
    ],
)
def test_a_core_number_that_cannot_be_read_is_refused(old, new, cause):
    assert cause in refusal(BOAR.replace(old, new))


def test_a_core_number_that_is_not_there_takes_its_default_with_a_note():
    text = BOAR.replace("; Join Battle: 6 dice", "").replace("Parry 4", "Parry: none")
    assert imported(text).notes[0] == "Boar: not given, so defaults stand in: join_battle 3, parry none."


def test_initiative_0_a_caste_and_a_battle_group():
    assert fighters(f"{BOAR}Initiative: 0")[0]["initiative"] == 0
    assert fighters(f"{BOAR}Caste: Dawn")[0]["solar"] and "solar" not in fighters(f"{BOAR}Caste: Earth")[0]
    (mob,) = fighters("Mob\nSize 3, Drill: Poor, Might 1, Magnitude: 11\nSoak: 4")
    assert mob["group"] == {"size": 3, "drill": "poor", "might": 1}
    assert battle_of([mob]).fighter("mob").health == 11


@pytest.mark.parametrize("unit", ["(", "1", "-1/", "a ", "Attack (", "tags: a,", "[[", "%%", "dex 1 ", "_", "<b "])
def test_a_line_of_a_megabyte_ends(unit):
    """With a pattern whose time grew as the square, this would not."""
    assert fighters(f"{BOAR}Attack (Hoof): 3 dice (Damage 2) {unit * (990_000 // len(unit))}")[0]["parry"] == 4


SCRAPS = st.sampled_from([*FOES.split(), *"\n(),;:/-\u00b2\u0663\u017f", "9999", "Size 0", "Magnitude 1", "\x1b[2J"])


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, len(FOES)), st.integers(0, 20), SCRAPS), max_size=4))
def test_a_damaged_block_loads_or_is_refused(edits):
    text = FOES
    for start, length, scrap in edits:
        text = text[:start] + scrap + text[start + length :]
    result = None
    with suppress(InvalidFile):
        result = imported(text)
    if result:
        assert len(battle_of(result.fighters).fighters()) == len(result.fighters) + 1
        assert all(map(str.isprintable, result.notes))
