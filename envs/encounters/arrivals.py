"""Fighters who join a fight late. A ruleset that has them saves the round as each fighter's `arrives`."""

from typing import Any

from sparring.envs.core.errors import FieldError


def hold_back(record: Any, index: int, path: str) -> None:
    """Take a fighter off the field, if the round of their arrival is still to come."""
    arrives, last = int(record["fighters"][index]["arrives"]), int(record["max_rounds"])
    if arrives > max(last, record["round"] + 1):
        raise FieldError(f"{path}.arrives", f"is past the last round, {last}. Lower it, or raise rules.max_rounds.")
    if arrives > record["round"] and record["standing"] >> index & 1:
        record["standing"] &= ~(1 << index)
        record["awaited"] |= 1 << index
