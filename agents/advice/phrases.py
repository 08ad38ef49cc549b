"""How figures are put into words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

MOST_NAMED = 3
HEDGE = "about "
"""Before a figure that comes from a sample."""
_ROUNDING_ERROR = 1e-12


class Figure(NamedTuple):
    """A number as it is shown, the words that follow it, and its value."""

    shown: str
    label: str
    value: float

    def __str__(self) -> str:
        return f"{self.shown} {self.label}"

    def reads_as(self, other: "Figure") -> bool:
        return self.shown.removeprefix(HEDGE) == other.shown.removeprefix(HEDGE)


def percent(chance: float) -> str:
    """Only what is certain rounds to 0% or 100%."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - _ROUNDING_ERROR else f"{chance:.0%}"


def listed(figures: Sequence[Figure]) -> str:
    """The first figure, and those others that would not round to nothing."""
    return ", ".join(str(each) for place, each in enumerate(figures) if place == 0 or each.value >= 0.005)


def compared(before: Sequence[Figure], after: Sequence[Figure]) -> str:
    """The figures that change, as in "85% to hit (up from 62%)". Empty if none does."""
    old = {each.label: each for each in before}
    pairs = [(old[new.label], new) for new in after if new.label in old]
    return ", ".join(
        f"{new} ({'up' if new.value > was.value else 'down'} from {was.shown})"
        for was, new in pairs
        if not new.reads_as(was) and max(was.value, new.value) >= 0.005
    )


def shift(subject: str, before: Figure | int, after: Figure | int) -> str:
    """As in "Block falls from 64% to 41%". Empty if nothing changes."""
    was, now = (each if isinstance(each, Figure) else Figure(str(each), "", each) for each in (before, after))
    way = "rises" if now.value > was.value else "falls"
    return "" if now.reads_as(was) else f"{subject} {way} from {was.shown} to {now.shown}"


def span(amounts: NDArray[Any]) -> str:
    """The values that an amount can take: "6", "6 or 8" or "6 to 9"."""
    least, most = int(amounts.min()), int(amounts.max())
    between = ((least < amounts) & (amounts < most)).any()
    return str(least) if least == most else f"{least} {'to' if between else 'or'} {most}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def joined(words: Iterable[str], last: str = "and") -> str:
    *rest, final = [word for word in words if word] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def shortened(names: list[str]) -> list[str]:
    if len(names) <= MOST_NAMED:
        return names
    return [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} others"]


def roll_call(names: list[str]) -> str:
    return joined(shortened(names))


def reach_changes(names: Sequence[str], was: Sequence[int], now: Sequence[int]) -> Iterator[str]:
    """From the enemies who could be attacked before a move, and after it."""
    if gained := [names[each] for each in now if each not in was]:
        yield f"brings {roll_call(gained)} within reach"
    if lost := [names[each] for each in was if each not in now]:
        yield f"leaves {roll_call(lost)} out of reach"


def prefixed(prefix: str, text: str) -> str:
    """Empty if the text is."""
    return text and f"{prefix} {text}"
