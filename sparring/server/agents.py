"""The agents that a request may name. A request can only pick from this table, and never loads a file or module."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from sparring.agents.defaults import can_play
from sparring.agents.neural.onnx_agent import PolicyAgent
from sparring.agents.neural.styles import COMBINATIONS, OPTIONS, level_and_style
from sparring.agents.registry import BUILT_IN, AgentSource, agent, is_users
from sparring.agents.user_agent import UserAgent, find_class
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.battle import Battle
from sparring.envs.battle.moves import Move
from sparring.envs.core.errors import SparringError, quoted, suggest
from sparring.envs.core.registry import RULESETS
from sparring.envs.core.ruleset import get_ruleset
from sparring.server.errors import RequestError


@dataclass(frozen=True)
class Listing:
    """An agent that a request may name. With a `max_budget`, `NAME:N` asks for a budget of N, up to that."""

    name: str
    description: str
    rulesets: tuple[str, ...]
    advises: bool = False
    max_budget: int | None = None


def _built_in(name: str, description: str, advises: bool = False, max_budget: int | None = None) -> Listing:
    rulesets = tuple(ruleset for ruleset in RULESETS if can_play(name, get_ruleset(ruleset)))
    return Listing(name, description, rulesets, advises, max_budget)


SHIPPED = (
    _built_in("trained", "The trained network, which answers at once.", advises=True),
    *(_built_in(f"trained:{name}", f"Trained: {about}.") for name, about in (OPTIONS | COMBINATIONS).items()),
    _built_in("expert", "The trained network, looking ahead. The strongest.", advises=True, max_budget=5_000),
    _built_in("search", "Tries each move out, and lets the tactician play on.", max_budget=5_000),
    _built_in("tactician", "A careful script."),
    _built_in("greedy", "A script that does the most harm now."),
    _built_in("random", "Any legal move."),
)

_OWN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_BUDGET = re.compile(r"[0-9]{1,9}")


class AgentTable:
    def __init__(self, options: Iterable[str] = ()) -> None:
        """Each of `options` reads `NAME=FILE.onnx` or `NAME=FILE.py:Class`."""
        self.listings = {listing.name: listing for listing in SHIPPED}
        self._own: dict[str, Callable[[int], Agent]] = {}
        self.users: set[str] = set()
        """The names of the user's own classes, which may be slow, or fail in a ruleset that they were not made for."""
        for option in options:
            self._load(option)

    def _load(self, option: str) -> None:
        name, _, source = option.partition("=")
        if not _OWN_NAME.fullmatch(name) or not (source.lower().endswith(".onnx") or is_users(source)):
            raise SparringError(
                f"--agent {quoted(option)}: write NAME=FILE.onnx, NAME=FILE.py:Class or NAME=module:Class, "
                "with a name of up to 40 letters, digits, - and _."
            )
        if name in self.listings or name in BUILT_IN:
            raise SparringError(f"--agent {quoted(option)}: there is an agent '{name}' already. Choose another name.")
        if source.lower().endswith(".onnx"):
            policy = PolicyAgent(source)
            policy.name = name  # So that no answer shows the path.
            self._own[name] = lambda seed: policy  # It keeps no state.
            self.listings[name] = Listing(name, "A policy file that was loaded at start.", (policy.spec.ruleset,))
        else:
            self._own[name] = partial(UserAgent.built, name, find_class(source))
            self._own[name](0)  # A class that cannot be made is refused now.
            self.listings[name] = Listing(name, "A class that was loaded at start.", tuple(RULESETS))
            self.users.add(name)

    def searches(self, name: str) -> bool:
        listing = self.listings.get(name.partition(":")[0])
        return bool(listing and listing.max_budget) or name in self.users

    def chooser(self, name: str, battle: Battle, seed: int) -> Callable[[Battle], Move]:
        """An agent is not asked about a decision that has one move."""
        npc = self._agent(name, battle, seed)
        return lambda battle: battle.moves()[0] if len(battle.moves()) == 1 else npc.choose(battle)

    def advise(self, name: str, battle: Battle, seed: int) -> list[Any]:
        if not self._listing(name).advises:
            advisers = ", ".join(listing.name for listing in self.listings.values() if listing.advises)
            raise RequestError("agent", f"'{name}' gives no advice. Choose from: {advisers}.")
        return self._agent(name, battle, seed).advise(battle)

    def for_many_fights(self, name: str, ruleset: str) -> AgentSource:
        """An agent that can play on every core at once."""
        self._check(name, ruleset)
        if name in self.users:
            raise RequestError("agent", f"'{name}' is a class of your own. Balance with it by `sparring balance`.")
        return self._own[name](0) if name in self._own else name

    def _agent(self, name: str, battle: Battle, seed: int) -> Any:
        """An agent for one request, so that no dice and no scratch memory pass to the next."""
        self._check(name, battle.ruleset)
        return self._own[name](seed) if name in self._own else agent(name, seed)

    def _check(self, name: str, ruleset: str) -> None:
        if ruleset not in (rulesets := self._listing(name).rulesets):
            raise RequestError("agent", f"'{name}' plays only {' and '.join(rulesets)}, not {ruleset}.")

    def _listing(self, name: str) -> Listing:
        if name in self.listings:
            return self.listings[name]
        stem, _, budget = name.partition(":")
        if stem == "trained" and "+" in budget:
            _, style = level_and_style(name)  # Any spelling of a combination plays where its style does.
            return self.listings[f"trained:{style}"]
        listing = self.listings.get(stem)
        if not listing or not listing.max_budget:
            raise RequestError("agent", f"there is no agent {quoted(name)} here. {suggest(name, self.listings)}")
        if not _BUDGET.fullmatch(budget) or int(budget) > listing.max_budget:
            raise RequestError("agent", f"the budget of '{stem}' is a whole number of at most {listing.max_budget:,}.")
        return listing
