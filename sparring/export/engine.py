"""What a web export's module gives its host, and the tables by which the host reads it."""

from collections.abc import Iterable
from enum import Enum, IntFlag
from typing import Any

from sparring.agents.advice.playouts import critics_chance, deciders_chance
from sparring.envs.battle.agent import pick_move
from sparring.envs.core import action_mask, canvas, events, fight, journal, scenery, vocabulary
from sparring.envs.core.chance import seed_dice
from sparring.envs.core.checks import check_outcome
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.encounters import saving, spec
from sparring.envs.encounters.wording import parts_of
from sparring.envs.jit.compiler import Kernel, quiet_kernel
from sparring.envs.jit.records import Field, FighterIndex, FighterSet, Record, dtype_of, fields_of, is_a, offset_of

_CONSTANTS = {
    fight: ("MAX_FIGHTERS", "MOVE_STRIDE", "SETTLE", "PLACE_STRIDE", "NO_PLACE", "FREE_MOVE", "NAMED_AMOUNT"),
    action_mask: ("NO_MOVE", "NOT_NOW", "BANNED"),
    events: ("BASE_TERM", "ADDED_TERM"),
    canvas: ("MAX_MARKS", "NO_MAXIMUM"),
    journal: ("MAX_QUEUED",),
    scenery: ("WHOLE_SCENE",),
    vocabulary: ("MAX_VERBS",),
    saving: ("MAX_COORDINATE",),
    spec: ("MAX_QUEUED_RESULT",),
}
_RECORDS = {"journal": journal.Journal, "event": journal.EventRow, "canvas": canvas.Canvas, "mark": canvas.Mark}


def exports_of(ruleset: Ruleset) -> dict[str, Kernel[..., Any]]:
    assert ruleset.scenery and ruleset.rulings
    rules = {
        "seed": seed_dice,
        "next_move": action_mask.next_move,
        "is_open": action_mask.is_open,
        "choose": pick_move,
        "resume": ruleset.resume,
        "check_outcome": check_outcome,
        "amend": ruleset.rulings.amend,
        "give_turn": ruleset.rulings.give_turn,
    }
    exports: dict[str, Kernel[..., Any]] = {name: quiet_kernel(each) for name, each in rules.items()}  # type: ignore[arg-type]
    exports |= {"play": ruleset.play, "draw": ruleset.scenery.draw}
    exports |= {"critics_chance": critics_chance.quiet, "deciders_chance": deciders_chance.quiet}
    if travel := ruleset.travel:
        exports |= {"destination": travel.destination, "admit": travel.admit, "places": travel.places}
    return exports | ({"most": ruleset.amounts.most} if ruleset.amounts else {})


def described(ruleset: Ruleset) -> dict[str, Any]:
    assert ruleset.scenery
    return {
        "constants": {name: getattr(module, name) for module, names in _CONSTANTS.items() for name in names},
        "records": {name: _layout(kind) for name, kind in ({"fight": ruleset.record} | _RECORDS).items()},
        "verbs": [{"id": verb.id, "text": verb.text, "targeted": verb.targeted} for verb in ruleset.verbs],
        "events": [{"kind": event.name.lower(), "text": event.text} for event in ruleset.events],
        "terms": [term.text for term in ruleset.terms],
        "reasons": [reason.text for reason in ruleset.reasons],
        "cell": ruleset.scenery.cell,
        **_unlisted_moves(ruleset),
    }


def _unlisted_moves(ruleset: Ruleset) -> dict[str, Any]:
    tables: dict[str, Any] = {"travel": None, "amounts": []}
    if travel := ruleset.travel:
        moves = [verb for verb in ruleset.verbs if action_mask.among(travel.verbs, verb)]
        tables["travel"] = {"verbs": moves, "extent": travel.extent}
    if amounts := ruleset.amounts:
        tables["amounts"] = [{"verb": verb, "stem": amounts.stems.get(verb)} for verb in amounts.names]
    return tables


def item_kinds(ruleset: Ruleset, texts: Iterable[str]) -> list[str]:
    """The kinds of numbered thing that some text names."""
    parts = (part for text in (*texts, *(event.text for event in ruleset.events)) for part in parts_of(text))
    return sorted({name for part in parts for _, name, style, _ in part if style and style.endswith("item")})


def _layout(kind: type[Record]) -> dict[str, Any]:
    return {"size": dtype_of(kind).itemsize, "fields": {each.name: _field(kind, each) for each in fields_of(kind)}}


def _field(kind: type[Record], field: Field) -> dict[str, Any]:
    hint, length = field.shape or (field.hint, None)
    entry: dict[str, Any] = {"offset": offset_of(kind, field.name)} | ({"length": length} if length else {})
    entry |= {"record": _layout(hint)} if is_a(hint, Record) else {"type": dtype_of(hint).name}
    if is_a(hint, Enum):
        entry["flags" if is_a(hint, IntFlag) else "words"] = {
            name.lower(): each for name, each in hint.__members__.items()
        }
    elif hint in (FighterIndex, FighterSet):
        entry["names"] = "fighter" if hint == FighterIndex else "fighters"
    if saved := field.saved:
        entry["saved"] = {"least": saved.least, "most": saved.most, "default": field.default, "always": saved.always}
    return entry
