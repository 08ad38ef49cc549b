"""Cuts pasted text into stats and prose. A stat may wrap anywhere, so line ends count mostly as spaces.

Every repetition in a pattern is bounded and is tried once at a place, so the time is linear in the text.
"""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sparring.envs.core.errors import InvalidFile
from sparring.envs.encounters.io.punctuation import BULLETS
from sparring.envs.exalted.importers.health_tracks import TRACK
from sparring.envs.exalted.importers.stat_tables import without_tables
from sparring.envs.exalted.importers.traits import BANDS, DRILLS
from sparring.envs.importing.markup import without_markup
from sparring.envs.importing.text import one_line, plain

MAX_PIECES = 20_000
MAX_REMARK_WORDS = 60


def pattern(text: str) -> re.Pattern[str]:
    """In the text, `~` is optional space and `_` is needed space. Either may hold the end of a line."""
    return re.compile(text.replace("~", r"\s{0,4}").replace("_", r"\s{1,4}"), re.IGNORECASE)


DAMAGE_WORD = r"(?:damage|dmg|dam)\b\.?"
PAIRS = ("soak/hardness", "evasion/parry", "parry/evasion", "personal/peripheral", "rush/disengage")
LABELS = {
    "essence": "essence",
    "willpower": "(?:willpower|wp)",
    "join_battle": r"(?:join[\s\x5f-]{0,4}battle|jb)",
    "movement": r"(?:combat[\s\x5f]{1,4})?move(?:ment)?",
    "rush": "rush",
    "disengage": "disengage",
    "senses": "senses",
    "stealth": "stealth",
    "strength": "strength",
    "stamina": "stamina",
    "grapple_control": "(?:grapple|clinch)_control",
    "evasion": "evasion",
    "parry": "parry",
    "soak": "(?:total_)?soak",
    "natural soak": "natural_soak",
    "armor_soak": "armou?r(?:ed)?_soak",
    "hardness": "hardness",
    "initiative": "initiative",
    "personal": "personal(?:_(?:motes|pool|essence))?",
    "peripheral": "peripheral(?:_(?:motes|pool|essence))?",
    "motes": "(?:motes|(?:mote|essence)_pool)",
    "size": "size",
    "might": "might",
    "magnitude": "magnitude",
    "appearance": "appearance",
    "resolve": "resolve",
    "guile": "guile",
}
HEALTH_LABEL = r"(?:health(?:[\s\x5f]{1,4}(?:levels?|track|boxes))?|hls?)\b"

