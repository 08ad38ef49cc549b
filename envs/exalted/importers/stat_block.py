"""Stat blocks in the layout of the books' quick characters: where each begins, and what it is called."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from sparring.envs.core.errors import FieldError
from sparring.envs.encounters.io.files import errors_in
from sparring.envs.exalted.importers.stat_lines import Prose, Stat, cleaned, lines_of, pieces
from sparring.envs.exalted.importers.stat_prose import notes_on, paragraphs, read_prose
from sparring.envs.exalted.importers.stat_values import REPEATABLE, read_stats
from sparring.envs.importing.draft import Draft, ParsedFile, check_count
from sparring.envs.importing.markup import split_front_matter
from sparring.envs.importing.text import plain

MAX_TITLE = 100
MAX_STRETCHES = 200

_POWERS = r"special attacks|merits|evocations|sorcery|spells|powers|(\w+ )?charms|special abilities"
_SECTION = re.compile(
    rf"[-=_~ ]*+((?P<powers>{_POWERS})|combat|attacks|actions|weapons|defen[cs]es?|traits|intimacies|(\w+ )?abilities"
    r"|attributes|excellency|(\w+ )?stat(s|istics| ?block)|quick character|description|background|appearance|notes"
    r"|overview|history|personality|equipment|tactics|info(box)?|stat\W+value|trait\W+value)?[-=_~: ]*",
    re.IGNORECASE,
)
_LABELLED_NAME = re.compile(r"^(?:name|title) ?::? ?", re.IGNORECASE)
_EPITHET = re.compile(r"[(\[\"']|an? |https?:|.*\b(?:caste|aspect|dragon-blooded|quick character)\b", re.IGNORECASE)


@dataclass
class _Stretch:
    """Lines of stats, and the lines of prose above them."""

    above: list[Prose]
    stats: list[Stat]
    prose: list[Prose]

    @property
    def keys(self) -> list[str]:
        """Those that a fighter has only one of."""
        return [key for stat in self.stats[:200] for key in stat.key.split("/") if key not in REPEATABLE]


@dataclass
class _Block:
    name: str = ""
    stats: list[Stat] = field(default_factory=list)
    prose: list[Prose] = field(default_factory=list)


def read_stat_blocks(text: str) -> ParsedFile | None:
    """None if the text holds no stat block."""
    front, lines = (lines_of(part) for part in split_front_matter(text))
    properties, found = pieces(front), pieces(lines)
    if len({piece.key for piece in (*properties, *found) if isinstance(piece, Stat)}) < 2:
        return None
    above, *blocks = _blocks(found, lines)
    if len(blocks) <= 1:
        blocks = [_with_properties(blocks[0] if blocks else _Block(), properties)]
    return ParsedFile("exalted", [_draft(block) for block in blocks], list(notes_on(paragraphs(above.prose))))


def _with_properties(block: _Block, properties: Sequence[Stat | Prose]) -> _Block:
    """A note's front matter may hold its name, and stats that its text does not."""
    has = _Stretch([], block.stats, []).keys
    block.stats += [piece for piece in properties if isinstance(piece, Stat) and piece.key not in has]
    names = (_LABELLED_NAME.sub("", piece.text) for piece in properties if _LABELLED_NAME.match(piece.text))
    block.name = block.name or next(names, "").strip("'\"")
    return block


def _blocks(found: Sequence[Stat | Prose], lines: Sequence[str]) -> list[_Block]:
    """The text above the first block, and then the blocks."""
    blocks = [_Block()]
    for fighter in _by_fighter(list(_stretches(found))):
        if fighter[0].stats:
            above = fighter[0].above
            at = _name_among(above)
            blocks[-1].prose += above[:at]
            blocks.append(_Block("" if at is None else _name(above[at], lines)))
            fighter[0].above = [] if at is None else above[at + 1 :]
            check_count(len(blocks) - 1)
        blocks[-1].stats += [stat for stretch in fighter for stat in stretch.stats]
        blocks[-1].prose += [piece for stretch in fighter for piece in (*stretch.above, *stretch.prose)]
    return blocks


