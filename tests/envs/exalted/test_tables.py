"""Every Charm effect is tried here, so one that is appended and half done fails."""

import re

import pytest

from sparring.agents.rulesets.exalted.reasons.actions import EFFECT_PHRASES
from sparring.envs.battle.battle import raw_state
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.core.vocabulary import verb_set
from sparring.envs.exalted.encounter.spec import EffectsSpec
from sparring.envs.exalted.messages import Event, Why
from sparring.envs.exalted.rules.dice import Doubles
from sparring.envs.exalted.rules.movement import LANDMARK_MOVES, Landmark
from sparring.envs.exalted.state import (
    Band,
    CharmType,
    Cover,
    Drill,
    Duration,
    Effects,
    Kind,
    Mount,
    Option,
    Stage,
    Status,
)
from sparring.envs.exalted.verbs import MOVES, Verb
from sparring.envs.jit.memory import new
from tests.envs.exalted.table import fight
from tests.support.fights import ROOT
from tests.support.scripted import legal

RULESET = get_ruleset("exalted")
LASTING = list(Effects.__annotations__)

every_effect = pytest.mark.parametrize("effect", EffectsSpec.model_fields)
every_lasting_effect = pytest.mark.parametrize("effect", LASTING)


def charm(effect, name="trick", **fields):
    return {"name": name, "type": "reflexive", "effects": {effect: 1}, **fields}


@every_lasting_effect
def test_every_effect_of_active_charms_is_added_up(effect):
    active = [charm(effect, name, duration="scene", active=True) for name in ("one", "two")]
    bonus = raw_state(fight(a={"charms": [*active, charm(effect)]}))[1].record.fighters[0].bonus
    assert {name: getattr(bonus, name) for name in LASTING} == dict.fromkeys(LASTING, 0) | {effect: 2}


@every_lasting_effect
def test_every_effect_is_read_by_a_rule(effect):
    rules = "".join(path.read_text("utf-8") for path in (ROOT / "envs" / "exalted" / "rules").glob("*.py"))
    assert re.search(rf"\.bonus\.{effect}\b", rules)


@every_effect
def test_every_effect_makes_an_instant_charm_legal_at_some_moment(effect):
    def moments():
        for kind in ("supplemental", "reflexive"):
            me = {"charms": [charm(effect, type=kind)], "damage": 1, "onslaught": 1}
            yield fight(a=me)
            for attack in ("withering", "decisive"):
                for role in "ab":
                    yield fight(**{role: me}, attack={"attacker": "a", "target": "b", "kind": attack}, stage="boost")

    assert any("charm+trick" in legal(battle) for battle in moments())


@every_effect
def test_a_policy_sees_every_effect(effect):
    amount = True if EffectsSpec.model_fields[effect].annotation is bool else 2
    features = new(RULESET.observation)
    RULESET.observe(raw_state(fight(a={"charms": [charm(effect, effects={effect: amount})]}))[1].record, features, 0)
    seen = features.charm[0]
    assert seen.accuracy + seen.damage + seen.protection + seen.recovery > 0


def test_every_effect_has_a_phrase():
    assert set(EFFECT_PHRASES) == set(LASTING)


def test_every_move_goes_by_a_fighter_or_by_a_landmark():
    assert [landmark for landmark, *_ in LANDMARK_MOVES] == list(Landmark)
    by_landmark = [verb for _, *verbs in LANDMARK_MOVES for verb in verbs]
    assert verb_set(Verb.MOVE_TOWARD, Verb.MOVE_AWAY, *by_landmark) == MOVES


@pytest.mark.parametrize(
    ("event", "value", "enum"),
    [
        (Event.ATTACK, "kind", Kind),
        (Event.ATTACK, "range", Band),
        (Event.TAG, "tag", Option),
        (Event.OUT, "status", Status),
        (Event.MOUNT_LOST, "fate", Mount),
        (Event.COVER, "cover", Cover),
        (Event.MOVE_BY_LANDMARK, "landmark", Landmark),
    ],
)
def test_the_narration_has_a_word_for_every_member(event, value, enum):
    assert len(re.search(rf"{{{value}:(.*?)}}", event.text)[1].split("|")) == len(enum)


@pytest.mark.parametrize(
    ("enum", "members"),
    [
        (Band, "close short medium long extreme"),
        (Cover, "none light heavy full"),
        (Drill, "poor average elite"),
        (Duration, "instant turn scene"),
        (CharmType, "simple supplemental reflexive"),
        (Doubles, "none tens nines"),
        (Stage, "between_turns turn_start delayed turn draw counter weapon benefit boost clash defend guard knock"),
        (list(Kind)[:2], "withering decisive"),
        (list(Why)[:7], "allowed not_in_hand lacks_tag unloaded too_little_initiative would_crash out_of_reach"),
    ],
)
def test_the_enums_that_have_no_table_are_as_the_rules_assume(enum, members):
    """The rules compare these, or take the last case by `else`. Read every use of one before changing it."""
    assert [member.name.lower() for member in sorted(enum)] == members.split()