_IS = r"~(?:::?|=|- )?~"
_NUMBER = r"['\"]?([+-]?[0-9]{1,4})(?:\.0)?(?![0-9]|[.,][0-9]{1,4}+(?!~\(?d))['\"]?"
_DICE = r"(?:~(?:dice|die|d10s?|d)\b)"
_BAND = f"(?:{'|'.join(BANDS)})"
_ASIDE = r"(?:~\([^()0-9]{1,40}\))?"
_ATTACK_LABEL = r"(?:(?:withering|melee|ranged)_)?attacks?(?:_#?[0-9](?=~\())?"
_ATTACK_NAME = r"\(([^()]{1,100}+(?:\([^()]{1,40}\))?)\)"
_POOL_LABEL = r"(?:(?:withering|accuracy|acc|pool)\b\.?~:?~)?"
_ATTACK = rf"{_ATTACK_LABEL}{_IS}(?:{_ATTACK_NAME}{_IS}|([^\W\d][^():;,\n0-9]{{0,60}}?)(?:[:,]| -)?~)?{_POOL_LABEL}"
_DEALS_DAMAGE = rf"(?={_DICE}?(?:_at_{_BAND}_range)?~[(,;-]~{DAMAGE_WORD}~:?~[0-9]{{1,3}}+(?!~i))"
_UNLABELLED_ATTACK = (
    rf"([^\W\d][^():;,.\n0-9]{{0,40}}?)(?::| -|,(?= acc| pool)| (?=[0-9]))~{_POOL_LABEL}{_NUMBER}{_DEALS_DAMAGE}"
)
_PAIR = rf"{_IS}{_NUMBER}(?:~(?:\([^()]{{1,100}}\)~)?/~{_NUMBER})?{_DICE}?"
_RATED = (
    "str(?:ength)?|dex(?:terity)?|sta(?:mina)?|charisma|manipulation|appearance|per(?:ception)?|intelligence|wits"
    "|archery|athletics|awareness|brawl|bureaucracy|craft|dodge|integrity|investigation|larceny|linguistics|lore"
    "|martial_arts|medicine|melee|occult|performance|presence|resistance|ride|sail|socialize|stealth|survival|thrown|war"
)
_NO_POOL = rf"\b(?!{_DICE}|[./][0-9])"
RATING = pattern(rf"\b({_RATED}){_ASIDE}{_IS}(10|[0-9]){_NO_POOL}")
_LISTED = rf"(?>(?:{_RATED}){_ASIDE}{_IS}(?:10|[0-9]){_NO_POOL}(?:~\([^()]{{1,80}}\))?)"
_AND_RATING = rf"(?:[\s,;/]{{1,6}}{_LISTED})"
_STATS = {
    "decisive": pattern(rf"decisive_attack{_IS}(?:{_ATTACK_NAME}{_IS})?{_NUMBER}{_DICE}?"),
    "attack": pattern(rf"(?:{_ATTACK}{_NUMBER}|(?=grapple|clinch)(\w+){_IS}{_NUMBER}){_DICE}?"),
    "ratings": pattern(
        rf"(?:(attributes|abilities|skills|physical|social|mental){_IS}|(?={_LISTED}{_AND_RATING}))"
        rf"({_LISTED}{_AND_RATING}{{0,40}})"
    ),
    **{pair: pattern(pair.replace("/", "~/~") + f"(?:_motes)?{_PAIR}") for pair in PAIRS},
    "health": pattern(rf"{HEALTH_LABEL}~:{{0,2}}~({TRACK})"),
    "drill": pattern(rf"drill{_IS}({'|'.join(DRILLS)})\b|({'|'.join(DRILLS)})_drill\b"),
    "caste": pattern(r"caste~::?~([a-z]{1,20})"),
    **{key: pattern(rf"{label}{_ASIDE}{_IS}{_NUMBER}{_DICE}?") for key, label in LABELS.items()},
}
_ANY_STAT = re.compile("|".join(f"(?:{stat.pattern})" for stat in _STATS.values()), re.IGNORECASE)
_OTHER_ATTACK = pattern(rf"(?:(?:attacks|weapons?)~:~)?{_UNLABELLED_ATTACK}{_DICE}?")
_GROUP_LABELS = (
    "actions|motes|combat|defen[cs]es?|offen[cs]e|statics?|derived|stats|pools|traits|vitals|resources|abilities"
)
_ACTIONS = pattern(rf"(?:(?:{_GROUP_LABELS}|dice)_)?(?:{_GROUP_LABELS}|values)~:~")
_POOL = r"([^\W\d][^:;()0-9\n]{0,60}?%s)" + rf"~:?~{_NUMBER}{_DICE}"
_OTHER_POOL, _WRAPPED_POOL = pattern(_POOL % ""), pattern(_POOL % r"(?:\n\n?[^:;()0-9\n]{1,40}?)?")
_BRACKET = pattern(r"~(?:\((?:[^()]|\([^()]{0,100}\)){0,400}+\)|\[[^\[\]]{0,400}+\])")
_SURE_STAT = (
    rf"{_ATTACK_LABEL}~\([^()]{{1,100}}+\){_IS}[0-9]|essence~:~[0-9]{{1,2}}~[;,]~willpower"
    rf"|(?:combat_movement|join_battle|soak/hardness){_IS}[0-9]|health_levels~:|evasion{_IS}[0-9]{{1,2}}[,;]~parry"
)
"""How a stat begins, in words that prose does not use. It is found even in the middle of a line."""
_OPENING = pattern(rf"(?<=[ .;])(?:{_SURE_STAT})")
_TAG_TEXT = rf"(?:(?!{_SURE_STAT})[^\n]){{0,200}}+"
_MORE_OF_ATTACK = pattern(
    rf"[\s,;.-]{{0,5}}(?:tags?~:~{_TAG_TEXT}(?:(?<=,)\n\n?{_TAG_TEXT}){{0,2}}|at_{_BAND}\b|{_BAND}_range\b|range\b"
    rf"|(?:{DAMAGE_WORD}|minimum|overwhelming|decisive){_IS}[0-9]{{1,4}}"
    rf"|[0-9]{{1,4}}{_DICE}?_(?:at_{_BAND}|to_control|decisive)\b)"
)
_WORD = re.compile(r";? ?[^\s;(]{1,80}+")
_SEPARATOR = re.compile(r"[ ,;./-]{0,20}+")
_LINE_MARK = re.compile(rf"^(?:[#{BULLETS}]{{1,6}}+ ?|[-+] (?:\[[ x]\] (?=[^\W\d]{{4}}))?|[0-9]{{1,2}}\. )+")
_HYPHENATED = re.compile(r"(?<=[a-z])-\n([a-z]\S{0,40}+) ?")
_DOTS = re.compile(
    r"(?<=[^\W\d])(?<![Ii]nc)(?<![Ii]ncap):? ?(\u25cf{1,10}+|\u2022{2,10}+|\u2022(?![ ]?\w))[\u25cb\u25e6]{0,10}+"
)
_DIVIDER = re.compile(r" ?[|\u00b7\u2022\u2219\u25e6] ?| [\u25aa\u25c6\u25cf] (?=[^\W\d])")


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
    heading: int = 0
    """Its level, if it is one of Markdown's headings."""
    listed: bool = False
    """It stands under a heading such as Charms or Merits."""


