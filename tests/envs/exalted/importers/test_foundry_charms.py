import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.envs.importing.imported import battle_of, fighters, notes, sample

BLANK_ROLLER = {
    **{"enabled": True, "bonusdice": "0", "doublesuccess": 11, "triggerontens": "none", "reroll": {"one": False}},
    "damage": {"bonusdice": "0", "doublesuccess": 11},
    "opposedbonuses": {"enabled": False, "defense": "0"},
}


def charm(name="Wick Cut", roller=None, **system):
    usual = {"type": "Supplemental", "duration": "Instant", "ability": "melee", "diceroller": BLANK_ROLLER}
    usual |= {"cost": {"motes": 3, "healthtype": "bashing"}}
    return {"name": name, "type": "charm", "system": usual | {"diceroller": BLANK_ROLLER | (roller or {})} | system}


def actor(*items):
    """She has Strength 3, Dexterity 4 and Melee 5."""
    found = json.loads(sample("foundry-character.json"))
    found["system"]["essence"] = {"value": 3}
    return found | {"items": [*found["items"], *items]}


def charms(*items):
    return fighters(actor(*items))[0].get("charms", [])


def test_an_attack_charm():
    roller = {"bonusdice": "2", "bonussuccesses": 1, "doublesuccess": "9", "reroll": {"one": True, "six": True}}
    roller |= {"settings": {"noncharmsuccesses": True}, "damage": {"bonusdice": "essence", "rerollfailed": True}}
    item = charm(roller=roller, cost={"motes": 4, "willpower": 1, "initiative": 2, "health": 1}, restore={"health": 2})
    assert charms(item) == [
        {
            **{"name": "Wick Cut", "type": "supplemental", "when": ["melee"]},
            "cost": {"motes": 4, "willpower": 1, "initiative": 2, "health": 1},
            "effects": {
                **{"attack_dice": 2, "uncapped_successes": 1, "double": 9, "reroll": [1, 6], "heal": 2},
                **{"raw_damage": 3, "decisive_damage": 3, "damage_reroll_failures": True},
            },
        }
    ]
    assert "Wick Cut" not in notes(actor(item))


def test_a_keyword_limits_the_kind_of_attack():
    damage = {"bonusdice": "2", "threshholdtodamage": True, "doublesuccess": 10, "ignoresoak": "4"}
    item = charm(roller={"damage": damage}, keywords="Decisive-only, Perilous", ability="strength")
    (found,) = charms(item)
    assert (found["when"], found["effects"]) == (
        ["decisive"],
        {"decisive_damage": "2 + threshold", "damage_double": 10},
    )
    assert "Wick Cut: fields not modelled: damage.ignoresoak 4, keyword perilous." in notes(actor(item))


def test_a_defence():
    roller = {"opposedbonuses": {"enabled": True, "defense": "2", "soak": "essence + 1", "guile": "1"}}
    item = charm(roller=roller, type="Reflexive", ability="dodge")
    assert charms(item)[0]["effects"] == [{"when": ["evasion"], "defense": 2}, {"soak": 4}]
    assert "opposedbonuses.guile 1" in notes(actor(item))


def test_a_style_is_martial_arts():
    style = {"_id": "Xy12", "name": "Reed Style", "type": "customability", "system": {"abilitytype": "martialart"}}
    assert charms(style, charm(roller={"bonusdice": 1}, ability="Xy12"))[0]["when"] == ["martial_arts"]


def test_an_active_charm_keeps_its_motes_committed_once():
    source = actor(charm(roller={"bonusdice": 1}, duration="One Scene", cost={"commitmotes": 5}, active=True))
    source["system"]["motes"] = {"peripheral": {"max": 30, "value": 30, "committed": 7}}
    (fighter,) = fighters(source)
    assert (fighter["mote_pool"], fighter["motes"], fighter["charms"][0]["active"]) == (28, 23, True)


@pytest.mark.parametrize(
    ("formula", "dice"),
    {
        "+2": 2,
        "Melee": 5,
        "melee /> 2": 3,
        "melee /< 2": 2,
        "essence * 2": 6,
        "melee cap essence": 3,
        "1 | dexterity": 4,
        "-(essence - 1)": -2,
        "-essence": -3,
        "essence+1": 4,
    }.items(),
)
def test_formulas(formula, dice):
    assert charms(charm(roller={"bonusdice": formula}))[0]["effects"] == {"attack_dice": dice}


