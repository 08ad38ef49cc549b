"""Spreads jobs over workers, and hands back their results in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from typing import TypeVar

J = TypeVar("J")
R = TypeVar("R")

JOBS_A_WORKER = 4
"""How far ahead jobs are handed out, so that no worker idles behind a slow one."""


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_order(
    executor: Executor, workers: int, function: Callable[[J], R], jobs: Iterable[J]
) -> Generator[R, None, None]:
    """Like `executor.map`, but it draws on the jobs only as they are needed."""
    waiting: deque[Future[R]] = deque()
    try:
        for job in jobs:
            waiting.append(executor.submit(function, job))
            if len(waiting) >= JOBS_A_WORKER * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
