import json

import pytest

from tests.envs.importing.imported import fighters, notes, refusal, sample, view_of


def character():
    return json.loads(sample("foundry-character.json"))


def test_a_character_is_a_sheet_and_only_its_departures_are_totals():
    (orsolya,) = fighters(character())
    view = view_of(orsolya)
    assert (view.parry, view.evasion, view.soak, view.hardness, view.wound_penalty) == (6, 3, 11, 7, 1)
    assert orsolya.keys().isdisjoint({"parry", "evasion", "soak", "hardness"})
    assert orsolya["health"] == [0, 1, 1, 1, 2, 2, 3, 4] and orsolya["sheet"]["quick_draw"] == {"archery": 1}
    assert [orsolya[key] for key in ("mote_pool", "motes", "willpower", "willpower_points")] == [46, 41, 6, 4]
    assert orsolya["solar"] and orsolya["mount_speed"] == 3
    edge, bow = orsolya["attacks"]
    assert edge["pool"] == 4 + 5 + 4 and edge.keys().isdisjoint({"damage", "overwhelming", "decisive_pool"})
    assert (bow["place"], bow["range"], "pool" in bow) == ("stowed", "long", False)


def test_its_notes():
    actor = character() | {"effects": [{"name": "Blessed"}]}
    actor["system"] |= {"baseinitiative": {"value": 5}, "crashbonus": {"value": 5}}
    told = notes(actor)
    for words in ["Lamplighter Cut", "melee (Duels)", "concealable", "not the stored 4", "Blessed", "baseinitiative"]:
        assert words in told
    assert "crashbonus" not in told


def test_gear_that_is_in_no_table_keeps_its_numbers():
    actor = character()
    actor["items"][1]["system"] |= {"witheringaccuracy": 6, "witheringdamage": 15, "defense": 3, "attribute": "wits"}
    actor["items"][2]["system"] |= {"soak": 9, "penalty": 2, "hardness": 5}
    actor["system"]["settings"] = {"rollsettings": {"joinbattle": {"bonus": 2}}}
    (orsolya,) = fighters(actor)
    edge, view = orsolya["attacks"][0], view_of(orsolya)
    assert (edge["pool"], edge["decisive_pool"], edge["damage"]) == (3 + 5 + 6, 3 + 5, 3 + 15)
    assert (view.parry, view.evasion, view.soak, view.hardness) == (4 + 3, 4 - 2, 3 + 9, 5)
    assert (orsolya["join_battle"], orsolya["movement"], orsolya["armor_soak"]) == (8, 4, 9)


def test_a_style_that_is_an_item():
    actor = character()
    actor["items"].append({"_id": "Xy12", "name": "Reed Style", "type": "customability", "system": {"points": 2}})
    actor["items"][1]["system"]["ability"] = "Xy12"
    assert fighters(actor)[0]["attacks"][0]["decisive_pool"] == 4 + 2


def test_npcs_of_2022():
    raider, gang = fighters(sample("foundry-2022.json"))
    assert [raider[key] for key in ("join_battle", "grapple", "grapple_control", "armor_soak")] == [6, 6, 7, 3]
    assert raider["attacks"] == [
        {"name": "Boat Hook", "pool": 9, "damage": 12, "overwhelming": 1, "tags": ["lethal", "reaching", "two-handed"]},
        {"name": "Short Bow", "pool": 8, "damage": 10, "overwhelming": 1, "tags": ["archery"], "place": "stowed"},
    ]
    assert "stealth" not in raider and "sail" in notes(sample("foundry-2022.json"))
    assert gang["group"] == {"size": 2, "drill": "poor", "might": 1}
    assert (view_of(gang).health, view_of(gang).damage) == (7 + 2, 2)


def test_an_elder_with_hundreds_of_charms_is_within_the_limits():
    charm = {"type": "charm", "system": {"description": "x" * 4000, "rolls": dict.fromkeys(map(str, range(250)), 0)}}
    actor = character()
    actor["items"] += [charm | {"name": f"Charm {number}"} for number in range(300)]
    assert "Charm 198 and 101 more" in notes(actor)


def test_actors_one_a_line():
    assert [fighter["id"] for fighter in fighters(f"{json.dumps(character())}\n" * 2)] == [
        "orsolya_vane",
        "orsolya_vane_2",
    ]