@pytest.mark.parametrize(
    ("roller", "listed"),
    [
        *(({"bonusdice": text}, f"bonusdice {text}") for text in ("target-essence", "1 /< 0", "luck", "1 + 2 + 3", 70)),
        ({"doublesuccess": 8, "doublesucccesscaps": {"eights": "3"}}, "doublesuccess 8"),
        ({"reroll": {"one": True}, "rerollcap": {"one": "2"}}, "reroll.one"),
        ({"reroll": {"ten": True}}, "reroll.ten"),
        ({"rerollfailed": True, "excludeonesfromrerolls": True}, "rerollfailed"),
        ({"opposedbonuses": {"enabled": True, "defense": 1}}, "opposedbonuses.defense 1"),
    ],
)
def test_a_field_that_is_not_exactly_ours_is_listed(roller, listed):
    item = charm(roller={"bonussuccesses": "1"} | roller)
    assert charms(item)[0]["effects"] == {"attack_successes": 1} and listed in notes(actor(item))


@pytest.mark.parametrize(
    "item",
    [
        charm(),
        charm(roller={"bonusdice": 2}, ability="socialize"),
        charm(roller={"bonusdice": 2, "enabled": False}),
        charm(roller={"bonusdice": 1}, keywords="Excellency"),
        charm(roller={"bonusdice": 2}, duration="One tick"),
        charm(roller={"bonusdice": 2}, type="Permanent"),
        charm(roller={"bonusdice": 2}, type="Odd"),
        charm(roller={"bonusdice": 2}, cost={"willpower": 40}),
        charm(roller={"bonusdice": 2}, cost={"motes": "some"}),
        charm(diceroller="broken"),
        charm(roller={"bonusdice": 2}, modes="broken"),
    ],
)
def test_a_charm_that_cannot_be_ours_is_listed(item):
    assert not charms(item) and "Wick Cut" in notes(actor(item))


def test_the_limits():
    usable = [charm(f"Cut {number}", {"bonusdice": 1}) for number in range(17)]
    always = [charm(f"Knack {number}", {"bonusdice": 1}, type="Permanent", cost={}) for number in range(17)]
    assert len(charms(*always, *usable)) == 32 and "Knack 16, Cut 16." in notes(actor(*always, *usable))
    eightfold = {
        "bonusdice": 1,
        "bonussuccesses": 1,
        "doublesuccess": 9,
        "rerollfailed": True,
        "damage": {"bonusdice": 1, "doublesuccess": 9, "overwhelming": 1},
    }
    assert len(charms(*(charm(f"Cut {number}", eightfold) for number in range(16)))) == 112 // 8


VALUES = st.sampled_from([0, 2, -3, 9, 11, 500, 1.5, True, None, "", "essence", "x - y", "none", [1], {"one": True}])
DAMAGE = st.dictionaries(st.sampled_from(["bonusdice", "doublesuccess", "threshholdtodamage", "overwhelming"]), VALUES)
ROLLERS = st.dictionaries(st.sampled_from(["bonusdice", "doublesuccess", "reroll", "selfdefensepenalty"]), VALUES)
SYSTEMS = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["simple", "supplemental", "reflexive", "permanent"]),
        "duration": st.sampled_from(["instant", "one turn", "one scene"]),
        "keywords": st.sampled_from(["", "withering-only", "decisive-only"]),
        "autoaddtorolls": st.sampled_from(["", "gambits", "witheringDecisive"]),
        "cost": st.dictionaries(st.sampled_from(["motes", "commitmotes", "health"]), VALUES, max_size=1),
        "restore": st.dictionaries(st.sampled_from(["initiative", "health"]), VALUES),
        "active": st.booleans(),
    }
)


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(ROLLERS, DAMAGE, SYSTEMS)
def test_no_charm_stops_the_import(roller, damage, system):
    item = charm(roller=roller | {"damage": damage, "opposedbonuses": {"soak": 1}}, **system)
    battle_of(fighters(actor(item, item)))
