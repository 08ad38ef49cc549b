"""Compiles what a command needs before it begins, with a progress bar."""

import sys
from collections.abc import Iterable
from contextlib import ExitStack
from functools import cache
from typing import Any

from sparring.agents.kernels import kernels_for
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.parallel import compile_ahead


def compile_for(
    command: str, rulesets: Iterable[Ruleset], agents: Iterable[str], *, narrated: bool = False, simulated: bool = False
) -> None:
    """It says nothing if all is in the cache."""

    @cache
    def bar() -> Any:
        from sparring.agents.arena.progress_bar import ProgressBar

        print(f"Compiling what `sparring {command}` needs for {names}. It is kept for next time.", file=sys.stderr)
        return shown.enter_context(ProgressBar(refreshes=False))

    rulesets, agents = list(dict.fromkeys(rulesets)), list(agents)
    names = " and ".join(ruleset.name for ruleset in rulesets)
    with ExitStack() as shown:
        kernels = [kernel for ruleset in rulesets for kernel in kernels_for(ruleset, agents, narrated, simulated)]
        compile_ahead(kernels, lambda done: bar().show(done, "compiling"))
