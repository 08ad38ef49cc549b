import socket
import time

import pytest

from sparring import SparringError
from sparring.agents.arena.cluster import connect


@pytest.mark.parametrize("address", ["", "local", "auto", "127.0.0.1", "127.0.0.1:99999", "http://127.0.0.1:1"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(SparringError, match="HOST:PORT"), connect(address):
        pass


def test_an_address_where_nothing_listens_is_refused():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(SparringError, match="No Ray cluster"), connect(f"127.0.0.1:{reserved.getsockname()[1]}"):
            pass


def test_jobs_keep_their_order_and_outlive_their_node(ray_cluster, tmp_path):
    import ray

    def wait_for_the_doomed_node():
        deadline = time.monotonic() + 60
        while not (tmp_path / "begun").exists():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def job(number):
        if ray.get_runtime_context().get_node_id() == doomed:
            (tmp_path / "begun").touch()
            time.sleep(600)
        wait_for_the_doomed_node()
        if number == 7:
            raise SparringError("seven")
        return number * number

    def jobs():
        yield from range(6)
        wait_for_the_doomed_node()
        ray_cluster.kill_worker()

    doomed = ray_cluster.worker_id
    with connect(ray_cluster.address) as cluster:
        assert cluster.cores == 2
        assert list(cluster.map(job, jobs())) == [0, 1, 4, 9, 16, 25]
        with pytest.raises(SparringError, match=r"^seven$"):
            list(cluster.map(job, [7]))
