import os
import secrets
import tempfile
from pathlib import Path

import pytest

from sparring.agents.arena.cluster import QUIET_RAY

os.environ.update(QUIET_RAY)  # Before any test imports Ray.

ROOT = Path(__file__).parents[1]
LOOPBACK = "127.0.0.1"
# So that the head misses a dead node in a second, not in a quarter of a minute.
ALERT = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 300, "health_check_failure_threshold": 3}
# The soak compiles its own engines, with bounds checking, while another worker starts on the plain ones.
SLOWEST_FIRST = (
    *("tests/support/", "tests/training/", "tests/sparring/", "tests/examples/", "tests/envs/jit/"),
    *("tests/agents/", "tests/envs/rl/", "tests/envs/importing/", ""),
)


def pytest_collection_modifyitems(items):
    """In parallel, the quick files go last, so that no worker is left alone with a slow one."""
    if "PYTEST_XDIST_WORKER" in os.environ:
        items.sort(key=lambda item: [item.nodeid.startswith(start) for start in SLOWEST_FIRST].index(True))


class TwoNodes:
    """A head and a worker node, with a core each. Pass `address` to `cluster.connect` or to `--ray`."""

    def __init__(self, cluster):
        from ray._private.accelerators import get_all_accelerator_resource_names

        # Ray looks for an accelerator only when it is not told how many there are, and asks Google about TPUs.
        none = dict.fromkeys(set(get_all_accelerator_resource_names()) - {"GPU"}, 0)
        node = {"node_ip_address": LOOPBACK, "num_cpus": 1, "num_gpus": 0, "include_log_monitor": False}
        cluster.add_node(**node, resources=dict(none), include_dashboard=False, no_monitor=True, _system_config=ALERT)
        self._cluster, self._worker = cluster, cluster.add_node(**node, resources=dict(none))
        self.address, self.worker_id = cluster.address, self._worker.node_id

    def kill_worker(self):
        """Kill the worker node's processes without warning. The head goes on serving jobs."""
        self._cluster.remove_node(self._worker, allow_graceful=False)


@pytest.fixture(scope="module")
def ray_cluster():
    """A real Ray cluster that speaks to nothing but 127.0.0.1."""
    ray = pytest.importorskip("ray")
    from ray._private.node import Node
    from ray.cluster_utils import Cluster

    assert not ray._private.ray_constants.ENABLE_RAY_CLUSTER, "Ray would open a socket to a public DNS server"
    # Not pytest's tmp_path: the path of a Unix socket must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(32))
        patch.setenv("PYTHONPATH", str(ROOT))
        # This server asks cloud metadata addresses where it runs, even with the dashboard and usage reports off.
        patch.setattr(Node, "start_api_server", lambda *args, **options: None)
        cluster = Cluster()
        try:
            nodes = TwoNodes(cluster)
            assert nodes.address.startswith(f"{LOOPBACK}:")
            yield nodes
        finally:
            ray.shutdown()
            cluster.shutdown()
