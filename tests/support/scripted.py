"""Helpers for tests that script their dice."""


def small_encounter(ruleset, fighter, a=None, b=None, c=None, d=None, **fields):
    """`a` against `b`, joined by `c` and `d` if they are given. `fighter(id, **fields)` fills in the rest of each."""
    given = {"a": a or {}, "b": b or {}, "c": c, "d": d}
    sides = [[fighter(name, **given[name]) for name in side if given[name] is not None] for side in ("ac", "bd")]
    return {"format": 1, "ruleset": ruleset, "sides": [{"fighters": side} for side in sides], **fields}


def play(battle, move, *rolls):
    """Play a move with these rolls, all of which must be used. Returns its events."""
    battle.queue_rolls(*rolls)
    events = battle.play(move)
    assert battle.queued_rolls == (), "some scripted rolls were not used"
    return events


def legal(battle):
    return {move.id for move in battle.moves()}


def values(events, kind, name):
    """One value from each event of a kind, in order."""
    return [event.values[name] for event in events if event.kind == kind]


def kinds(events):
    return [event.kind for event in events]
