"""What makes it safe to append a verb: one that no decision offers, or that nothing handles or explains, fails here."""

from importlib import import_module

import pytest

from sparring.agents.advice.position import Position
from sparring.envs.battle.battle import raw_state
from sparring.envs.battle.moves import legal_codes
from sparring.envs.core.fight import MOVE_STRIDE
from sparring.envs.core.registry import load_part
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.exalted import state as exalted
from sparring.envs.momentum import state as momentum
from tests.support.fights import NEVER_LEGAL

HANDLERS = {"exalted": ("rules.apply_move", "rules.gambits"), "momentum": ("engine",)}
NUMBERED = {
    "exalted": {"weapon": exalted.MAX_WEAPONS, "gambit": exalted.MAX_GAMBITS}
    | dict.fromkeys(("charm", "charm+half"), exalted.MAX_CHARMS),
    "momentum": {"use+wield": momentum.MAX_WEAPONS, "cast": momentum.MAX_SPELLS, "cast+build": momentum.MAX_SPELLS}
    | dict.fromkeys(("use+work", "move+toward", "move+reach", "move+away"), momentum.MAX_OBJECTS),
}

pytestmark = pytest.mark.parametrize("ruleset", HANDLERS)


def a_move_of_each_verb(ruleset):
    """For each verb's id, a fight of its own and a legal move."""
    found = {}
    for battle in import_module(f"tests.envs.{ruleset}.positions").positions():
        for code in legal_codes(raw_state(battle)[1]):
            found.setdefault(get_ruleset(ruleset).verb_names[code // MOVE_STRIDE], (battle.copy(), code))
    return found


def test_every_verb_is_legal_in_some_position(ruleset):
    assert set(a_move_of_each_verb(ruleset)) == set(get_ruleset(ruleset).verb_names) - NEVER_LEGAL.get(ruleset, set())


def test_every_verb_has_a_handler(ruleset, monkeypatch):
    moves = a_move_of_each_verb(ruleset)
    for module in HANDLERS[ruleset]:  # From here on the rules run as Python, where a verb with no handler raises.
        monkeypatch.setattr(f"sparring.envs.{ruleset}.{module}.CHECKED", True)
    for verb, (battle, code) in moves.items():
        fight = raw_state(battle)[1]
        before = fight.bytes.tobytes()
        get_ruleset(ruleset).play.function(fight.record, code)
        assert fight.bytes.tobytes() != before, verb


def test_every_verb_has_a_reason(ruleset):
    explain = load_part("reasons", ruleset)
    for verb, (battle, code) in a_move_of_each_verb(ruleset).items():
        assert any(list(explain(Position(*raw_state(battle)), code))), verb


def test_numbered_verbs_follow_one_another(ruleset):
    names = get_ruleset(ruleset).verb_names
    for stem, count in NUMBERED[ruleset].items():
        first = names.index(f"{stem}+1")
        assert names[first : first + count] == tuple(f"{stem}+{number + 1}" for number in range(count))
