"""Words and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable

MAX_ID = 60
"""Leaves room for the numbers that tell copies apart."""
MAX_LISTED = 200

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", "-")
    | dict.fromkeys("\u2018\u2019\u201a\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u00d7\u2715", "x")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | {"\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl"}
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Full-width ASCII.
)
_NUMBER = re.compile(
    r"['\"]?([+-]?) ?([0-9]{1,9}(?:\.[0-9]{1,9})?(?:e[+-]?[0-9]{1,2})?)(?:,0{1,2})?(?: ?(?:dice|die|d10|d))?['\"]?",
    re.IGNORECASE,
)
_TRUTHS = dict.fromkeys(("true", "yes", "y", "x", "1", "on", "\u2713", "\u2714"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "n", "0", "off", "none"), False)


def tidy(text: str) -> str:
    """One line, with single spaces and nothing that could steer a terminal."""
    if not text.isprintable():
        # The joiners are part of how Persian and the Indic scripts are spelt.
        text = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " * c.isspace() for c in text)
    return " ".join(text.split())


def plain(text: str) -> str:
    """One line, with a keyboard's dashes, quotes and letters."""
    return tidy(text.translate(_PLAIN))


def squeezed(label: object) -> str:
    """What `Join Battle`, `join_battle` and `joinBattle` have in common."""
    return "".join(filter(str.isalnum, str(label)[:200].translate(_PLAIN))).casefold()


def whole_number(value: object) -> int | None:
    found = _NUMBER.fullmatch(plain(str(value)[:80])) if isinstance(value, int | float | str) else None
    number = float(found[1] + found[2]) if found else 0.5
    return int(number) if number.is_integer() and abs(number) < 1e9 else None


def truth(value: object) -> bool | None:
    return _TRUTHS.get(plain(str(value)[:80]).strip("'\"").lower())


def excerpt(text: str, length: int = 70) -> str:
    text = tidy(text[: 4 * length])
    return text if len(text) <= length else f"{text[: length - 3].rstrip()}..."


def listed(things: Iterable[str]) -> str:
    names = [excerpt(name) for name in dict.fromkeys(things)]
    more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    return ", ".join(names[:MAX_LISTED]) + more


def id_of(name: str) -> str:
    """A name's letters and digits in lower case, in any script. Only Latin letters lose their accents."""
    kept = [""]
    for character in unicodedata.normalize("NFKD", plain(name)).casefold().replace("'", ""):
        if not unicodedata.category(character).startswith("M"):
            kept.append(character if character.isalnum() else " ")
        elif not kept[-1].isascii():
            kept.append(character)
    return unicodedata.normalize("NFC", "_".join("".join(kept).split()))[:MAX_ID].rstrip("_") or "fighter"