class Remark:
    """The words after a stat, less those that have been understood."""

    def __init__(self, stat: Stat) -> None:
        self.text = stat.remark

    def take(self, wanted: re.Pattern[str]) -> list[str]:
        """The groups that matched, or nothing."""
        found = wanted.search(self.text)
        if not found:
            return []
        self.text = self.text[: found.start()] + self.text[found.end() :]
        return [group for group in found.groups() if group is not None]

    def take_as(self, name: str, wanted: re.Pattern[str]) -> dict[str, int]:
        """A field with the number that matched, or nothing."""
        return {name: int(found[0])} if (found := self.take(wanted)) else {}


def lines_of(text: str) -> list[str]:
    if text.count("\n") >= MAX_PIECES:
        raise InvalidFile(f"is longer than the limit of {MAX_PIECES:,} lines of stat blocks.")
    return list(without_tables(list(map(one_line, without_markup(text).split("\n")))))


def cleaned(line: str) -> str:
    """Without the mark of a heading or a list."""
    return _LINE_MARK.sub("", line).strip()


def _scanned(line: str) -> str:
    """With numbers for dots, and a semicolon for each mark that divides a line."""
    return _DIVIDER.sub("; ", _DOTS.sub(lambda dots: f" {len(dots[1])}", plain(cleaned(line)))).strip("; ")


def pieces(lines: Sequence[str]) -> list[Stat | Prose]:
    # A word broken at a line's end is put together, and keeps the lines' numbers as they were.
    text = _HYPHENATED.sub("\\1\n", "\n".join(map(_scanned, lines)))
    found: list[Stat | Prose] = []
    for piece in _Scanner(text + "\n").pieces():
        if isinstance(piece, Prose) and piece.whole_line:
            piece.heading = len(lines[piece.line - 1]) - len(lines[piece.line - 1].lstrip("#"))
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
                yield Prose(line + 1, self.text[start:end].rstrip(), whole_line)
            if self.text[self.at - 1] != "\n":
                self.take(_SEPARATOR)

    def stat(self, line: int, among_stats: bool, whole_line: bool) -> Stat | None:
        start = self.at
        if not _ANY_STAT.match(self.text, start) and self.take(_ACTIONS):
            among_stats, whole_line = True, False
        begin = self.at
        if _ANY_STAT.match(self.text, begin):
            key, found = next((key, found) for key, stat in _STATS.items() if (found := self.take(stat)))
        elif attack := self.take(_OTHER_ATTACK):
            key, found = "attack", attack
        elif among_stats and (pool := self.take(_OTHER_POOL if whole_line else _WRAPPED_POOL)):
            key, found = "pool", pool
        else:
            self.at = start
            return None
        self.skip_remark(key == "attack")
        values = tuple(filter(None, found.groups())) if key in ("attack", "decisive") else found.groups()
        return Stat(line, key, values, one_line(self.text[found.end() : self.at]), one_line(self.text[begin : self.at]))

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
            if attack and gap[0].strip() and _OTHER_ATTACK.match(self.text, gap.end()):
                return
            parted = bool(gap[0].strip()) or self.text[self.at - 1] in ",."
            if self.text[gap.end()] == "\n" or (after and (parted or not loose or ":" in after[0])):
                return
            if not attack and (";" in gap[0] or (parted and _WRAPPED_POOL.match(self.text, gap.end()))):
                return
            if not self.take(_WORD):
                return
            loose = True
