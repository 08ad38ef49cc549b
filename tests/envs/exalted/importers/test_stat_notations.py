"""The many ways in which people write one stat block."""

import pytest

from sparring.envs.importing.reading import import_fighters
from tests.envs.importing.imported import fighters, imported, notes

HEAD = "Essence: 1; Willpower: 4; Join Battle: 6 dice"
HEALTH = "Health Levels: -0/-1x3/-2x2/-4/Incap."
ATTACK = "Attack (Pike): 9 dice (Damage 11)"
MOVEMENT = "Combat Movement: 5 dice"
DEFENSES = "Evasion 2, Parry 4\nSoak/Hardness: 7/0"
STATS = "\n".join([HEAD, HEALTH, ATTACK, MOVEMENT, DEFENSES, ""])
GUARD = f"Lock Guard\n{STATS}"
PIKE = {"name": "Pike", "pool": 9, "damage": 11}


def guard(old, new):
    (fighter,) = fighters(GUARD.replace(old, new))
    return fighter


@pytest.mark.parametrize(
    "above",
    [
        "---\n{}\n---\n## Lock Guard",
        "---\nid: 20240101\ntags:\n  - npc\n  - name: x\nessence: 5\n---\n# Lock Guard",
        "---\ntitle: Lock Guard\n---",
        "# Lock Guard\n\n![[Guard Portrait.png|200]]\n![A Guard](guard.png)\n#npc #exalted/mortal",
        "# Lock Guard\nKeeper Of The Gate\n%% Ask Sam\nAbout This %%",
        "# Bestiary\n## Lock Guard\n*Sworn Mortal*",
        "# Lock Guard\n## Habitat\nHe lives by the canal.\n## Stats",
        "> [!info]- [[People/Guards|Lock Guard]]",
        "Lock Guard\nAn Honest Mortal",
        "Lock Guard\nEarth Aspect\n\nDescription",
        "[b][size=150]Lock Guard[/size][/b]",
        "== Lock Guard ==",
        "<h2>Lock Guard</h2>",
        "\x1b[1;33mLock Guard\x1b[0m",
        "Lock Guard\nUse: he is best met at a gate, at night, by somebody in a hurry to leave the town.\n[ ] met him",
    ],
)
def test_what_stands_above_the_stats(above):
    assert guard("Lock Guard", above) | {"unmodelled": None} == fighters(GUARD)[0] | {"unmodelled": None}


def test_a_note_with_no_title_is_named_for_its_file():
    assert import_fighters(STATS, "vault/Lock Guard.md").fighters == fighters(GUARD)
    assert import_fighters(GUARD, "vault/Other.md").fighters == fighters(GUARD)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ATTACK, "==**Attack ([[Pike]])**: 9 dice (Damage 11)=="),
        (ATTACK, "_Attack (Pike):_ `dice: 9d10` (Damage ~~10~~ 11) ^pike"),
        (ATTACK, "Attack (Pike): 9 (Dmg 11)"),
        (ATTACK, "Attack 1 (Pike): 9d10, DMG: 11L"),
        (ATTACK, "Withering attack (Pike): 9 dice (11 raw damage)"),
        (ATTACK, "Attack (Pike): Accuracy 9, Damage 11"),
        (ATTACK, "Attack (Pike): 9 dice (11L)"),
        (ATTACK, "Attack - Pike: 9 dice - Damage 11"),
        (ATTACK, "Attacks\n- Pike: 9 dice (Damage 11)"),
        (ATTACK, "Attacks: Pike 9 dice (Damage 11)"),
        (ATTACK, "| Name | Accuracy | Damage |\n|---|---|---|\n| Pike | 9 | 11 |"),
        (f"{ATTACK}\n", f"He is slow to anger. {ATTACK}. "),
        (MOVEMENT, "Rush 5 dice"),
        (MOVEMENT, "Move: 5 dice"),
        (MOVEMENT, f"Rush: 7 dice; {MOVEMENT}"),
        (HEAD, "**Essence** 1 · **Willpower** 4 · **JB** 6"),
        (HEAD, "Essence ●○○○○ | WP ●●●● | Join Battle 6"),
        (HEAD, "Essence:: 1\n[Willpower:: 4] [Join Battle:: 6]"),
        (HEAD, "Essence 1 \u2014 Willpower 4 \u2014 Join Battle 6"),
        (HEAD, "| Essence | Willpower | Join Battle |\n|:-:|:-:|:-:|\n| 1 | 4 | 6 dice |"),
        (HEAD, "| Stat | Value |\n|---|---|\n| Essence | 1 |\n| **Willpower** | 4 |\n| Join Battle | 6 |"),
        (DEFENSES, "**Static:** Evasion 2 • Parry 4 • Soak 7 • Hardness 0"),
        (DEFENSES, "Defenses: Evasion 2 / Parry 4<br>Soak: 7/0"),
        (DEFENSES, "Evasion 2\tParry (pike): 4\tParry (unarmed): 2\tTotal soak 7\tHardness 0"),
        (STATS, "".join(f"> {line}\n" for line in STATS.splitlines())),
        (STATS, "".join(f"\x1b[32m{line}\x1b[0m\n" for line in STATS.splitlines())),
        (STATS, f"```ad-note\n{STATS}```"),
    ],
)
def test_the_same_fighter_in_other_words(old, new):
    assert guard(old, new) == fighters(GUARD)[0]


