"""An amount in a Foundry VTT Charm: a number, a trait, or two of those and an operator, as in `essence + 1`."""

import operator
import re
from collections.abc import Callable

from sparring.envs.importing.document import Node
from sparring.envs.importing.text import plain, whole_number

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/<": operator.floordiv,
    "/>": lambda left, right: -(-left // right),
    "|": max,
    "cap": min,
}
_TERM = r"(-?(?:[0-9]{1,2}|[a-z]{1,20}))"
_FORMULA = re.compile(rf"{_TERM}(?: ?([-+*|]|/[<>]|\bcap\b) ?{_TERM})?")


def evaluate(formula: object, actor: Node) -> int | None:
    """What it comes to for an actor's `system`. None if it is malformed, or needs what changes during a fight."""
    if (number := whole_number(formula)) is not None:
        return number
    text, sign = plain(str(formula)[:80]).lower(), 1
    if text.startswith("-(") and text.endswith(")"):
        text, sign = text[2:-1], -1
    found = _FORMULA.fullmatch(text)
    if not found or (left := _term(found[1], actor)) is None:
        return None
    if not found[2]:
        return sign * left
    right = _term(found[3], actor)
    if right is None or (right == 0 and "/" in found[2]):
        return None
    return sign * _OPERATORS[found[2]](left, right)


def _term(word: str, actor: Node) -> int | None:
    name = word.removeprefix("-")
    if name.isdecimal():
        return int(word)
    trait = actor["essence"] if name == "essence" else actor.first(f"attributes.{name}", f"abilities.{name}")
    rating = whole_number(trait["value"].value)
    rating = None if rating is None else rating + trait["upgrade"].number()
    return -rating if rating and name != word else rating
