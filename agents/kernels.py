"""The large kernels that some agents will need, so that they can be compiled side by side before play begins."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

from sparring.agents.compiled import scripts_of
from sparring.agents.registry import is_policy
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import Kernel

_MATCHES = ("compiled", "arena.paired_games", "balance.simulator")
_NETWORKS = ("neural.trained", "search.racing", "advice.playouts", "advice.branches")


def kernels_for(ruleset: Ruleset, agents: Iterable[str], narrated: bool, simulated: bool) -> list[Kernel[..., Any]]:
    """`narrated` is for a Battle, and `simulated` for matches. A kernel that is left out is compiled at first use."""
    kernels: list[Any] = [ruleset.play.quiet] if simulated else []
    if narrated:
        kernels += [
            ruleset.play,
            ruleset.scenery and ruleset.scenery.draw,
            ruleset.travel and ruleset.travel.destination,
        ]
    kernels += [kernel for name in agents for kernel in _of_agent(name, ruleset)]
    if ruleset.play.quiet in kernels and not ruleset.play.quiet.is_cached():
        kernels += _of_simulation(ruleset)
    return list(filter(None, kernels))


def _of_simulation(ruleset: Ruleset) -> Iterator[Any]:
    """The quiet rules take one core for long. The others meanwhile do what later commands would have to."""
    yield from scripts_of(ruleset).values()
    yield from _kernels_in(*_MATCHES, *(_NETWORKS if ruleset.policy else ()))


def _of_agent(name: str, ruleset: Ruleset) -> Iterator[Any]:
    stem, scripts = name.partition(":")[0], scripts_of(ruleset)
    yield scripts.get(name)
    if stem in ("search", "expert"):
        yield from (ruleset.play.quiet, scripts.get("tactician"))
    if stem == "search":
        yield ruleset.observe_v0 or ruleset.observe
    if stem in ("trained", "expert") or is_policy(name):
        yield ruleset.observe
    if stem == "trained":
        from sparring.agents.neural.trained import pick  # Slow to import, so not for the scripts.

        yield from (pick, ":" in name and scripts.get("greedy"))
    if stem == "expert":
        yield from _kernels_in("search.racing")


def _kernels_in(*modules: str) -> Iterator[Any]:
    """Those that they define or import."""
    for module in modules:
        yield from (
            each for each in vars(import_module(f"sparring.agents.{module}")).values() if isinstance(each, Kernel)
        )
