"""Compiles kernels ahead of their use, on every core. The workers hand their code over through the cache."""

import gc
import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from numba.core.registry import cpu_target

from sparring.envs.jit.cache import can_save
from sparring.envs.jit.compiler import Kernel
from sparring.envs.jit.cores import local_cores
from sparring.envs.jit.errors import CompileError
from sparring.envs.jit.rules import Rule, reached

MOST_WORKERS = 4
"""More would only wait for the largest kernel."""
RULES_A_TASK = 8
LINKING_COST = {False: 0.6, True: 0.1}
"""What a rule adds to a kernel's time, where lowering it takes 1: in full, and if it is lightly optimised."""


def compile_ahead(kernels: Iterable[Kernel[..., Any]], progress: Callable[[float], None]) -> None:
    """`progress` is told the share that is done, if there is anything to do. A mistake is reported at first use."""
    Kernel.announces = False
    missing = [each for each in dict.fromkeys(kernels) if not each.is_cached()]
    if not missing:
        return
    progress(0)
    costs = {each: _cost(each) for each in missing if can_save(each.function)}
    called = reached((callee for each in costs for callee in each.rule.likely_callees()), Rule.likely_callees)
    rules = [each for each in called if each.entry.load() is None]
    done, total = 0.0, len(rules) + sum(costs.values())
    # A fork starts at once, but is safe only where no other thread may hold a lock.
    method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    cpu_target.target_context.refresh()  # Once, for the forks and for this process.
    with multiprocessing.get_context(method).Pool(min(local_cores(), MOST_WORKERS), _begin_work) as pool:
        for _ in pool.imap_unordered(_lower, rules, RULES_A_TASK):
            progress((done := done + 1) / total)
        for cost in pool.imap_unordered(_compile, sorted(costs, key=costs.__getitem__, reverse=True)):
            progress((done := done + cost) / total)


def _cost(kernel: Kernel[..., Any]) -> float:
    return LINKING_COST[kernel.light] * len(reached([kernel.rule], Rule.likely_callees))


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends its workers.
    gc.disable()
    Kernel.announces = False


def _lower(rule: Rule) -> None:
    with suppress(CompileError):
        _ = rule.fragment


def _compile(kernel: Kernel[..., Any]) -> float:
    with suppress(CompileError):
        _ = kernel.unchecked
    return _cost(kernel)
