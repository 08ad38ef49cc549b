"""Every tag is tried here, so one that is appended and half done fails."""

import pytest

from sparring.agents.rulesets.momentum.reasons.attacks import ON_A_HIT, WEAKENING
from sparring.envs.battle.battle import raw_state
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.jit.memory import new
from sparring.envs.momentum.rules.tags import TAG_RULES
from sparring.envs.momentum.state import Condition, Defence, Implement, Kind, Property, Size, Stage, Tag
from tests.envs.momentum.positions import POISONER
from tests.envs.momentum.table import fight, hit
from tests.support.scripted import legal

RULESET = get_ruleset("momentum")

every_tag = pytest.mark.parametrize("tag", Tag, ids=lambda tag: tag.name.lower())


def observed(battle):
    features = new(RULESET.observation)
    RULESET.observe(raw_state(battle)[1].record, features, 0)
    return features


def set_features(features, prefix, flags):
    return [flag for flag in flags if getattr(features, prefix + flag.name.lower())]


@every_tag
def test_every_tag_needs_what_its_row_says(tag):
    def allowed(properties):
        weapon = {"strike": 5, "range": 2, "properties": [each.name for each in properties]}
        return row.verb.id in legal(fight(a={"weapons": [weapon]}))

    row = TAG_RULES[tag]
    assert allowed(row.needs or ()) == (row.needs is not None)
    assert not any(allowed(set(Property) - {missing}) for missing in row.needs or ())
    assert (row.verb.id in legal(fight(a={"weapons": []}))) == row.fist


@every_tag
def test_every_tag_changes_an_attack(tag):
    def results(*preparation):
        """Of a hit on a target who has much to lose, after each defence fails."""
        for defence in ("block", "dodge", "parry"):
            battle = fight(a=POISONER, b={"shield": True, "armor": "light", "focused": True})
            for move in (*preparation, "attack:b"):
                battle.play(move)
            battle.queue_rolls(2, 1, 1)
            events = battle.play("decline") + battle.play(defence)
            events += battle.play("mitigate") if "mitigate" in legal(battle) else ()
            yield [event.text for event in events], battle.fighter("b")

    assert list(results(TAG_RULES[tag].verb.id)) != list(results())


@every_tag
def test_every_tag_sets_its_own_features(tag):
    tags = {"tags": [tag.name.lower()]}
    assert set_features(observed(fight(a=tags)).fighters[0], "tag_", Tag) == [tag]
    assert set_features(observed(hit(attack=tags)), "pending_", Tag) == [tag]


@pytest.mark.parametrize("condition", Condition, ids=lambda condition: condition.name.lower())
def test_every_condition_sets_its_own_feature(condition):
    battle = fight(a={"conditions": [condition.name.lower()]}, turn={"fighter": "a"})
    assert set_features(observed(battle).fighters[0], "", Condition) == [condition]


@every_tag
def test_every_tag_has_a_reason(tag):
    assert tag in ON_A_HIT or tag & WEAKENING


@pytest.mark.parametrize(
    ("enum", "members"),
    [
        (Size, "tiny small medium large huge"),
        (Kind, "attack riposte flourish spell"),
        (Stage, "defend interfere assist mitigate"),
        (Implement, "weapon fist shield"),
        (Defence, "none block dodge parry"),
    ],
)
def test_the_enums_that_have_no_table_are_as_the_rules_assume(enum, members):
    """The rules compare these, or take the last case by `else`. Read every use of one before changing it."""
    assert [member.name.lower() for member in sorted(enum)] == members.split()