def test_stats_in_the_front_matter():
    text = f"---\nessence: 1\nwillpower: 4\njoin_battle: 6\n---\n{GUARD.replace(HEAD, '')}"
    assert fighters(text) == fighters(GUARD)


@pytest.mark.parametrize(
    "track",
    [
        "0 [ ] -1 [ ] -1 [ ] -1 [ ] -2 [ ] -2 [ ] -4 [ ] Out [ ]",
        "-0 [ ] / -1 [ ][ ][ ] / -2 [ ][ ] / -4 [ ] / Incap [ ]",
        "[ ] -0 [ ][ ][ ] -1 [ ][ ] -2 [ ] -4 [ ] Inc",
        "-0: ☐ | -1: ☐☐☐ | -2: ☐☐ | -4: ☐ | KO: ☐",
        "\n-0 □\n-1 □□□\n-2 □□\n-4 □\nIncap □",
        "\n- -0: 1\n- -1: 3\n- -2: 2\n- -4: 1\n- Incapacitated: 1",
        "-0 (1), -1 (3), -2 (2), -4 (1), Incap (1)",
        "-0 (x1), -1 (x3), -2 (x2), -3 (x0), -4, I",
        "1x -0, 3x -1, 2x -2, 1x -4, 1x Incap",
        "-0, -1*3, -2*2, -4, Incap",
        "0/1/1/1/2/2/4/I",
        "8 (-0/-1/-1/-1/-2/-2/-4/Incap)",
        "\\-0/\\-1x3/\\-2x2/\\-4/Incap (he is hale)",
    ],
)
def test_a_health_track(track):
    assert guard(HEALTH, f"Health: {track}") == fighters(GUARD)[0]


def test_ticked_boxes_and_spent_pools():
    assert guard(HEALTH, "Health: -0 [x] -1 [x][ ] -2 [ ] Out [ ]")["damage"] == 2
    assert guard(HEALTH, "Health: 5/7")["damage"] == 2
    spent = guard(HEAD, "Willpower 4/6\nMotes: Personal 10/17 · Peripheral 40/40")
    assert [spent[key] for key in ("willpower", "willpower_points", "mote_pool", "motes")] == [6, 4, 57, 50]
    assert guard(HEAD, "Personal/Peripheral: 13/33")["mote_pool"] == 46


@pytest.mark.parametrize(
    "pools",
    ["9(W), 6(D) dice", "9/6 dice", "9W/6D", "6 (D), 9 (W) dice", "9 withering, 6 decisive", "9 dice, decisive 6"],
)
def test_two_pools(pools):
    assert guard("9 dice", pools)["attacks"] == [PIKE | {"decisive_pool": 6}]


def test_a_decisive_pool_on_its_own_line():
    assert guard(MOVEMENT, "Decisive attack (Pike): 6 dice")["attacks"] == [PIKE | {"decisive_pool": 6}]


@pytest.mark.parametrize(
    "line",
    [
        "Attack (Clinch): 7 dice (8 dice to control)",
        "Attack (Bear hug): 7 dice (control 8)",
        "Attack (Grapple): 7 dice (Damage 0; 8 control)",
        "Grapple: 7 dice (8 to control)",
        "Grapple 7/8",
    ],
)
def test_a_grapple(line):
    fighter = guard(MOVEMENT, line)
    assert (fighter["grapple"], fighter["grapple_control"], fighter["attacks"]) == (7, 8, [PIKE])


