"""The prose of a stat block. Legendary Size and a poison's numbers are read from it, and the rest is listed."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sparring.envs.core.errors import FieldError, quoted
from sparring.envs.exalted.importers.poisons import take_poison
from sparring.envs.exalted.importers.stat_attacks import attack_name
from sparring.envs.exalted.importers.stat_lines import DAMAGE_WORD, HEALTH_LABEL, LABELS, Prose, Stat, pattern
from sparring.envs.exalted.importers.traits import CORE
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.notes import Note
from sparring.envs.importing.text import excerpt

MAX_PROSE_NOTES = 100
MAX_ABILITY_NAME = 50

_EXAMPLES = {
    "join battle": "Join Battle: 6 dice",
    "health": "Health Levels: -0/-1x2/-2x2/-4/Incap",
    "evasion": "Evasion 3",
    "parry": "Parry 4",
    "soak": "Soak/Hardness: 7/0",
    "an attack": "Attack (Sword): 9 dice (Damage 12)",
}

_ENTRY = re.compile(r"[^\W\da-z][^\s:().,]{0,30}+(?: [^\s:().,]{1,30}+){0,6}(?::| ?\()|Legendary Size$")
"""How a Charm or a merit begins."""
_MORE_OF_POISON = pattern(
    r"(?:damage|duration|penalty)~:?~-?[0-9]|-[0-9]|[0-9]{1,2}~(?:i|initiative|rounds?)\b|\([lb]|crash\)"
)
_POISON_LABEL = pattern(r"(?:poison|venom|toxin)~[:(-]")
_LIST = pattern(r"(?:merits|charms|spells|powers)~:")
_COLOUR = pattern(
    r"(?:(?:\w+_)?(?:intimac(?:y|ies)|tie|principle)|notes?|description|languages?|possessions|equipment|source|tactics"
    r"|image|appearance|concept|background|personality|motivation|player|aspect|anima|type|tags|aliases|cost|mins"
    r"|keywords|duration|prerequisites?(?:_charms)?|armou?r)~[:(]"
)
_COST = pattern(r"\b[0-9]{1,2}~(?:m|motes?|wp)\b")
_LEGENDARY = pattern(r"(?:merits?~:(?:[^:.]{0,200}[,;])?~)?legendary_size~(?:[:,;.(-]|$)|size~:~legendary\b")
_UNREAD = {
    key: pattern(rf"^{label}\b~(?:[:=]~(?!none|n/a|-?$|no\b|-[ ,;])|[+(]~[0-9])|\b{label}~[:=]?~[+-]?[0-9]")
    for key, label in (LABELS | {"health": HEALTH_LABEL}).items()
    if key in CORE
}
_UNREAD_ATTACK = pattern(rf"^attacks?~[(:][^.]{{0,200}}?[0-9]|\b(?:accuracy|acc)~:?~\+?[0-9][^.]{{0,60}}?{DAMAGE_WORD}")


class Paragraph(NamedTuple):
    first: int
    last: int
    text: str
    listed: bool
    """It stands under a heading such as Charms or Merits."""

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
    return [
        Paragraph(group[0].line, group[-1].line, " ".join(piece.text for piece in group), group[0].listed)
        for group in groups
    ]


def _continues(last: Prose, piece: Prose) -> bool:
    if piece.line > last.line + 1 or piece.heading or last.heading:
        return False
    mid_sentence = piece.text[0].islower() or last.text.endswith(",") or len(last.text) > 30
    return bool(_MORE_OF_POISON.match(piece.text)) or (mid_sentence and not _ENTRY.match(piece.text))


def notes_on(left: Sequence[Paragraph]) -> Iterator[Note]:
    """A note for each paragraph, with its first words, so that nothing is passed over and nothing is copied out."""
    for paragraph in left[:MAX_PROSE_NOTES]:
        yield Note(f"{paragraph.place} not modelled: {excerpt(paragraph.text)}", topic="prose")
    if rest := left[MAX_PROSE_NOTES:]:
        yield Note(f"{len(rest)} more paragraphs not modelled, from line {rest[0].first} on.", topic="prose")


def read_prose(draft: Draft, prose: Sequence[Prose], stats: Sequence[Stat]) -> None:
    """Call it once the stats are read."""
    remarks = [Prose(stat.line, stat.remark, False) for stat in stats if stat.remark[:1] not in ("", "(")]
    _refuse_unread(draft, [*prose, *remarks])
    left = []
    for paragraph in paragraphs(prose):
        if taken := _take(draft, paragraph, stats):
            draft.note(f"{paragraph.place} read only for {taken}: {excerpt(paragraph.text)}", topic="prose")
        else:
            left.append(paragraph)
    draft.notes += notes_on(left)
    draft.leave_out_abilities("Charms and merits", filter(None, map(_ability, left)), "charms")


def _refuse_unread(draft: Draft, prose: Sequence[Prose]) -> None:
    """A core number that is written down, but not understood, must not give way to a default."""
    wanted = {key.replace("_", " "): unread for key, unread in _UNREAD.items() if key not in draft.fields}
    for piece in prose:
        if not piece.listed and not _COST.search(text := piece.text[:1000]):
            for name, unread in (wanted | {"an attack": _UNREAD_ATTACK}).items():
                if unread.search(text):
                    problem = f"{name} cannot be read in {quoted(text)}. Write it as in `{_EXAMPLES[name]}`."
                    raise FieldError(f"line {piece.line}", problem)


def _ability(paragraph: Paragraph) -> str | None:
    """The name that heads a paragraph; or after a heading such as `Merits:`, the names that follow."""
    if _COLOUR.match(text := paragraph.text):
        return None
    if _LIST.match(text):
        return text.partition(":")[2].strip()
    if heading := _ENTRY.match(text):
        return heading[0].rstrip(":( ")
    return text if paragraph.listed and len(text) <= MAX_ABILITY_NAME and not text.endswith(".") else None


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
