"""Stat blocks in the layout of the books' quick characters: where each begins, and what it says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from sparring.envs.core.errors import FieldError
from sparring.envs.encounters.io.files import errors_in
from sparring.envs.exalted.importers.stat_lines import Prose, Stat, cleaned, pieces
from sparring.envs.exalted.importers.stat_prose import notes_on, paragraphs, read_prose
from sparring.envs.exalted.importers.stat_values import read_stats
from sparring.envs.importing.draft import Draft, ParsedFile, check_count
from sparring.envs.importing.text import plain

_HEADING = re.compile(
    r"[-=_~ ]*+(combat|(special )?attacks|actions|weapons|defenses?|traits|merits|intimacies|evocations|sorcery"
    r"|(\w+ )?(charms|abilities)|excellency)?[-=_~: ]*",
    re.IGNORECASE,
)
_LABELLED_NAME = re.compile(r"^name ?: ?", re.IGNORECASE)


@dataclass
class _Block:
    name: str = ""
    stats: list[Stat] = field(default_factory=list)
    prose: list[Prose] = field(default_factory=list)


def read_stat_blocks(text: str) -> ParsedFile | None:
    """None if the text holds no stat block."""
    found = pieces(text)
    if len({piece.key for piece in found if isinstance(piece, Stat)}) < 2:
        return None
    blocks, above = _blocks(found, text.split("\n"))
    return ParsedFile("exalted", [_draft(block) for block in blocks], list(notes_on(paragraphs(above))))


def _blocks(found: Sequence[Stat | Prose], lines: Sequence[str]) -> tuple[list[_Block], list[Prose]]:
    """The blocks, and the text above the first."""
    blocks, gap = [_Block()], list[Prose]()
    kept = (piece for piece in found if not _is_heading(piece))
    for is_gap, group in groupby(kept, lambda piece: isinstance(piece, Prose) and piece.whole_line):
        stretch = list(group)
        stats = [piece for piece in stretch if isinstance(piece, Stat)]
        prose = [piece for piece in stretch if isinstance(piece, Prose)]
        if is_gap:
            gap += prose
        elif gap and len(blocks) > 1 and _is_prose(stats, blocks[-1]):
            gap += [Prose(piece.line, piece.text, whole_line=False) for piece in stretch]
        else:
            if len(blocks) == 1 or (gap and _starts_new_block(stats, blocks[-1])):
                at = _name_among(gap)
                blocks[-1].prose += gap[:at]
                blocks.append(_Block("" if at is None else _name(gap[at], lines)))
                gap = [] if at is None else gap[at + 1 :]
                check_count(len(blocks) - 1)
            blocks[-1].stats += stats
            blocks[-1].prose += gap + prose
            gap = []
    blocks[-1].prose += gap
    return blocks[1:], blocks[0].prose


def _is_heading(piece: Stat | Prose) -> bool:
    return isinstance(piece, Prose) and len(piece.text) < 200 and bool(_HEADING.fullmatch(piece.text))


def _single_keys(stats: Sequence[Stat]) -> list[str]:
    return [stat.key for stat in stats if stat.key not in ("attack", "pool")]


def _is_prose(stats: Sequence[Stat], block: _Block) -> bool:
    """A Charm's text may wrap so that a line starts like a stat, as in `Essence 3): ...` or `Parry 1 until...`."""
    if any(stat.key == "attack" or ":" in stat.text.removesuffix(stat.remark) for stat in stats):
        return False
    first = stats[0]
    return first.remark[:1] not in ("", "(") or (len(stats) == 1 and first.key in _single_keys(block.stats[:200]))


def _starts_new_block(stats: Sequence[Stat], block: _Block) -> bool:
    had, has = _single_keys(block.stats[:200]), _single_keys(stats)
    repeated = set(had) & set(has)
    has_combat_stats = any(stat.key in ("attack", "soak/hardness") for stat in block.stats[:200])
    return len(repeated) > 1 or (bool(had) and had[0] in repeated) or (has[:1] == ["essence"] and has_combat_stats)


def _name_among(gap: Sequence[Prose]) -> int | None:
    """The last line that looks most like a title. Prose may stand both above and below it."""

    def title_score(index: int) -> tuple[bool, ...]:
        text = gap[index].text
        capitals = not any(word[0].islower() for word in text.split() if len(word) > 4) and not text[0].islower()
        return bool(_LABELLED_NAME.match(text)), text[-1] not in ".,;" and ":" not in text[:-1], capitals

    short = [index for index, prose in enumerate(gap) if prose.whole_line and len(prose.text) <= 100]
    return max(reversed(short), key=title_score, default=None)


def _name(prose: Prose, lines: Sequence[str]) -> str:
    """A name keeps its typographic dashes and quotes if it has a line to itself."""
    typed = cleaned(lines[prose.line - 1])
    name = typed if plain(typed) == prose.text else prose.text
    return _LABELLED_NAME.sub("", name, count=1).rstrip(" :;,-")


def _draft(block: _Block) -> Draft:
    draft = Draft.named(block.name)
    with errors_in(draft.label, FieldError):
        read_stats(draft, block.stats)
    read_prose(draft, block.prose, block.stats)
    return draft
