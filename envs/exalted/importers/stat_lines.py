"""Cuts pasted text into stats and prose. A stat may wrap anywhere, so line ends count mostly as spaces.

Every repetition in a pattern is bounded and is tried once at a place, so the time is linear in the text.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass

from sparring.envs.core.errors import InvalidFile
from sparring.envs.encounters.io.punctuation import BULLETS
from sparring.envs.exalted.importers.traits import BANDS, BOX, DRILLS
from sparring.envs.importing.text import one_line, plain

MAX_PIECES = 20_000
MAX_REMARK_WORDS = 60


def pattern(text: str) -> re.Pattern[str]:
    """In the text, `~` is optional space and `_` is needed space. Either may hold the end of a line."""
    return re.compile(text.replace("~", r"\s{0,4}").replace("_", r"\s{1,4}"), re.IGNORECASE)


_IS = r"~(?:[:=]|- )?~"
_NUMBER = r"['\"]?([+-]?[0-9]{1,4})(?:\.0)?(?![0-9]|[.,][0-9])['\"]?"
_DICE = r"(?:~(?:dice|die|d10s?|d)\b)"
_BAND = f"(?:{'|'.join(BANDS)})"
_ATTACK = rf"attack{_IS}(?:\(([^()]{{1,100}}+(?:\([^()]{{1,40}}\))?)\){_IS}|([^\W\d][^():;,\n0-9]{{0,60}}+)[:,]?~)?"
_PAIR = rf"{_IS}{_NUMBER}(?:~(?:\([^()]{{1,100}}\)~)?/~{_NUMBER})?"
PAIRS = ("soak/hardness", "evasion/parry", "parry/evasion")
_NUMBERED = {
    "essence": "essence",
    "willpower": "willpower",
    "join_battle": "join~battle",
    "movement": "(?:combat_)?movement",
    "dodge": "disengage",
    "senses": "senses",
    "stealth": "stealth",
    "strength": "strength",
    "stamina": "stamina",
    "grapple_control": "grapple_control",
    "evasion": "evasion",
    "parry": "parry",
    "soak": "soak",
    "hardness": "hardness",
    "initiative": "initiative",
    "personal motes": "personal(?:_motes)?",
    "peripheral motes": "peripheral(?:_motes)?",
    "motes": "motes",
    "size": "size",
    "might": "might",
    "magnitude": "magnitude",
    "appearance": "appearance",
    "resolve": "resolve",
    "guile": "guile",
}
_STATS = {
    "attack": pattern(rf"{_ATTACK}{_NUMBER}{_DICE}?"),
    **{pair: pattern(pair.replace("/", "~/~") + _PAIR) for pair in PAIRS},
    "health": pattern(rf"health(?:_levels?)?~:?~((?>{BOX})(?:(?:~[/,]~| )(?>{BOX})){{0,99}})"),
    "drill": pattern(rf"drill{_IS}({'|'.join(DRILLS)})\b|({'|'.join(DRILLS)})_drill\b"),
    "caste": pattern(r"caste~:~([a-z]{1,20})"),
    **{key: pattern(rf"{label}{_IS}{_NUMBER}{_DICE}?") for key, label in _NUMBERED.items()},
}
_ANY_STAT = re.compile("|".join(f"(?:{stat.pattern})" for stat in _STATS.values()), re.IGNORECASE)
_ACTIONS = pattern(r"(?:actions|motes|combat|defenses?)~:~")
_POOL = r"([^\W\d][^:;()0-9\n]{0,60}?%s)" + rf"~:?~{_NUMBER}{_DICE}"
_OTHER_POOL, _WRAPPED_POOL = pattern(_POOL % ""), pattern(_POOL % r"(?:\n\n?[^:;()0-9\n]{1,40}?)?")
_BRACKET = pattern(r"~(?:\((?:[^()]|\([^()]{0,100}\)){0,400}+\)|\[[^\[\]]{0,400}+\])")
_MORE_OF_ATTACK = pattern(
    rf"[\s,;.]{{0,5}}(?:tags~:~[^\n]{{0,200}}+(?:(?<=,)\n\n?[^\n]{{0,200}}+){{0,2}}|at_{_BAND}\b|{_BAND}_range\b|range\b"
    rf"|(?:damage|minimum|overwhelming|decisive){_IS}[0-9]{{1,4}}|[0-9]{{1,4}}{_DICE}?_(?:at_{_BAND}|to_control|decisive)\b)"
)
_OPENING = pattern(r" essence~:~[0-9]{1,2}~[;,]~willpower")
"""Finds a block that was pasted onto the line of its name."""
_WORD = re.compile(r";? ?[^\s;(]{1,80}+")
_SEPARATOR = re.compile(r"[ ,;.|]{0,20}+")
_LINE_MARK = re.compile(rf"^(?:[#>*{BULLETS}]{{1,6}}+ ?|- )+")
_HYPHENATED = re.compile(r"(?<=[a-z])-\n([a-z]\S{0,40}+) ?")


@dataclass
class Stat:
    line: int
    key: str
    """One of `_STATS`, or `pool` for any other action."""
    values: tuple[str | None, ...]
    remark: str
    """What follows it, such as an attack's damage."""
    text: str


