"""Stops work that runs as machine code, which Python can neither cancel nor interrupt."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar

from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Record

T = TypeVar("T")


class Signal(Record):
    raised: bool


class Stopped(Exception):
    pass


_SIGNAL: ContextVar[Signal | None] = ContextVar("signal", default=None)


class Stop:
    """Call it from any thread. Matches that were given it end at their next move, and searches at once."""

    def __init__(self) -> None:
        self.signal = new(Signal)

    def __call__(self) -> None:
        self.signal.raised = True

    def run(self, work: Callable[[], T]) -> T:
        """Any search that `work` makes heeds this Stop. One that was cut short gives no answer, but raises Stopped."""
        outer = _SIGNAL.set(self.signal)
        try:
            answer = work()
        finally:
            _SIGNAL.reset(outer)
        if self.signal.raised:
            raise Stopped
        return answer


def current_signal() -> Signal | None:
    return _SIGNAL.get()


def interruptibly(work: Callable[[], T]) -> T:
    """Only the main thread hears Ctrl-C, and only in Python. So it waits while another thread searches."""
    if threading.current_thread() is not threading.main_thread() or current_signal():
        return work()
    stop = Stop()
    with ThreadPoolExecutor(1) as helper:
        try:
            return helper.submit(stop.run, work).result()
        finally:
            stop()
