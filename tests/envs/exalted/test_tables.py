"""Every Charm effect is tried here, so one that is appended and half done fails."""

import re

import pytest

from sparring.envs.battle.battle import raw_state
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.core.vocabulary import verb_set
from sparring.envs.exalted.display.wording import effects_in_words
from sparring.envs.exalted.effects import AT_ONCE, ATTACKING, DEFENDING, Condition, Effect, Form, Part, Trigger
from sparring.envs.exalted.messages import Event, Why
from sparring.envs.exalted.rules.dice import Doubles
from sparring.envs.exalted.rules.movement import LANDMARK_MOVES, Landmark
from sparring.envs.exalted.state import Band, CharmType, Cover, Drill, Duration, Kind, Mount, Option, Stage, Status
from sparring.envs.exalted.verbs import MOVES, Verb
from sparring.envs.jit.memory import new
from tests.envs.exalted.table import BOW, CHARM, SWORD, after, away, fight, knowing, trick, zone
from tests.support.fights import ROOT
from tests.support.scripted import legal

RULESET = get_ruleset("exalted")
SAMPLES = {Form.FLAG: True, Form.FACE: 8, Form.BAND: "extreme", Form.FACES: [1], Form.PENALTIES: ["wounds"]}
SAMPLES |= {Form.POISON: {"damage": 2, "duration": 3}}
DRAWBACKS = (Effect.FORFEIT_DAMAGE, Effect.LOSE_DEFENSE)

pytestmark = pytest.mark.filterwarnings("ignore:.*can never apply")
every_effect = pytest.mark.parametrize("effect", Effect, ids=lambda effect: effect.name.lower())


def charm_of(effect):
    """An instant Charm of a type that suits the effect."""
    block = {effect.name.lower(): SAMPLES.get(effect.form, 3)} | ({"upon": "hit"} if effect.part & AT_ONCE else {})
    if effect.part == Part.RESISTANCE:
        return trick("reflexive", block, duration="turn")
    return trick("reflexive" if effect.part & DEFENDING else "supplemental", block)


def source_of(folder):
    return "".join(path.read_text("utf-8") for path in folder.glob("*.py"))


@every_effect
def test_every_effect_is_read_by_a_rule(effect):
    rules = ROOT / "envs" / "exalted" / "rules"
    readers = source_of(rules).replace((rules / "benefit.py").read_text("utf-8"), "")
    assert re.search(rf"Effect\.{effect.name}\b", readers)


@every_effect
def test_every_effect_is_named_in_a_test_of_the_rules(effect):
    name = effect.name.lower()
    assert re.search(rf'"{name}": |\b{name}=', source_of(ROOT / "tests" / "envs" / "exalted" / "rules"))


@every_effect
def test_every_effect_but_a_drawback_makes_an_instant_charm_legal_at_some_moment(effect):
    def moments():
        arms = [SWORD | {"tags": ["bashing"]}, SWORD | {"name": "knife", "place": "dropped", "at": [3, 3]}]
        me, enemy = knowing(charm_of(effect), damage=2, attacks=arms), {"soak": 20, "hardness": 13}
        if effect.part == Part.REACH:
            yield fight(a=me, b=away(1))
            yield fight(a=me | {"attacks": [BOW]}, b=away(2))
            yield fight(a=me | {"attacks": [BOW]}, b=away(1, cover="full"), field=zone((6, 5), cover="full"))
        if effect == Effect.IGNORE_COVER:
            yield after("withering:b", a=me, b={"cover": "light"}, field=zone(cover="light"))
        for kind in ("withering", "decisive", "disarm"):
            blow = {"attack": {"attacker": "a", "target": "b", "kind": kind}, "stage": "boost"}
            yield fight(a=me, b=enemy, d={}, **blow) if effect.part & (ATTACKING | AT_ONCE) else fight(b=me, **blow)

    assert any(CHARM in legal(battle) for battle in moments()) == (effect not in DRAWBACKS)


@every_effect
def test_a_policy_sees_every_effect(effect):
    features = new(RULESET.observation)
    RULESET.observe(raw_state(fight(a=knowing(charm_of(effect))))[1].record, features, 0)
    seen = features.charm[0]
    total = seen.accuracy + seen.damage + seen.protection + seen.recovery
    assert total < 0 if effect in DRAWBACKS else total > 0


def test_every_effect_and_condition_is_in_the_manual():
    page = (ROOT / "docs" / "exalted-charms.md").read_text("utf-8")
    assert {each.name.lower() for each in (*Effect, *Condition, *Trigger)} <= set(re.findall(r"`(\w+)", page))


def test_every_effect_has_words_of_its_own():
    fighters = [raw_state(fight(a=knowing(charm_of(effect))))[0].spec.sides[0].fighters[0] for effect in Effect]
    words = {effects_in_words(fighter, fighter.charms[0]) for fighter in fighters}
    assert len(words) == len(Effect) and "{" not in "".join(words)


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
        (CharmType, "simple supplemental reflexive permanent"),
        (Doubles, "none tens nines"),
        (list(Stage)[: Stage.WEAPON], "between_turns turn_start delayed turn draw follow_up counter"),
        (list(Stage)[Stage.WEAPON :], "weapon benefit boost clash defend guard late knock after"),
        (list(Kind)[:2], "withering decisive"),
        (list(Why)[:7], "allowed not_in_hand lacks_tag unloaded too_little_initiative would_crash out_of_reach"),
    ],
)
def test_the_enums_that_have_no_table_are_as_the_rules_assume(enum, members):
    """The rules compare these, or take the last case by `else`. Read every use of one before changing it."""
    assert [member.name.lower() for member in sorted(enum)] == members.split()