def test_what_is_no_actor_of_this_system_is_refused():
    assert "another Foundry system" in refusal({"name": "Elf", "type": "character", "system": {"abilities": {}}})
    assert "should be character or npc" in refusal(character()["items"][0])
    assert "soak: should be at least 0" in refusal({"type": "npc", "system": {"pools": {}, "soak": {"value": -1}}})
    actor = character()
    actor["system"]["attributes"]["wits"]["value"] = "high"
    assert "Orsolya Vane: system.attributes.wits.value: should be a whole number" in refusal(actor)


def test_a_beast_with_poison_and_legendary_size():
    venom = {"name": "Fen Venom", "apply": True, "damage": 2, "duration": 4, "penalty": 1}
    weapons = {"Bite": venom | {"damagetype": "initiative.bashing"}, "Sting": venom | {"damagetype": "lethal"}}
    numbers = {"witheringaccuracy": 9, "witheringdamage": 12, "equipped": False}
    items = [{"name": name, "type": "weapon", "system": numbers | {"poison": dose}} for name, dose in weapons.items()]
    system = {"pools": {"resistance": {"value": 8}}, "sizecategory": "legendary"}
    actor = {"name": "Fen Wyrm", "type": "npc", "system": system, "items": items}
    (wyrm,) = fighters(actor)
    bite, sting = wyrm["attacks"]
    assert (wyrm["legendary_size"], wyrm["resistance"], bite["tags"]) == (True, 8, ["natural"])
    assert bite["poison"] == {"damage": 2, "duration": 4, "penalty": 1, "in_crash": "bashing"}
    assert "poison" not in sting and "Sting: poison not modelled: Fen Venom" in notes(actor)
    assert fighters(actor | {"system": {"pools": {}, "legendarysize": True}})[0]["legendary_size"]
    assert "size category not modelled: tiny" in notes(actor | {"system": system | {"sizecategory": "tiny"}})


def edge(**settings):
    """Her Dexterity is 4, her Melee 5 and her Strength 3."""
    actor = character()
    actor["items"][1]["system"] |= {"witheringaccuracy": 6, "witheringdamage": 16} | settings
    return fighters(actor)[0]["attacks"][0]


@pytest.mark.parametrize("none", ["", "none", None])
def test_a_weapon_that_adds_no_rating(none):
    assert edge(damageattribute=none)["damage"] == 16
    whole, unskilled = edge(ability=none, attribute=none), edge(ability=none)
    assert (whole["pool"], whole["decisive_pool"], whole["damage"]) == (6, 6, 3 + 16)
    assert (unskilled["pool"], unskilled["decisive_pool"]) == (4 + 6, 4)


def test_an_attributes_upgrade_counts_in_pools_damage_and_soak():
    actor = character()
    for name in ("strength", "dexterity", "stamina"):
        actor["system"]["attributes"][name]["upgrade"] = 1
    (orsolya,), (plain,) = fighters(actor), fighters(character())
    assert all(orsolya["sheet"][name] == plain["sheet"][name] + 1 for name in ("strength", "dexterity", "stamina"))
    assert view_of(orsolya).soak == view_of(plain).soak + 1 and orsolya["attacks"][0]["pool"] == 5 + 5 + 4


def npc(*weapons, **system):
    items = [{"name": name, "type": "weapon", "system": {"witheringaccuracy": 8} | more} for name, more in weapons]
    return fighters({"name": "Guard", "type": "npc", "system": {"pools": {}} | system, "items": items})[0]


def test_a_bolt_is_ranged():
    assert edge(weapontype="bolt")["range"] == "medium"
    (bolt,) = npc(("Ember", {"weapontype": "bolt", "witheringdamage": 12}))["attacks"]
    assert (bolt["tags"], bolt["range"]) == (["thrown"], "medium")


@pytest.mark.parametrize("damage", [0, 1])
def test_a_weapon_named_grapple_is_the_grapple_pool(damage):
    guard = npc(("Grapple", {"witheringdamage": damage}))
    assert guard["grapple"] == 8 and "attacks" not in guard


def test_an_npc_is_a_solar_only_if_it_is_an_exalt():
    assert npc(details={"exalt": "solar"}, creaturetype="exalt")["solar"]
    assert "solar" not in npc(details={"exalt": "solar"}, creaturetype="mortal") | npc(details={"exalt": "solar"})