def test_attacks_that_share_a_line():
    jar = "Attack (Jar): 6 dice (difficulty 2 gambit); Tags: Thrown (Short). It stings (damage 3i/round, 2 rounds)."
    text = GUARD.replace(ATTACK, f"{jar} {ATTACK}; Tags: Reaching; Attack (Fist): 5 dice (Dmg 9, min 2)")
    assert fighters(text)[0]["attacks"] == [
        PIKE | {"tags": ["reaching"]},
        {"name": "Fist", "pool": 5, "damage": 9, "overwhelming": 2, "tags": ["natural"]},
    ]
    assert "Jar" in imported(text).notes[0]


@pytest.mark.parametrize(
    ("line", "pool", "tags"),
    [
        ("(Javelin): 10 dice at close range (Damage 11)", 9, ["thrown"]),  # X5: +4 at close range, +3 at short.
        ("(Javelin): 10 dice at close range (Damage 11; 7 dice at short range)", 7, ["thrown"]),
        ("(Throwing knife): 10 dice (Damage 11)", 10, ["thrown"]),
        ("(Sword): 10 dice at close range (Damage 11)", 10, None),
        ("(Hatchet): 10 dice (Damage 11); Tags: Melee, Thrown (Short), Chopping", 10, ["chopping"]),
        ("(Hatchet): 10 dice (Damage 11, melee, thrown (short))", 10, None),
        ("(Hatchet): 10 dice at short range (Damage 11); Tags: Melee, Thrown (Short)", 10, ["thrown"]),
    ],
)
def test_thrown_or_hand_to_hand(line, pool, tags):
    (attack,) = guard(ATTACK, f"Attack {line}")["attacks"]
    assert (attack["pool"], attack.get("tags")) == (pool, tags)


@pytest.mark.parametrize(
    "ratings",
    [
        "Attributes: Dexterity 4, Stamina 2\nAbilities: Athletics 2, Dodge 3,\nStealth 2, Survival 1",
        "Strength 3, Dex 4, Stamina 2\nDodge 3 (in crowds), Craft (Locks) 1, Stealth 2",
        "## Attributes\n- Dexterity ●●●●○\n- Stamina ●●○○○\n## Abilities\n- Dodge: 3\n- Stealth: 2",
    ],
)
def test_ratings_are_not_pools(ratings):
    fighter = guard(HEALTH, f"{HEALTH}\n{ratings}")
    assert [fighter[key] for key in ("stealth", "dodge", "stamina", "movement", "evasion")] == [6, 7, 2, 5, 2]
    assert "senses" not in fighter


def test_an_ability_with_no_attribute_gives_no_pool_and_a_bare_pool_is_one():
    assert "stealth" not in guard(MOVEMENT, "Abilities: Stealth 2")
    assert guard(MOVEMENT, "Actions: Stealth 8; Survival 6")["stealth"] == 8


def test_rush_disengage_and_soak_in_parts():
    fighter = guard(MOVEMENT, "Rush 9 dice; Disengage 6 dice")
    assert (fighter["movement"], fighter["dodge"]) == (9, 6)
    for soak in ("Soak: 7 (3 natural, 4 armor)", "Natural soak 3, Armored soak 4"):
        assert guard("Soak/Hardness: 7/0", soak).items() >= {("soak", 7), ("armor_soak", 4)}


def test_prose_between_a_fighters_stats_does_not_split_it():
    loose = "\n\n".join([ATTACK, DEFENSES, "Image: A tall man.", "Early Life", HEAD, HEALTH, MOVEMENT])
    one, other = fighters(f"Lock Guard\n\n{loose}\n\n## Toll Guard\n\n{loose.replace('Pike', 'Bill')}")
    assert one == fighters(GUARD)[0] and other["name"] == "Toll Guard" and other["attacks"] == [PIKE | {"name": "Bill"}]


def test_charms_in_a_list_are_named_first():
    text = f"{GUARD}\n## Charms\n- [[Gate-Barring Stance]]\n- Key Trick (3m): It opens.\n\n## Notes\nOwes Money"
    assert imported(text).notes[0] == "Lock Guard: Charms and merits not modelled: Gate-Barring Stance, Key Trick."
    assert "Owes Money" in notes(text)


def test_legendary_size_in_colour():
    assert fighters(f"{GUARD}\x1b[1mLegendary Size\x1b[0m: He fills the gate.")[0]["legendary_size"]