@dataclass
class Prose:
    line: int
    text: str
    whole_line: bool


def cleaned(line: str) -> str:
    """A line without Markdown's marks."""
    return _LINE_MARK.sub("", one_line(line).replace("**", "").replace("__", "")).strip("*` ")


def pieces(text: str) -> list[Stat | Prose]:
    lines = text.split("\n")
    if len(lines) > MAX_PIECES:
        raise InvalidFile(f"is longer than the limit of {MAX_PIECES:,} lines of stat blocks.")
    # A word broken at a line's end is put together, and keeps the lines' numbers as they were.
    text = _HYPHENATED.sub("\\1\n", "\n".join(plain(cleaned(line)).replace("*", "") for line in lines))
    found: list[Stat | Prose] = []
    for piece in _Scanner(text + "\n").pieces():
        found.append(piece)
        if len(found) > MAX_PIECES:
            raise InvalidFile(f"holds more than the limit of {MAX_PIECES:,} stats and remarks.")
    return found


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.line_ends = [found.start() for found in re.finditer("\n", text)]

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        if found := wanted.match(self.text, self.at):
            self.at = found.end()
        return found

    def pieces(self) -> Iterator[Stat | Prose]:
        among_stats = False
        while self.at < len(self.text):
            start, line = self.at, bisect(self.line_ends, self.at - 1)
            whole_line = start == 0 or self.text[start - 1] == "\n"
            if self.text[start] == "\n":
                self.at += 1
            elif stat := self.stat(line + 1, among_stats, whole_line):
                among_stats = True
                yield stat
            else:
                end = self.line_ends[line]
                if not whole_line and (stop := self.text.find(";", start, min(end, start + 400))) > 0:
                    end = stop
                if opening := _OPENING.search(self.text, start + 1, min(end, start + 400)):
                    end = opening.start()
                self.at, among_stats = end, not whole_line
                yield Prose(line + 1, self.text[start:end], whole_line)
            if self.text[self.at - 1] != "\n":
                self.take(_SEPARATOR)

    def stat(self, line: int, among_stats: bool, whole_line: bool) -> Stat | None:
        start = self.at
        if not _ANY_STAT.match(self.text, start) and self.take(_ACTIONS):
            among_stats, whole_line = True, False
        begin = self.at
        if _ANY_STAT.match(self.text, begin):
            key, found = next((key, found) for key, stat in _STATS.items() if (found := self.take(stat)))
        elif among_stats and (pool := self.take(_OTHER_POOL if whole_line else _WRAPPED_POOL)):
            key, found = "pool", pool
        else:
            self.at = start
            return None
        self.skip_remark(key == "attack")
        return Stat(
            line, key, found.groups(), one_line(self.text[found.end() : self.at]), one_line(self.text[begin : self.at])
        )

    def skip_remark(self, attack: bool) -> None:
        """Skip brackets, an attack's details, and loose words up to the next stat or the line's end."""
        loose = False
        for _ in range(MAX_REMARK_WORDS):
            if self.take(_BRACKET) or (attack and self.take(_MORE_OF_ATTACK)):
                loose = False
                continue
            gap = _SEPARATOR.match(self.text, self.at)
            assert gap
            after = _ANY_STAT.match(self.text, gap.end()) or _ACTIONS.match(self.text, gap.end())
            parted = bool(gap[0].strip()) or self.text[self.at - 1] in ",."
            if self.text[gap.end()] == "\n" or (after and (parted or not loose or ":" in after[0])):
                return
            if not attack and (";" in gap[0] or (parted and _WRAPPED_POOL.match(self.text, gap.end()))):
                return
            if not self.take(_WORD):
                return
            loose = True
