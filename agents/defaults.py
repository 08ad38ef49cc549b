"""Which built-in agents can play a ruleset, and which one stands in for a default that cannot."""

from sparring.envs.core.registry import load_part
from sparring.envs.core.ruleset import Ruleset

_FALLBACKS = ("trained", "tactician", "search")


def can_play(name: str, ruleset: Ruleset) -> bool:
    """False for an agent that needs a network or a script which the ruleset lacks."""
    match name.partition(":")[0]:
        case "trained" | "expert":
            return ruleset.policy is not None
        case "greedy" | "tactician":
            return name in (load_part("scripts", ruleset.name) or ())
    return True


def default_agent(preferred: str, ruleset: Ruleset) -> str:
    return first_able(ruleset, preferred, *_FALLBACKS)


def first_able(ruleset: Ruleset, *names: str) -> str:
    """The first of these that can play a ruleset, or else `random`."""
    return next((name for name in names if can_play(name, ruleset)), "random")
