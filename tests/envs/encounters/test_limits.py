"""The limits that docs/encounters.md states, and what happens at them."""

import re

import pytest

from sparring import Battle, InvalidFile
from sparring.envs.core.ruleset import get_ruleset
from tests.envs.exalted import table as exalted
from tests.envs.momentum import table as momentum
from tests.support.fights import RULESETS
from tests.support.scripted import values

CHARM = {"name": "gift", "type": "reflexive", "effects": {"soak": 1}}
SPELL = {"name": "bolt", "damage": 1}

EXALTED = [
    ("pool", 99, lambda n: {"a": {"attacks": [exalted.SWORD | {"pool": n}]}}),
    ("damage", 99, lambda n: {"a": {"attacks": [exalted.SWORD | {"damage": n}]}}),
    ("soak", 99, lambda n: {"a": {"soak": n}}),
    *((name, 50, lambda n, name=name: {"a": {name: n}}) for name in ("parry", "evasion", "hardness", "dice_cap")),
    ("effects.soak", 50, lambda n: {"a": {"charms": [CHARM | {"effects": {"soak": n}}]}}),
    ("melee", 10, lambda n: {"a": exalted.sheet(traits={"melee": n})}),
    ("initiative", 999, lambda n: {"a": {"initiative": n}}),
    ("initiative", 999, lambda n: {"a": {"initiative": -n}}),
    ("mote_pool", 999, lambda n: {"a": {"mote_pool": n}}),
    ("health", 64, lambda n: {"a": {"health": [0] * (n - 1)}}),
    ("attacks", 6, lambda n: {"a": {"attacks": [exalted.SWORD] * n}}),
    ("charms[gift]", 16, lambda n: {"a": {"charms": [CHARM] * n}}),
    ("field.size[0]", 99, lambda n: {"field": {"size": [n, n]}}),
    ("field.zones", 60, lambda n: {"field": {"zones": [{"at": divmod(each, 10)} for each in range(n)]}}),
]
MOMENTUM = [
    *((name, 999, lambda n, name=name: {"a": {name: n}}) for name in ("body", "spirit", "initiative")),
    *((name, 20, lambda n, name=name: {"a": {name: n}}) for name in ("momentum", "strength", "soak", "armor_rating")),
    ("strike", 20, lambda n: {"a": {"weapons": [{"strike": n}]}}),
    ("damage", 99, lambda n: {"a": {"spells": [SPELL | {"damage": n}]}}),
    ("weapons", 4, lambda n: {"a": {"weapons": ["short_sword"] * n}}),
    ("spells", 4, lambda n: {"a": {"spells": [SPELL] * n}}),
    ("map.width", 64, lambda n: {"map": {"width": n, "height": n}}),
    ("objects", 4, lambda n: {"objects": [{"kind": "door", "at": [x, 0]} for x in range(n)]}),
]
SHARED = [
    ("max_rounds", 999, lambda n: {"rules": {"max_rounds": n}}),
    (
        "sides",
        24,
        lambda n: {"sides": [{"fighters": [{"id": "a", "count": n - 12}]}, {"fighters": [{"id": "b", "count": 12}]}]},
    ),
]


@pytest.mark.parametrize(
    ("table", "field", "limit", "fields"),
    [(exalted, *row) for row in EXALTED + SHARED] + [(momentum, *row) for row in MOMENTUM + SHARED],
)
def test_a_limit_is_accepted_and_one_more_is_refused_by_field(table, field, limit, fields):
    assert table.fight(**fields(limit)).decision
    with pytest.raises(InvalidFile, match=f"{re.escape(field)}: "):
        table.fight(**fields(limit + 1))


def test_a_solars_pool_excellency_and_initiative_are_rolled_whole():
    solar = {"attacks": [exalted.SWORD | {"pool": 25}], "dice_cap": 15, "mote_pool": 96, "initiative": 60}
    battle = exalted.fight(a=solar)
    assert exalted.pool(battle, "withering:b", "excellency+full") == 40
    assert exalted.damage_dice(battle, "decisive:b") == 60


def test_initiative_and_dice_stop_at_their_limits():
    battle = exalted.fight(a={"initiative": 998}, b={"initiative": -998})
    assert exalted.damage_dice(battle, "decisive:b") == 150
    battle.queue_rolls(9, 9)
    battle.play("withering:b")
    assert exalted.initiatives(battle) == (999, -999)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fight_with_no_choices_ends_and_is_told_in_brief(ruleset):
    rules = get_ruleset(ruleset)
    stems = {verb.id.partition("+")[0] for verb in rules.verbs}
    ban = sorted(stems - {"end_turn", "decline", "release", "benefit", "strike", "knock", "weapon"})
    sides = [{"fighters": [{"id": name, "count": 12}]} for name in "ab"]
    battle = Battle({"format": 1, "ruleset": ruleset, "rules": {"max_rounds": 999, "ban": ban}, "sides": sides}, 0)
    events = battle.opening
    assert (battle.round, events[-1].kind) == (999, "draw") and len(events) < 10_002
    # Each turn is two events: its start, and that nothing is done.
    assert values(events, "omitted", "events")[0] + len(events) - 1 == 24 + 999 * (1 + 2 * 24) + 1
