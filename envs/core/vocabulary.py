"""Enums whose members carry their own words: the engine sees integers, people see text."""

from enum import IntEnum
from typing import Self, TypeAlias

MAX_VERBS = 112
VERBS_A_WORD = 56

VerbSet: TypeAlias = tuple[int, int]
"""A set of verbs, a bit for each, in two words."""


class Worded(IntEnum):
    """Members are numbered in order and declared by their text: `MISS = "{fighter} misses."`."""

    text: str

    def __new__(cls, text: str) -> Self:
        member = int.__new__(cls, len(cls.__members__))
        member._value_ = len(cls.__members__)
        member.text = text
        return member


class VerbList(IntEnum):
    """A ruleset's verbs, as `NAME = "stem+option", "Text for a menu"`. Only ever append.

    A verb takes a target if its text has `{target}`.
    """

    id: str
    text: str

    def __new__(cls, verb_id: str, text: str) -> Self:
        member = int.__new__(cls, len(cls.__members__))
        member._value_ = len(cls.__members__)
        member.id = verb_id
        member.text = text
        return member

    @property
    def targeted(self) -> bool:
        return "{target}" in self.text


def verb_set(*members: int | VerbSet) -> VerbSet:
    """The union of some verbs and sets of verbs, as a constant for the rules."""
    words = [0, 0]
    for member in members:
        if isinstance(member, tuple):
            words = [words[0] | member[0], words[1] | member[1]]
        else:
            words[member // VERBS_A_WORD] |= 1 << member % VERBS_A_WORD
    return words[0], words[1]
