"""Narrates frames of a fight, from a replay or as they happen."""

from collections.abc import Iterable, Iterator, Sequence

from sparring.envs.battle.narration import Event, indented
from sparring.envs.battle.replay import Frame, ToldEvent
from sparring.envs.core.fight import MAX_FIGHTERS


def told(events: Iterable[Event | ToldEvent]) -> list[str]:
    return [indented(Event(event.kind, None, None, {}, event.text)) for event in events]


def move_line(before: Frame, text: str) -> str:
    """A move, with the name of whoever owed the decision."""
    match before.scene:
        case {"decision": {"fighter": str(decider)}, "fighters": list(fighters)}:
            for fighter in fighters[:MAX_FIGHTERS]:
                if isinstance(fighter, dict) and fighter.get("id") == decider:
                    return f"  > {fighter.get('name')!s:.200}: {text}"
    return f"  > {text}"


def tell(frames: Sequence[Frame]) -> Iterator[list[str]]:
    """The lines of each frame."""
    for number, frame in enumerate(frames):
        heading = move_line(frames[number - 1], frame.move.text) if frame.move else "  > (the fight is edited)"
        yield [*([heading] if number else []), *told(frame.events)]
