"""What an import has to say: a line for each fighter on what changes the fight, and one that sums up the rest."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from sparring.envs.importing.text import listed, one_line

MAX_SHARING = 3
MAX_TOPICS = 12


@dataclass(frozen=True)
class Note:
    text: str
    about: Collection[str] = ()
    """The fields that would make it untrue, if an encounter gave one of them."""
    topic: str = ""
    """If it has little bearing on the fight, the words under which it is summed up."""
    heading: str = ""
    """Notes with one heading are told as one list."""


Noted = tuple[str, Sequence[Note]]
"""A fighter's name or a file's, and the notes on it."""


def in_brief(subjects: Sequence[Noted]) -> list[str]:
    """Fighters with the same notes share a line."""
    sharing: dict[str, list[str]] = {}
    for name, notes in subjects:
        if sentences := list(_sentences(note for note in notes if not note.topic)):
            later = (sentence[0].upper() + sentence[1:] for sentence in sentences[1:])
            sharing.setdefault(" ".join([sentences[0], *later]), []).append(name)
    lines = [f"{listed(names, MAX_SHARING)}: {text}" for text, names in sharing.items()]
    if topics := listed((note.topic for _, notes in subjects for note in notes if note.topic), MAX_TOPICS):
        lines.append(f"Smaller notes, which `sparring import --all-notes` lists: {topics}.")
    return list(map(one_line, lines))


def in_full(subjects: Sequence[Noted]) -> list[str]:
    return [
        one_line(f"{name}: {sentence}")
        for minor in (False, True)
        for name, notes in subjects
        for sentence in _sentences(note for note in notes if bool(note.topic) == minor)
    ]


def _sentences(notes: Iterable[Note]) -> Iterator[str]:
    lists: dict[str, list[str]] = {}
    for note in notes:
        lists.setdefault(note.heading or note.text, []).extend([note.text] if note.heading else [])
    return (f"{opening}: {listed(items)}." if items else opening for opening, items in lists.items())
