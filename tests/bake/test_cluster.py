"""Baking on worker processes on loopback."""

import os
import signal
import socket
import sys

import dask
import pytest
from distributed import Client, LocalCluster

import craton as ct
from craton._bake.cluster import Cluster
from craton.cli import main
from support.bakes import contents, rough_terrain, stitch
from support.common import assert_same_bits, configured

pytestmark = pytest.mark.unsanitized

LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "scheduler_kwargs": {"dashboard": False},
    "threads_per_worker": 1,
    "silence_logs": 50,
}


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=3, **LOOPBACK) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_an_endless_worlds_tile_is_the_same_as_on_threads(client, tmp_path):
    land = ct.EndlessWorld(7, sea=ct.constant(1))
    for name, scheduler in ("here", None), ("there", client):
        ct.bake(land, tmp_path / name, 1, center=(9, 9), format="glb", scheduler=scheduler)
    assert contents(tmp_path / "here") == contents(tmp_path / "there")


def test_a_lazy_array_runs_on_the_workers(client):
    land = rough_terrain().field
    array = land.to_dask(70, 50, step=0.7, chunks=32)
    assert_same_bits(array.compute(scheduler=client), land.grid(70, 50, step=0.7))


def test_the_command_gives_a_local_bakes_bytes(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rough_terrain().save("land.json")
    line = ["bake", "land.json", "--size", "20", "--tile", "8", "--format", "png", "-o"]
    assert main([*line, "here"]) == 0
    assert main([*line, "there", "--scheduler", client.scheduler.address]) == 0
    assert contents(tmp_path / "there") == contents(tmp_path / "here")


def test_a_worker_of_another_version_is_refused(client, tmp_path, monkeypatch):
    def claim_version(version):
        import craton

        craton.__version__ = craton._core.library.__version__ = version

    odd_one = list(client.nthreads())[:1]
    client.run(claim_version, "0.0.0", workers=odd_one)
    try:
        with pytest.raises(ct.ClusterError, match=rf"{odd_one[0]} has Craton 0\.0\.0"):
            ct.bake(ct.noise(), tmp_path / "out", 64, tile=8, scheduler=client)
        assert not (tmp_path / "out").exists()

        client.run(claim_version, "0.0.0")
        monkeypatch.setattr(Cluster, "_check_installs", lambda _: None)  # As if they joined later.
        with pytest.raises(ct.ClusterError, match=r"a worker has Craton 0\.0\.0"):
            ct.bake(ct.noise(), tmp_path / "out", 64, tile=8, scheduler=client)
        assert not (tmp_path / "out/tiles").exists()
    finally:
        client.run(claim_version, ct.__version__)


def test_a_tile_may_take_longer_to_arrive_than_the_bake_waits_at_a_time(
    client, tmp_path, monkeypatch
):
    monkeypatch.setattr("craton._bake.cluster.PATIENCE", 0.0001)
    land = ct.noise()
    baked = ct.bake(land, tmp_path, 512, center=(256, 256), tile=512, scheduler=client)
    assert (baked.heights(0, 0) == land.grid(513, 513)).all()


def test_a_bake_outlives_a_worker_that_is_killed_halfway(client, tmp_path):
    def tasks_run():
        return client.run(lambda dask_worker: dask_worker.state.executed_count)

    def kill_one_halfway(stage, fraction):
        if stage == "baking" and fraction >= 0.5 and not killed:
            assert all(count > before[address] + 5 for address, count in tasks_run().items())
            held = client.run(lambda dask_worker: len(dask_worker.state.tasks))
            assert 1 < max(held.values()) < 20
            killed.append(max(held, key=held.get))
            os.kill(processes[killed[0]], getattr(signal, "SIGKILL", signal.SIGTERM))

    processes, before, killed = client.run(os.getpid), tasks_run(), []
    assert len(set(processes.values()) - {os.getpid()}) == 3
    terrain = rough_terrain(resolution=16)
    options = {"size": 8 * 22.4, "tile": 32, "format": "glb", "lods": 3}
    with configured(progress_interval=0), ct.progress(kill_one_halfway):
        baked = ct.bake(terrain, tmp_path / "cluster", scheduler=client, **options)
    assert killed[0] not in client.nthreads()
    assert baked.tiles_made == 64

    ct.bake(terrain, tmp_path / "local", **options)
    assert contents(tmp_path / "cluster") == contents(tmp_path / "local")
    for lod in range(3):
        side = (256 >> lod) + 1
        assert stitch(tmp_path / "cluster", lod).shape == (side, side, 3)


def test_an_empty_cluster_is_awaited_and_a_lost_one_is_named(tmp_path):
    with LocalCluster(n_workers=0, **LOOPBACK) as cluster:
        with (
            dask.config.set({"distributed.comm.timeouts.connect": "1s"}),
            ct.progress(lambda stage, _: cluster.close() if stage == "baking" else None),
            pytest.warns(ct.CratonWarning, match="no workers yet"),
            pytest.raises(ct.ClusterError, match="bake again to resume"),
        ):
            ct.bake(ct.noise(), tmp_path, 16, tile=8, scheduler=cluster.scheduler_address)
        assert ct.bake(ct.noise(), tmp_path, 16, tile=8).tiles_made == 4


def test_a_scheduler_that_is_not_there_is_named(tmp_path):
    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "100ms"}):
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(ct.ClusterError, match=f"cannot reach the scheduler '{address}'"):
            ct.bake(ct.noise(), tmp_path / "out", scheduler=address)
    with pytest.raises(ct.ArgumentError, match="scheduler must be"):
        ct.bake(ct.noise(), tmp_path / "out", scheduler=8786)
    assert not (tmp_path / "out").exists()


def test_only_a_cluster_needs_dask(tmp_path, monkeypatch):
    for module in "dask", "distributed":
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ct.MissingExtraError, match=r"craton\[dask\]"):
        ct.bake(ct.noise(), tmp_path, scheduler="nowhere")
    assert ct.bake(ct.noise(), tmp_path, 8, tile=4).complete
