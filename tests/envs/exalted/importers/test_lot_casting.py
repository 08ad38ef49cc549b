import json

import pytest

from tests.envs.importing.imported import fighters, notes, refusal, sample, view_of

TEODOR, ASSESSOR, BAILIFFS = json.loads(sample("lot-casting.json"))


def test_a_character_with_merits_and_bonuses():
    (teodor,) = fighters(TEODOR)
    view = view_of(teodor)
    assert (view.parry, view.evasion, view.soak, view.hardness) == (5 + 1, 5 - 1, 2 + 3 + 2, 2)
    assert (teodor["join_battle"], teodor["movement"], teodor["dodge"]) == (4 + 2 + 1, 5 + 3 - 1, 5 + 4 - 1)
    assert teodor["health"] == [0, 1, 1, 1, 1, 3] and "armor_soak" not in teodor
    assert (teodor["solar"], teodor["mote_pool"], teodor["motes"]) == (True, 46, 43)
    sabre, fan, quills = teodor["attacks"]
    assert (sabre["pool"], fan["decisive_pool"]) == (5 + 4 + 2 + 1, 5 + 1)
    assert (quills["tags"], quills["range"]) == (["thrown"], "medium")
    for words in ["Contacts", "poisonable", "dodge (indoors)", "Margin Note Parry", "attr_charisma", "abil_brawl 0"]:
        assert words in notes(TEODOR)


def test_a_weapon_with_its_own_attribute_and_parry():
    overrides = {"damage_attribute": {"use": "wits"}}
    knife = {"name": "Knife", "tags": ["thrown (short)"], "bonus_defense": 2, "overrides": overrides}
    record = TEODOR | {"weapons": [knife]}
    (teodor,) = fighters(record)
    assert teodor["attacks"] == [{"name": "Knife", "damage": 7 + 4, "weight": "light", "ability": "melee"}]
    assert view_of(teodor).parry == 5 + 2 and "its range is not modelled" in notes(record)


@pytest.mark.parametrize("tag", ["archery (long)", "Archery(Long)"])
def test_no_parry_with_a_bow_in_hand(tag):
    (archer,) = fighters(TEODOR | {"weapons": [{"name": "Yew", "ability": "archery", "tags": [tag]}]})
    assert archer["attacks"][0]["range"] == "long" and view_of(archer).parry is None


def test_weapons_past_the_limit_are_named():
    record = TEODOR | {"weapons": [{"name": f"Pin {number}"} for number in range(8)]}
    assert len(fighters(record)[0]["attacks"]) == 6 and "Pin 6, Pin 7" in notes(record)


def test_initiative_0_is_crash_unless_the_record_is_out_of_combat():
    unmarked = {key: value for key, value in ASSESSOR.items() if key != "in_combat"}
    assert view_of(fighters(ASSESSOR)[0]).crashed and "initiative" not in fighters(unmarked)[0]
    resting = ASSESSOR | {"in_combat": False}
    assert "initiative" not in fighters(resting)[0] and "in place of Initiative 0" in notes(resting)


def test_a_quick_character_and_a_battle_group():
    assessor, bailiffs = fighters({"qcs": [ASSESSOR], "battlegroups": [BAILIFFS]})
    assert [assessor[key] for key in ("join_battle", "senses", "stealth", "grapple", "damage")] == [5, 7, 6, 4, 1]
    assert assessor["attacks"][0]["range"] == "medium" and "Audit" in notes(ASSESSOR)
    assert bailiffs["group"] == {"size": 2, "drill": "elite", "might": 0, "perfect_morale": True}
    assert view_of(bailiffs).health - view_of(bailiffs).damage == BAILIFFS["magnitude"]


def retyped(value):
    if isinstance(value, dict):
        return {f" {key.upper()}": retyped(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(retyped, value))
    return f"{value}.0" if type(value) is int else f" {value} "


def test_keys_in_another_case_and_quoted_numbers():
    records = [TEODOR, ASSESSOR, BAILIFFS]
    assert fighters(retyped(records)) == fighters(records)


def test_a_repeated_key_is_refused():
    assert "attr_wits: is given twice" in refusal(TEODOR | {"attrWits": 1})
    assert "'attr_wits' is given twice" in refusal('{"attr_wits": 1, "attr_wits": 2}')


def test_a_beast_with_poison_and_legendary_size():
    venom = {"name": "Fen Venom", "damage": 2, "damage_type": "i", "crash_damage_type": "l", "duration": 4}
    poisons = {"Bite": [venom], "Sting": [venom | {"interval": "hours"}], "Dart": [17]}
    record = ASSESSOR | {"qc_attacks": [{"name": name, "poisons": own} for name, own in poisons.items()]}
    record |= {"qc_merits": [{"name": "Legendary Size"}], "actions": [{"action": "Resist Poison/Illness", "pool": 8}]}
    (wyrm,) = fighters(record)
    bite, *others = wyrm["attacks"]
    assert (wyrm["legendary_size"], wyrm["resistance"], bite["tags"]) == (True, 8, ["natural"])
    assert bite["poison"] == {"damage": 2, "duration": 4, "in_crash": "lethal"}
    assert not any("poison" in other for other in others) and "Sting: poisons not modelled: Fen Venom" in notes(record)


def test_a_quick_characters_strength():
    assert fighters(ASSESSOR | {"strength": 6})[0]["strength"] == 6


@pytest.mark.parametrize("ability", ["archery", "thrown", "melee"])
def test_an_elemental_bolt(ability):
    bolt = {"name": "Ember", "ability": ability, "tags": ["Elemental Bolt"]}
    (ember,) = fighters(TEODOR | {"essence": 3, "weapons": [bolt]})[0]["attacks"]
    assert (ember["range"], ember["overwhelming"]) == ("medium", 3 + 1)
    assert ember["tags"] == ["archery" if ability == "archery" else "thrown"]
    (ember,) = fighters(ASSESSOR | {"essence": 2, "qc_attacks": [bolt | {"range": "close"}]})[0]["attacks"]
    assert (ember["range"], ember["overwhelming"]) == ("medium", 2 + 1)
