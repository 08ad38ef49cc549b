"""Runs one of the step's kernels on several threads, which share out the shards of rows."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from sparring.envs.jit.arrays import Bytes, Floats
from sparring.envs.rl.step_kernels import Status, VecEnvState, check_actions, play_actions, run_tasks

SHARDS_A_THREAD = 6
"""Several, so that a thread which is slowed holds the others up only a little."""


class Threads:
    """The caller's thread is one of them. Each method returns a Status, as its kernel does."""

    def __init__(self, shards: Sequence[VecEnvState], count: int) -> None:
        self._shards, self._helpers, self._executor = shards, count - 1, ThreadPoolExecutor(count - 1)

    def step(self, observations: Floats, masks: Bytes) -> int:
        for shard in self._shards:
            if (refused := check_actions.unchecked(shard)) != Status.READY:
                return refused
        return self._run(play_actions.unchecked, observations, masks)

    def run_tasks(self, observations: Floats, masks: Bytes) -> int:
        return self._run(run_tasks.unchecked, observations, masks)

    def _run(self, kernel: Callable[[VecEnvState, Floats, Bytes], int], observations: Floats, masks: Bytes) -> int:
        def work(take: Callable[[], VecEnvState]) -> None:
            while True:
                try:
                    shard = take()
                except IndexError:
                    return
                statuses.append(kernel(shard, observations, masks))

        waiting, statuses = deque(self._shards), list[int]()
        # They take from opposite ends, so that a shard mostly stays in one core's cache.
        helpers = [self._executor.submit(work, waiting.pop) for _ in range(self._helpers)]
        try:
            work(waiting.popleft)
        finally:
            waiting.clear()
            for helper in helpers:
                if not helper.cancel():  # After a fork, it would never begin.
                    helper.result()
        return max(statuses) if max(statuses) >= 0 else min(statuses)
