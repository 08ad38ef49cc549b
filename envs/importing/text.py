"""Words and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from sparring.envs.encounters.io.punctuation import JOINERS, PLAIN_TEXT

MAX_ID = 60
"""Leaves room for the numbers that tell copies apart."""
MAX_LISTED = 200

_NUMBER = re.compile(
    r"['\"]?([+-]?) ?([0-9]{1,9}(?:\.[0-9]{1,9})?(?:e[+-]?[0-9]{1,2})?)(?:,0{1,2})?(?: ?(?:dice|die|d10|d))?['\"]?",
    re.IGNORECASE,
)
_TRUTHS = dict.fromkeys(("true", "yes", "y", "x", "1", "on", "\u2713", "\u2714"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "n", "0", "off", "none"), False)


def one_line(text: str) -> str:
    """One line, with single spaces and no control characters."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() or c in JOINERS else " " * c.isspace() for c in text)
    return " ".join(text.split())


def plain(text: str) -> str:
    """One line, with a keyboard's dashes, quotes and letters."""
    return one_line(text.translate(PLAIN_TEXT))


def key_of(label: object) -> str:
    """Letters and digits in lower case: `Join Battle`, `join_battle` and `joinBattle` are all `joinbattle`."""
    return "".join(filter(str.isalnum, str(label)[:200].translate(PLAIN_TEXT))).casefold()


def whole_number(value: object) -> int | None:
    found = _NUMBER.fullmatch(plain(str(value)[:80])) if isinstance(value, int | float | str) else None
    number = float(found[1] + found[2]) if found else 0.5
    return int(number) if number.is_integer() and abs(number) < 1e9 else None


def truth(value: object) -> bool | None:
    return _TRUTHS.get(plain(str(value)[:80]).strip("'\"").lower())


def excerpt(text: str, length: int = 70) -> str:
    text = one_line(text[: 4 * length])
    return text if len(text) <= length else f"{text[: length - 3].rstrip()}..."


def listed(things: Iterable[str], most: int = MAX_LISTED) -> str:
    names = [excerpt(name) for name in dict.fromkeys(things)]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def id_of(name: str) -> str:
    """A name's letters and digits in lower case, in any script. Only Latin letters lose their accents."""
    kept = [""]
    for character in unicodedata.normalize("NFKD", plain(name)).casefold().replace("'", ""):
        if not unicodedata.category(character).startswith("M"):
            kept.append(character if character.isalnum() else " ")
        elif not kept[-1].isascii():
            kept.append(character)
    return unicodedata.normalize("NFC", "_".join("".join(kept).split()))[:MAX_ID].rstrip("_") or "fighter"
