"""Which ruleset a roster or a list is for."""

from collections.abc import Collection, Mapping

from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.registry import RULESETS


def ruleset_by_fields(known: Mapping[str, Collection[str]], asked: str | None) -> str:
    """The one that knows more than the others of a file's fields, given those that each knows.

    A few fields that only another knows, such as an Exalted's `shield`, are for the notes.
    """
    own = {
        name: set(known[name]).difference(*(known[other] for other in RULESETS if other != name)) for name in RULESETS
    }
    first, second = sorted(RULESETS, key=lambda name: -len(own[name]))[:2]
    if asked and (own[asked] or not own[first]):
        return asked
    if len(own[first]) > len(own[second]):
        return first
    raise InvalidFile(f"does not say which ruleset it is for. Choose {' or '.join(RULESETS)}, as with --ruleset.")
