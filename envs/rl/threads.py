"""Runs one of the step's kernels on several threads, each with its own rows."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from sparring.envs.jit.arrays import Bytes, Floats
from sparring.envs.rl.step_kernels import Status, VecEnvState, check_actions, play_actions, run_tasks


class Threads:
    """The caller's own thread takes the first shard. Each method returns a Status, as its kernel does."""

    def __init__(self, shards: Sequence[VecEnvState]) -> None:
        self._shards, self._executor = shards, ThreadPoolExecutor(len(shards) - 1)

    def step(self, observations: Floats, masks: Bytes) -> int:
        for shard in self._shards:
            if (refused := check_actions.unchecked(shard)) != Status.READY:
                return refused
        return self._run(play_actions.unchecked, observations, masks)

    def run_tasks(self, observations: Floats, masks: Bytes) -> int:
        return self._run(run_tasks.unchecked, observations, masks)

    def _run(self, kernel: Callable[[VecEnvState, Floats, Bytes], int], observations: Floats, masks: Bytes) -> int:
        first, *others = self._shards
        futures = [self._executor.submit(kernel, shard, observations, masks) for shard in others]
        try:
            statuses = [kernel(first, observations, masks)]
            # A shard that no thread has begun is played here. After a fork, none ever would be.
            for shard, future in zip(others, futures, strict=True):
                statuses.append(kernel(shard, observations, masks) if future.cancel() else future.result())
        except BaseException:
            wait([future for future in futures if not future.cancel()])
            raise
        return max(statuses) if max(statuses) >= 0 else min(statuses)
