"""Spreads jobs over this machine's cores, and hands back their results in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol, TypeVar

from sparring.envs.core.errors import SparringError

J = TypeVar("J")
R = TypeVar("R")
T = TypeVar("T")

JOBS_A_WORKER = 4
"""How far ahead jobs are handed out, so that no worker idles behind a slow one."""


class Workers(Protocol):
    def map(self, function: Callable[[J], R], jobs: Iterable[J]) -> Iterator[R]:
        """The results in the jobs' order. Jobs are drawn only as they are needed."""


def prefetched(items: Iterable[T], count: int) -> Iterator[T]:
    """The same items, read `count` ahead of the consumer."""
    buffer: deque[T] = deque()
    for item in items:
        buffer.append(item)
        if len(buffer) >= count:
            yield buffer.popleft()
    yield from buffer


class SerialExecutor:
    def map(self, function: Callable[[J], R], jobs: Iterable[J]) -> Iterator[R]:
        return map(function, jobs)


@dataclass(frozen=True)
class _Local:
    executor: Executor
    count: int

    def map(self, function: Callable[[J], R], jobs: Iterable[J]) -> Iterator[R]:
        futures = (self.executor.submit(function, job) for job in jobs)
        return (future.result() for future in prefetched(futures, JOBS_A_WORKER * self.count))


@contextmanager
def threads(count: int, stop: Callable[[], None]) -> Iterator[Workers]:
    """For jobs that free the GIL. `stop` must make the running ones return, so that Ctrl-C is prompt."""
    executor = ThreadPoolExecutor(count)
    try:
        yield _Local(executor, count)
    finally:
        stop()
        executor.shutdown(cancel_futures=True)


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    """For jobs in Python, which must be picklable. What they print goes to standard error."""
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _init_worker)
    try:
        yield _Local(executor, count)
    except BrokenExecutor:
        raise SparringError("A worker process died: an agent crashed Python, or memory ran out.") from None
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        executor.shutdown(cancel_futures=True)


def _init_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