def _stretches(found: Sequence[Stat | Prose]) -> Iterator[_Stretch]:
    """The last has no stats."""
    above, seen = list[Prose](), set[str]()
    for is_prose, group in groupby(_without_sections(found), lambda each: isinstance(each, Prose) and each.whole_line):
        run = list(group)
        stats, prose = (
            [each for each in run if isinstance(each, Stat)],
            [each for each in run if isinstance(each, Prose)],
        )
        if is_prose:
            above += prose
        elif above and seen and _is_prose(stats, seen):
            above += [Prose(piece.line, piece.text, whole_line=False) for piece in run]
        else:
            yield (stretch := _Stretch(above, stats, prose))
            above, seen = [], seen.union(stretch.keys)
    yield _Stretch(above, [], [])


def _without_sections(found: Sequence[Stat | Prose]) -> list[Stat | Prose]:
    """A section's heading names no fighter, and a heading of its rank just above it is no likelier to."""
    kept: list[Stat | Prose] = []
    powers: Prose | None = None
    for piece in found:
        if isinstance(piece, Prose) and len(piece.text) < 200 and (section := _SECTION.fullmatch(piece.text)):
            powers = piece if section["powers"] else None
            for earlier in reversed(kept[-MAX_STRETCHES:]):
                if not isinstance(earlier, Prose) or 0 < earlier.heading < piece.heading:
                    break
                earlier.heading = 0 if piece.heading else earlier.heading
            continue
        if isinstance(piece, Stat) or (powers and 0 < piece.heading <= powers.heading):
            powers = None
        else:
            piece.listed = powers is not None
        kept.append(piece)
    return kept


def _is_prose(stats: Sequence[Stat], seen: set[str]) -> bool:
    """A Charm's text may wrap so that a line starts like a stat, as in `Essence 3): ...` or `Parry 1 until...`."""
    if not stats:
        return True
    if any(stat.key == "attack" or ":" in stat.text.removesuffix(stat.remark) for stat in stats):
        return False
    return stats[0].remark[:1] not in ("", "(", "/") or (len(stats) == 1 and stats[0].key in seen)


def _by_fighter(stretches: list[_Stretch]) -> Iterator[list[_Stretch]]:
    """A stat that comes again shows a new fighter, who begins at the best title since that stat."""
    fighter: list[_Stretch] = []
    last_at: dict[str, int] = {}
    for stretch in stretches:
        fighter.append(stretch)
        if stretch.above and _is_another_fighter(stretch, list(last_at), fighter[-MAX_STRETCHES:-1]):
            since = max((last_at[key] for key in stretch.keys if key in last_at), default=len(fighter) - 2) + 1
            start = max(reversed(range(since, len(fighter))), key=lambda at: _best_score(fighter[at].above)[:3])
            yield fighter[:start]
            fighter = fighter[start:]
            last_at = {key: at for at, earlier in enumerate(fighter) for key in earlier.keys}
        last_at |= dict.fromkeys(stretch.keys, len(fighter) - 1)
    yield fighter


def _is_another_fighter(stretch: _Stretch, had: list[str], earlier: Sequence[_Stretch]) -> bool:
    """One repeated stat alone may be a slip, which is reported."""
    repeated = set(stretch.keys).intersection(had)
    if len(repeated) > 1 or not repeated.isdisjoint(["essence", *had[:1]]):
        return True
    return stretch.keys[:1] == ["essence"] and _has_attack(stretch) and any(map(_has_attack, earlier))


def _has_attack(stretch: _Stretch) -> bool:
    return any(stat.key == "attack" for stat in stretch.stats[:200])


def _score(prose: Prose) -> tuple[bool, ...]:
    """How much a line looks like a title."""
    text = prose.text
    if not prose.whole_line or len(text) > MAX_TITLE or not any(map(str.isalnum, text)):
        return ()
    bare = text[-1] not in ".,;" and ":" not in text[:-1]
    capitals = not any(word[0].islower() for word in text.split() if len(word) > 4) and not text[0].islower()
    return bool(_LABELLED_NAME.match(text)), prose.heading > 0, bare, not _EPITHET.match(text), capitals


def _best_score(above: Sequence[Prose]) -> tuple[bool, ...]:
    return max(map(_score, above), default=())


def _name_among(above: Sequence[Prose]) -> int | None:
    """The last line that looks most like a title. Prose may stand both above and below it."""
    best = _best_score(above)
    return max(at for at, prose in enumerate(above) if _score(prose) == best) if any(best[:3]) else None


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
