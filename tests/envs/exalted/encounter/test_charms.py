"""What is refused, and what is remarked on, as Charms, gambits and tasks are loaded."""

import re

import pytest

from sparring import SparringError
from sparring.envs.core.errors import warn_once
from tests.envs.exalted.table import (
    BOW,
    fight,
    knowing,
    trick,
)

DICE = {"attack_dice": 1}
STEPS = {"cost": {"motes": 1}, "up_to": 3}
DOSE = {"damage": 1, "duration": 2}
TASK = {"side": 0, "at": [5, 5], "pool": 6, "needed": 3}


def aid(effects, **fields):
    return trick("supplemental", effects, **fields)


def many(count, kind="supplemental", effects=DICE):
    return [trick(kind, effects, name=f"{kind} {number}") for number in range(count)]


def refused(message, **fields):
    with pytest.raises(SparringError, match=re.escape(message)):
        fight(**fields)


@pytest.mark.parametrize(
    ("charm", "message"),
    [
        (aid({}), "[Trick].effects: is empty"),
        (aid([]), "[Trick].effects: is empty"),
        (aid([DICE, {"when": "close"}]), "[Trick].effects[1]: is empty"),
        (aid({"atack_dice": 1}), "attack_dice"),
        (aid(DICE, when="target_crushed"), "target_crashed"),
        (aid(DICE, upon={}), "[Trick].upon: {} is not allowed"),
        (aid({"reroll": [7]}), "reroll[0]: should be at most 6"),
        (aid({"double": 6}), "double: should be at least 7"),
        (aid({"ignore_soak": -1}), "ignore_soak: should be at least 0"),
        (aid({"double": 10}), "double: can never apply: 10s count twice on an attack already"),
        (aid(DICE | {"upon": "hit"}), "attack_dice: can never apply: it lasts"),
        (aid({"knock_prone": True}), "knock_prone: can never apply: nothing sets it off"),
        (trick("permanent", {"heal": 1}), "heal: can never apply: nothing sets it off"),
        (aid({"heal": 1, "at_least": 2}), "`at_least` needs a trigger that comes with damage"),
        (aid({"attack_dice": "steps"}), "the Charm is not bought in steps"),
        (aid({"attack_dice": "threshold"}), "the threshold is not known before the attack roll"),
        (aid({"raw_damage": "damage"}), "the damage is not known until it is dealt"),
        (aid({"waive_attack": "onslaught"}), "`onslaught` is no penalty to an attack"),
        (trick("reflexive", {"waive_defense": "range"}), "`range` is no penalty to Defense"),
        (aid(DICE | {"when": "decisive"}, when="withering"), "its conditions rule one another out"),
        (aid(DICE, when=["higher_initiative", "lower_initiative"]), "its conditions rule one another out"),
        (aid({"raw_damage": 2}, when="decisive"), "`when` names no kind of attack that it suits"),
        (aid(DICE, when="parry"), "`parry` and `evasion` are conditions on a defence"),
        (aid({"decisive_damage": 2}, when="crashed"), "a fighter in Crash makes only withering attacks"),
        (trick("reflexive", {"defense": 1}, when="opening"), "`opening` and `aimed` are conditions on an attack"),
        (aid({"heal": 1}, upon="hit"), "[Trick].upon: is the moment at which a reflexive Charm is used"),
        (trick("permanent", DICE, cost={"motes": 1}), "[Trick].cost: cannot go with a permanent Charm"),
        (trick("permanent", DICE, steps=STEPS), "[Trick].steps: cannot go with a permanent Charm"),
        (trick("permanent", DICE, duration="turn"), "[Trick].duration: cannot go with a permanent Charm"),
        (trick("permanent", {"miss": True}, upon="being_hit", once="scene"), "[Trick].once: limits nothing"),
        (aid(DICE, steps=STEPS), "[Trick].steps: buy nothing"),
        (aid({"attack_dice": "steps"}, steps=STEPS | {"up_to": 21}), "steps.up_to: should be a number or a trait"),
        (aid({"attack_dice": "steps"}, steps=STEPS | {"up_to": "onslaught"}), "steps.up_to: should be a number"),
        (aid({"attack_dice": "essense"}), "has no trait called 'essense'"),
        (aid({"attack_dice": "essence / 2"}), "should be a whole number, or a sum"),
        (aid({"attack_dice": "essence + " * 9 + "1"}), "may be at most 80 characters"),
        (aid({"raw_damage": "threshold + onslaught"}), "can add only one of"),
        (aid({"raw_damage": "3 up to threshold + 1"}), "as a limit only by itself"),
        (aid({"attack_dice": "melee"}), "cannot use `melee` here. Write a number, or add a `sheet`"),
        (aid({"upon": "hit", "poison": {"duration": 2}}), "poison: does nothing"),
        (
            aid([{"upon": "hit", "poison": DOSE}, {"upon": "crash", "poison": DOSE | {"damage": 3}}]),
            "is a second kind of poison",
        ),
        (aid({"attack_dice": "steps"}, steps=STEPS, bought=2), "[Trick].bought: needs an `active` Charm"),
        (aid({"attack_dice": "steps"}, steps=STEPS, bought=4, active=True), "can be at most 3"),
        (aid(DICE, spent=True), "[Trick].spent: needs a Charm that is `once`"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_charm_that_contradicts_itself_is_refused(charm, message):
    refused(message, a=knowing(charm))


@pytest.mark.parametrize(
    ("charms", "message"),
    [
        (many(17), "[supplemental 16]: is one too many"),
        (many(2) + many(17, "permanent"), "[permanent 16]: is one too many"),
        (many(10, effects=[DICE] * 12), "[supplemental 9]: passes the limit of 112 effects"),
    ],
)
def test_x54_too_many_charms_are_refused(charms, message):
    refused(message, a=knowing(*charms))


@pytest.mark.parametrize(
    ("charm", "fields", "message"),
    [
        (aid(DICE, cost={"motes": 21}), {}, "[Trick]: can never be used: it costs 21 motes, and the `mote_pool` is 20"),
        (aid(DICE, cost={"health": 2}), {"health": [0]}, "[Trick]: can never be used: it costs 2 health levels"),
        (aid(DICE, cost={"initiative": 1}), {"group": {"size": 1}}, "can never be used: a battle group pays neither"),
        (aid({"soak": 2}), {}, "soak: can never apply: the Charm is not in effect at that moment"),
        (trick("simple", {"defense": 2}), {}, "defense: can never apply: the Charm is not in effect"),
        (trick("reflexive", {"resistance": 2}), {}, "resistance: can never apply: the Charm is not in effect"),
        (trick("reflexive", DICE, upon="hit"), {}, "attack_dice: can never apply: the Charm is not in effect"),
        (aid(DICE, when="archery"), {}, "the fighter has no weapon of the Ability or the tag"),
        (aid(DICE, when="smashing"), {}, "the fighter has no weapon of the Ability or the tag"),
        (aid(DICE, when="long"), {}, "the fighter has no weapon that reaches long range"),
        (aid({"waive_aim": True}), {}, "the fighter has no weapon that reaches medium range"),
        (aid({"range": "long"}, when="archery"), {"attacks": [BOW]}, "the fighter's weapons reach that far already"),
        (aid({"attack_dice": "essence - 1"}), {}, "attack_dice: can never apply: it comes to 0"),
        (aid({"split": "essence"}), {}, "split: can never apply: it comes to 1"),
        (aid({"split": 2, "raw_damage": 2}), {}, "raw_damage: can never apply: the Charm splits an attack"),
        (
            trick("reflexive", {"defense": 50}),
            {"solar": True},
            "defense: is past the fighter's cap, so it gives at most 3",
        ),
        (aid({"attack_dice": 8}), {"solar": True}, "attack_dice: is past the fighter's cap, so it gives at most 7"),
        (aid({"attack_successes": 4}), {"solar": True}, "so it gives at most 3"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_x54_an_effect_that_comes_to_nothing_or_to_less_loads_with_a_warning(charm, fields, message):
    warn_once.cache_clear()
    with pytest.warns(UserWarning, match=re.escape(message)):
        assert fight(a=knowing(charm, **fields)).decision


def test_fighters_who_share_a_useless_charm_share_one_warning():
    warn_once.cache_clear()
    dear, dearer = (knowing(aid(DICE, cost={"motes": motes})) for motes in (21, 22))
    with pytest.warns(UserWarning, match="can never be used") as caught:
        fight(a=dear, b=dear, c=dearer)
    shared, single = sorted((str(each.message) for each in caught), key=len, reverse=True)
    assert "fighters[a]" in shared and shared.endswith("is 20. The same goes for 1 more of the fighters.")
    assert "fighters[c]" in single and single.endswith("is 20.")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "charm",
    [
        aid({"attack_dice": 7}, cost={"motes": 20, "health": 6}),
        aid({"soak": 2}, duration="turn"),
        aid({"range": "medium", "waive_aim": True}),
        aid({"split": 2, "decisive_damage": 1}),
        trick("reflexive", {"soak": 2, "gain_initiative": 1}, upon="being_hit"),
        trick("permanent", [{"soak": 1}, {"upon": "hit", "heal": 1}], once="round"),
    ],
)
def test_a_sound_charm_loads_without_a_word(charm):
    warn_once.cache_clear()
    assert fight(a=knowing(charm, solar=True)).decision


@pytest.mark.parametrize(
    ("effects", "message"),
    [
        ({}, "gambits[Trip].effects: should have 1 to 4 effects"),
        (DICE, "attack_dice"),
        ({"steal_initiative": "damage"}, "steal_initiative: cannot use `damage` here"),
        ({"steal_initiative": "essence"}, "steal_initiative: cannot use `essence` here"),
    ],
)
def test_x62_a_faulty_gambit_is_refused(effects, message):
    refused(message, gambits=[{"name": "Trip", "difficulty": 2, "effects": effects}])


@pytest.mark.parametrize(
    ("outcomes", "message"),
    [
        ([None, None], "tasks: may give each side only one task without an `outcome`"),
        ([{"at": [1, 1]}], "tasks[0].outcome: needs `effects`, `becomes` or `admits`"),
        ([{"at": [11, 1], "becomes": {}}], "tasks[0].outcome.at: [11, 1] is off the field"),
        ([{"becomes": {}}, {"becomes": {"difficult": True}}], "changes the same zone as another task does"),
        ([{"admits": ["b"]}], "'b' is no fighter who `arrives` late"),
        ([{"effects": {"heal": "threshold"}}], "heal: cannot use `threshold` here"),
    ],
)
def test_x62_a_faulty_task_is_refused(outcomes, message):
    refused(message, tasks=[TASK | {"outcome": outcome} for outcome in outcomes])
