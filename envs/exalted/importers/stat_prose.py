"""The prose of a stat block. Legendary Size and a poison's numbers are read from it, and the rest is listed."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sparring.envs.exalted.importers.poisons import take_poison
from sparring.envs.exalted.importers.stat_lines import Prose, Stat, pattern
from sparring.envs.exalted.importers.stat_values import attack_name
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.text import excerpt

MAX_PROSE_NOTES = 100

_ENTRY = re.compile(r"[^\W\da-z][^\s:().,]{0,30}+(?: [^\s:().,]{1,30}+){0,6}(?::| ?\()|Legendary Size$")
"""How a Charm or a merit begins."""
_MORE_OF_POISON = pattern(
    r"(?:damage|duration|penalty)~:?~-?[0-9]|-[0-9]|[0-9]{1,2}~(?:i|initiative|rounds?)\b|\([lb]|crash\)"
)
_POISON_LABEL = pattern(r"(?:poison|venom|toxin)~[:(-]")
_LIST = pattern(r"(?:merits|charms|spells|powers)~:")
_COLOUR = pattern(r"(?:intimac(?:y|ies)|notes?|description|languages?|possessions|equipment|source|tactics)~:")
_COST = pattern(r"\b[0-9]{1,2}~(?:m|motes?|wp)\b")
_LEGENDARY = pattern(r"(?:merits?~:(?:[^:.]{0,200}[,;])?~)?legendary_size~(?:[:,;.(-]|$)|size~:~legendary\b")


class Paragraph(NamedTuple):
    first: int
    last: int
    text: str

    @property
    def place(self) -> str:
        return f"line {self.first}" if self.first == self.last else f"lines {self.first}-{self.last}"


def paragraphs(prose: Sequence[Prose]) -> list[Paragraph]:
    groups: list[list[Prose]] = []
    for piece in prose:
        if groups and _continues(groups[-1][-1], piece):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [Paragraph(group[0].line, group[-1].line, " ".join(piece.text for piece in group)) for group in groups]


def _continues(last: Prose, piece: Prose) -> bool:
    if piece.line > last.line + 1:
        return False
    mid_sentence = piece.text[0].islower() or last.text.endswith(",") or len(last.text) > 30
    return bool(_MORE_OF_POISON.match(piece.text)) or (mid_sentence and not _ENTRY.match(piece.text))


def notes_on(left: Sequence[Paragraph]) -> Iterator[str]:
    """A note for each paragraph, with its first words, so that every Charm is named and none is copied out."""
    for paragraph in left[:MAX_PROSE_NOTES]:
        yield f"{paragraph.place} not modelled: {excerpt(paragraph.text)}"
    if rest := left[MAX_PROSE_NOTES:]:
        yield f"{len(rest)} more paragraphs not modelled, from line {rest[0].first} on."


def read_prose(draft: Draft, prose: Sequence[Prose], stats: Sequence[Stat]) -> None:
    """Call it once the attacks are given."""
    left = []
    for paragraph in paragraphs(prose):
        if taken := _take(draft, paragraph, stats):
            draft.note(f"{paragraph.place} read only for {taken}: {excerpt(paragraph.text)}")
        else:
            left.append(paragraph)
    draft.notes += notes_on(left)
    draft.list_unmodelled(filter(None, map(_ability, left)))


def _ability(paragraph: Paragraph) -> str | None:
    """The name that heads a paragraph; or after a heading such as `Merits:`, the names that follow."""
    if not (heading := _ENTRY.match(paragraph.text)) or _COLOUR.match(paragraph.text):
        return None
    return paragraph.text if _LIST.match(paragraph.text) else heading[0].rstrip(":( ")


def _take(draft: Draft, paragraph: Paragraph, stats: Sequence[Stat]) -> str | None:
    """Apply what a paragraph gives, and name it."""
    if _COST.search(paragraph.text):  # It is a Charm, and not something that the fighter always has.
        return None
    if _LEGENDARY.match(paragraph.text):
        draft.fields["legendary_size"] = True
        return "Legendary Size"
    dose, _ = take_poison(paragraph.text)
    if dose and (attack := _bearer(draft.fields.get("attacks", []), paragraph, stats)) and "poison" not in attack:
        attack["poison"] = dose
        return f"the poison of {attack['name']}"
    return None


def _bearer(attacks: list[Fields], paragraph: Paragraph, stats: Sequence[Stat]) -> Fields | None:
    """The attack that a poison names. One that is headed `Poison:` may also follow its attack, or have only one."""
    stems = [re.escape(attack["name"].lower().removesuffix("s")) for attack in attacks]
    text = paragraph.text.lower()
    fitting = [attack for attack, stem in zip(attacks, stems, strict=True) if re.search(rf"\b{stem}s?\b", text)]
    if not fitting and _POISON_LABEL.match(text):
        above = bisect(stats, paragraph.first, key=lambda stat: stat.line) - 1
        name = attack_name(stats[above]) if above >= 0 and stats[above].key == "attack" else None
        fitting = [attack for attack in attacks if name in (None, attack["name"])]
    return fitting[0] if len(fitting) == 1 else None
