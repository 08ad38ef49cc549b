"""Users' own agents: finding their classes, and holding them to the rules."""

import hashlib
import importlib
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from sparring.envs.battle.agent import Agent, Player, action_for
from sparring.envs.battle.batch import Batch
from sparring.envs.battle.battle import Battle, move_for, with_other_dice
from sparring.envs.battle.moves import Move
from sparring.envs.core.errors import IllegalMove, SparringError, printable, suggest
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.arrays import Integers

USER_ERRORS = (Exception, SystemExit)
"""All that a user's code may raise, but for Ctrl-C."""


class AgentFault(SparringError):
    """An agent raised, or picked an illegal move. `Battle(fault.state)` is the decision at which it did."""

    seat = 0
    """In a match: 0 for its first agent, and 1 for its second."""

    def __init__(self, agent: str, problem: str, state: dict[str, Any]) -> None:
        super().__init__(agent, problem, state)
        self.agent, self.problem, self.state = agent, problem, state

    def __str__(self) -> str:
        return f"The agent {self.agent!r} {self.problem}"


def summarise(error: BaseException) -> str:
    """An exception in one line, with the last place in a user's code that it passed."""
    ours = Path(__file__).resolve().parents[1]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith("<")
        and not any(Path(frame.filename).resolve().is_relative_to(ours / part) for part in ("agents", "envs"))
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    text = printable(" ".join(str(error).split()))[:300]
    return f"{type(error).__name__}{': ' if text else ''}{text}{where}"


class UserAgent(Agent):
    """Wraps anything with `choose(battle)`, which sees only a copy of the fight with other dice to come."""

    def __init__(self, chooser: Any, name: str | None = None) -> None:
        if isinstance(chooser, type):
            raise SparringError(f"Pass an agent, not its class: write {chooser.__name__}().")
        if not callable(getattr(chooser, "choose", None)):
            raise SparringError(f"{name or type(chooser).__name__} is no agent: it needs a method choose(battle).")
        self.chooser = chooser
        own_name = getattr(chooser, "name", None)
        self.name = name or (own_name if isinstance(own_name, str) and own_name != Agent.name else "")
        self.name = self.name or type(chooser).__name__

    @classmethod
    def built(cls, name: str, factory: Callable[..., Any], seed: int) -> "UserAgent":
        """An instance of a user's class, which is given the seed if it has a parameter for one."""
        try:
            chooser = factory(seed=seed) if _takes_seed(factory) else factory()
        except USER_ERRORS as error:
            raise SparringError(f"{name}: cannot be created: {summarise(error)}") from error
        return cls(chooser, name)

    def choose(self, battle: Battle) -> Move:
        if battle.decision is None:
            raise IllegalMove("The fight is over: there is no move to choose.")
        legal = battle._legal_moves()
        shown = with_other_dice(battle)
        # Naming the moves is the dearest part of a decision, but a destination would give the real dice away.
        shown._legal = {
            name: (code, move_for(shown, code) if move.destination else move) for name, (code, move) in legal.items()
        }
        try:
            picked = self.chooser.choose(shown)
        except USER_ERRORS as error:
            raise AgentFault(self.name, f"raised {summarise(error)}", battle.to_dict()) from error
        try:
            battle._code_of(picked)
        except IllegalMove as error:
            raise AgentFault(self.name, f"picked an illegal move: {error}", battle.to_dict()) from None
        return legal[str(picked)][1]

    def compiled(self, ruleset: Ruleset) -> Player | None:
        return self.chooser.compiled(ruleset) if isinstance(self.chooser, Agent) else None

    def act(self, batch: Batch, rows: Integers) -> Integers:
        if isinstance(self.chooser, Agent) and type(self.chooser).act is not Agent.act:
            return self.chooser.act(batch, rows)
        battles = map(batch.true_battle, rows)
        return np.array([action_for(battle, self.choose(battle), batch.pool.slots) for battle in battles], np.int64)


def _takes_seed(factory: Callable[..., Any]) -> bool:
    try:
        return "seed" in inspect.signature(factory).parameters
    except ValueError:  # A class written in C has no signature.
        return False


def find_class(name: str) -> Callable[..., Any]:
    """The class that `module:Class` or `path/to/file.py:Class` names."""
    module, class_name = find_module(name), name.rpartition(":")[2]
    if not callable(found := getattr(module, class_name, None)):
        agents = [key for key, value in vars(module).items() if isinstance(value, type) and hasattr(value, "choose")]
        raise SparringError(f"{name}: the module has no class {class_name!r}. {suggest(class_name, agents)}")
    return found


def find_module(name: str) -> ModuleType:
    source = name.rpartition(":")[0]
    is_file = source.endswith(".py")
    if is_file and not Path(source).is_file():
        raise SparringError(f"{name}: there is no file {source!r}.")
    if not is_file and not all(part.isidentifier() for part in source.split(".")):
        raise SparringError(f"{name}: write module:Class, or path/to/file.py:Class.")
    folder = Path(source).resolve().parent if is_file else Path.cwd()
    if str(folder) not in sys.path:
        # The `sparring` script does not look in the current folder by itself.
        sys.path.insert(0, str(folder))
    try:
        return _import_file(Path(source).resolve()) if is_file else _import_module(source)
    except USER_ERRORS as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            raise SparringError(f"{name}: there is no module {source!r} in the current folder, or installed.") from None
        raise SparringError(f"{name}: cannot be imported: {summarise(error)}") from error


def _import_module(module: str) -> ModuleType:
    if module not in sys.modules:
        importlib.invalidate_caches()
    return importlib.import_module(module)


def _import_file(path: Path) -> ModuleType:
    # Named for the whole path, so that v1/agent.py can meet v2/agent.py.
    module_name = f"_agent_{hashlib.blake2b(bytes(path), digest_size=8).hexdigest()}"
    if module_name not in sys.modules:
        spec = importlib.util.spec_from_file_location(module_name, path)
        assert spec and spec.loader
        sys.modules[module_name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[module_name])
        except BaseException:
            del sys.modules[module_name]
            raise
    return sys.modules[module_name]
