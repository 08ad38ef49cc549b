"""Helpers for tests that script their dice."""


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
