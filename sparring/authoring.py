"""All that a ruleset in another package imports. docs/adding-a-ruleset.md explains each name."""

from sparring.envs.core.action_mask import SEVERAL, ask, forbid, forced_move, narrow
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.chance import lot, pick, roll
from sparring.envs.core.errors import FieldError
from sparring.envs.core.events import base, note, term
from sparring.envs.core.fight import (
    MAX_FIGHTERS,
    MOVE_STRIDE,
    SETTLE,
    DecisionKind,
    Fight,
    allies_of,
    enemies_of,
    finish,
    has,
    move_of,
    only,
    pop,
    side_of,
    team,
)
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import VerbList, Worded, verb_set
from sparring.envs.encounters.saving import saved_model
from sparring.envs.encounters.spec import BaseEncounter, BaseFighter, BaseSide
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import NOBODY, FighterIndex, FighterSet, Record, saved

__all__ = [
    "MAX_FIGHTERS", "MOVE_STRIDE", "NOBODY", "SETTLE", "SEVERAL", "BaseEncounter", "BaseFighter", "BaseSide",
    "DecisionKind", "FieldError", "Fight", "FighterIndex", "FighterSet", "Record", "RecordBuffer", "Ruleset",
    "VerbList", "Worded", "allies_of", "ask", "base", "enemies_of", "finish", "forbid", "forced_move", "has", "kernel",
    "lot", "move_of", "narrow", "note", "only", "pick", "pop", "roll", "rule", "saved", "saved_model", "side_of",
    "slot_of", "team", "term", "verb_set",
]  # fmt: skip
