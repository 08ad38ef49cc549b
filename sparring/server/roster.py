"""The agents that a request may name. A request's words only ever pick from this table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sparring.agents.policy import PolicyAgent
from sparring.agents.registry import BUILT_IN, agent
from sparring.envs import RULESETS
from sparring.envs.core.agent import Agent
from sparring.envs.core.errors import SparringError, quoted, suggest
from sparring.server.faults import Refusal


@dataclass(frozen=True)
class Listing:
    """An agent that a request may name."""

    name: str
    description: str
    rulesets: tuple[str, ...] = RULESETS
    max_budget: int | None = None
    """If it is a number, `NAME:N` asks for a budget of N, up to this."""


DEFAULT_AGENT = "tactician"
SHIPPED = (
    Listing("random", "Any legal move."),
    Listing("greedy", "A script that takes the best attack now."),
    Listing("tactician", "A script that plays as a practised player would."),
    Listing("search", "Tries each move out, and lets the tactician play on.", max_budget=20_000),
)

_OWN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_BUDGET = re.compile(r"[1-9][0-9]{0,8}")


class Roster:
    def __init__(self, policies: Iterable[str] = ()) -> None:
        """Each of `policies` reads `NAME=FILE.onnx`."""
        self.listings = {listing.name: listing for listing in SHIPPED}
        self._policies: dict[str, PolicyAgent] = {}
        for option in policies:
            self._load(option)

    def _load(self, option: str) -> None:
        name, _, path = option.partition("=")
        if not _OWN_NAME.fullmatch(name) or not path.lower().endswith(".onnx"):
            raise SparringError(
                f"--agent {quoted(option)}: write NAME=FILE.onnx, with a name of up to 40 letters, digits, - and _."
            )
        if name in self.listings or name in BUILT_IN:
            raise SparringError(f"--agent {quoted(option)}: there is an agent '{name}' already. Choose another name.")
        policy = PolicyAgent(path)
        policy.name = name  # So that no answer shows the path.
        self._policies[name] = policy
        self.listings[name] = Listing(name, "A policy file that was loaded at start.", (policy.lexicon.ruleset,))

    def is_quick(self, name: str) -> bool:
        """Whether it answers in microseconds, and so needs no thread."""
        return name in self.listings and name not in self._policies and not self.listings[name].max_budget

    def summon(self, name: str, ruleset: str, seed: int | None) -> Any:
        """An agent for one request, so that no dice and no scratch memory pass to the next."""
        listing = self.listings.get(name) or self._budgeted(name)
        if ruleset not in listing.rulesets:
            raise Refusal("agent", f"'{name}' plays only {' and '.join(listing.rulesets)}, not {ruleset}.")
        summoned: Agent = self._policies.get(name) or agent(name, seed)  # A policy file keeps no state.
        return summoned

    def _budgeted(self, name: str) -> Listing:
        stem, _, budget = name.partition(":")
        listing = self.listings.get(stem)
        if not listing or not listing.max_budget:
            raise Refusal("agent", f"there is no agent {quoted(name)} here. {suggest(name, self.listings)}")
        if not _BUDGET.fullmatch(budget) or int(budget) > listing.max_budget:
            raise Refusal("agent", f"the budget of '{stem}' is a whole number from 1 to {listing.max_budget:,}.")
        return listing
