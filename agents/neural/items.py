"""Verbs that name an item, such as `charm+3`, are scored by that item's features, with weights that all share.

So what is learnt of a Charm in one place on the list holds for any Charm in any place.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sparring.envs.jit.arrays import Integers

MARK = "usable"
"""Only an item that has this feature is scored so."""


class Items(NamedTuple):
    """`names` are the outputs of the layer `items`. The rest have an entry for each feature of each verb's item."""

    names: tuple[str, ...]
    verbs: Integers
    columns: Integers  # Among the fight's features.
    outputs: Integers


@lru_cache(maxsize=16)
def items_of(verbs: tuple[str, ...], fight_features: tuple[str, ...]) -> Items:
    """The verb `charm+half+3` has the features `charm3.*`, and the outputs `charm+half.*`.

    One with no number counts by its place: the third that begins with `tag` has the features `tag3.*`.
    """
    features: dict[str, dict[str, int]] = {}
    for column, name in enumerate(fight_features):
        item, _, feature = name.partition(".")
        features.setdefault(item, {})[feature] = column
    names: dict[str, int] = {}
    links = []
    for verb, name in enumerate(verbs):
        stem, _, number = name.rpartition("+")
        if not number.isdecimal():
            stem = name.partition("+")[0]
            number = str(sum(earlier.partition("+")[0] == stem for earlier in verbs[: verb + 1]))
        own = features.get(stem.partition("+")[0] + number, {})
        for feature, column in own.items() if MARK in own else ():
            links.append((verb, column, names.setdefault(f"{stem}.{feature}", len(names))))
    return Items(tuple(names), *np.array(links, np.int64).reshape(-1, 3).T)
