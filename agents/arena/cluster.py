"""Spreads jobs over a Ray cluster that is already running."""

import logging
import os
import re
import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sparring.agents.arena.workers import JOBS_A_WORKER, J, R, prefetched
from sparring.envs.core.errors import SparringError

QUIET_RAY = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Despite its name, this is what stops Ray from learning its own IP by a socket to a public DNS server.
    # A driver needs no such thing: it takes the address of the node that it runs on.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}
"""Ray reads these as it is imported."""

RETRIES = 5
"""How often a job is run again when its worker dies. A job that raises is not."""
CONNECT_SECONDS = 5

_ADDRESS = re.compile(r"(?:ray://)?(?:\[([0-9a-fA-F:]+)\]|([\w.-]+)):([0-9]{1,5})", re.ASCII)


def _run(function: Callable[[J], R], job: J) -> R:
    return function(job)


class Cluster:
    def __init__(self, ray: Any) -> None:
        self._ray = ray

    @property
    def cores(self) -> int:
        return int(self._ray.cluster_resources().get("CPU", 0))

    def map(self, function: Callable[[J], R], jobs: Iterable[J], cores: int = 1, gpus: float = 0) -> Iterator[R]:
        """The results in the jobs' order. Each job takes so many cores and GPUs, and may run more than once.

        The function is sent once, so bind to it whatever the jobs share.
        """
        ray = self._ray
        task = ray.remote(num_cpus=cores, num_gpus=gpus, max_retries=RETRIES)(_run)
        shared = ray.put(function)
        running = (task.remote(shared, job) for job in jobs)
        try:
            yield from map(ray.get, prefetched(running, JOBS_A_WORKER * max(self.cores // cores, 1)))
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None)
            if isinstance(cause, SparringError):
                raise cause from None
            if isinstance(error, ray.exceptions.RayTaskError):
                raise
            raise SparringError(f"The Ray cluster could not finish a job: {_first_line(error)}") from error


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """Join the cluster at `HOST:PORT` or `ray://HOST:PORT`. It never starts one."""
    _check_reachable(address)
    for name, value in QUIET_RAY.items():
        os.environ.setdefault(name, value)
    try:
        import ray
    except ImportError:
        raise SparringError('--ray needs Ray: run pip install ".[ray]" in a clone of Sparring.') from None
    if ray.is_initialized():
        raise SparringError("This program has joined a Ray cluster already. Call ray.shutdown() first.")
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except Exception as error:  # Ray has no one class for these.
        raise SparringError(f"Cannot join the Ray cluster at {address}: {_first_line(error)}") from error
    try:
        yield Cluster(ray)
    finally:
        ray.shutdown()


def _check_reachable(address: str) -> None:
    """Ray itself tries a wrong address for many minutes."""
    parts = _ADDRESS.fullmatch(address)
    if not parts or not 0 < int(parts[3]) < 2**16:
        raise SparringError(f"A Ray address is HOST:PORT, as `ray start --head` prints it, not {address!r}.")
    try:
        socket.create_connection((parts[1] or parts[2], int(parts[3])), CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        raise SparringError(f"No Ray cluster answers at {address}: {error}. Is `ray start --head` running?") from None


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
