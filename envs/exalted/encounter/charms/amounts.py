"""X55: an amount that is written as a sum, such as `essence + 2` or `threshold up to strength`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from sparring.envs.core.errors import quoted, suggest
from sparring.envs.exalted.effects import Variable
from sparring.envs.exalted.encounter.values import Skill

MOST = 99
MAX_LENGTH = 80
SHEET_TRAITS = ("dexterity", "perception", "wits", *get_args(Skill), "athletics", "awareness", "dodge", "resistance")
TRAITS = ("essence", "willpower", "strength", "stamina", *SHEET_TRAITS)
VARIABLES = {variable.name.lower(): variable for variable in Variable if variable}

_TERM = re.compile(r"([+-]) ?(?:([0-9]{1,2})(?: ?[x*\N{MULTIPLICATION SIGN}] ?([a-z_ ]+))?|([a-z_ ]+)) ?")

Terms = tuple[tuple[int, str], ...]
"""Each is a factor and a word. A plain number's word is empty."""


class Amount(NamedTuple):
    """As a Clause holds it."""

    plus: int
    times: int = 0
    variable: Variable = Variable.NONE
    most: int = 0

    @property
    def variables(self) -> set[Variable]:
        return {self.variable, Variable(max(-self.most, 0))} - {Variable.NONE}

    def as_bound(self) -> int:
        """As a Clause's `most` or `least`."""
        if not self.variable:
            return max(self.plus, 0)
        if self != Amount(0, 1, self.variable):
            raise ValueError(f"can have `{self.variable.name.lower()}` as a limit only by itself.")
        return -self.variable


def _terms(text: str) -> Terms:
    signed = text if text.startswith(("+", "-")) else f"+{text}"
    found = list(_TERM.finditer(signed))
    if "".join(term[0] for term in found) != signed:
        raise ValueError(f"should be a whole number, or a sum such as `essence + 2`, not {quoted(text)}.")
    terms = [(int(f"{term[1]}{term[2] or 1}"), "_".join((term[3] or term[4] or "").split())) for term in found]
    for _, word in terms:
        if word and word not in TRAITS and word not in VARIABLES:
            raise ValueError(f"has no trait called {quoted(word)}. {suggest(word, [*TRAITS, *VARIABLES])}")
    if len({word for _, word in terms} & VARIABLES.keys()) > 1:
        raise ValueError(f"can add only one of {', '.join(VARIABLES)}. List the effect twice.")
    return tuple(terms)


@lru_cache(maxsize=1024)
def parsed(text: str) -> tuple[Terms, Terms]:
    """The sum, and its limit. Raises ValueError."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"may be at most {MAX_LENGTH} characters long.")
    total, limited, limit = " ".join(text.lower().split()).partition(" up to ")
    return _terms(total.rstrip(",")), _terms(limit) if limited else ()


def _sum(terms: Terms, traits: Mapping[str, int]) -> Amount:
    plus, times, variable = 0, 0, Variable.NONE
    for factor, word in terms:
        if word in VARIABLES:
            times, variable = times + factor, VARIABLES[word]
        elif word and word not in traits:
            raise ValueError(f"cannot use `{word}` here. Write a number" + ", or add a `sheet`." * bool(traits))
        else:
            plus += factor * traits.get(word, 1)
    return Amount(min(max(plus, -MOST), MOST), min(max(times, -MOST), MOST), variable)


def amount_for(written: Any, traits: Mapping[str, int]) -> Amount:
    """What a number or a sum comes to, for a fighter who has these traits."""
    if not isinstance(written, str):
        return Amount(written)
    terms, limit = parsed(written)
    amount = _sum(terms, traits)
    if not limit:
        return amount
    most = _sum(limit, traits).as_bound()
    if most == 0 or (most > 0 and not amount.variable):
        return Amount(min(amount.plus, most))
    return amount._replace(most=most)
