"""One cluster serves all of these, in one test, since it loses a worker and then its scheduler."""

import os
import socket
import sys
import time
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

from graphtron import InputError
from graphtron.cli import main
from graphtron.completion import Options, compare, generate_network
from graphtron.jobs import Batch, SchedulerError, cluster, cluster_size, run_jobs, runner, use_scheduler
from graphtron.studies.bound.sweeps import sweep
from tests.jobs.cluster import cluster as real_cluster
from tests.jobs.cluster import wait_for

SWEEP = "sweep --graph planted-partition --vary nodes=10,20 --json"
COMPLETE = "complete --graph clustered --set nodes=30 --methods svm --trials 2 --json"


@contextmanager
def cluster_of_two(folder):
    with real_cluster(folder, workers=2) as (address, scheduler, workers):
        try:
            wait_for(lambda: cluster_size(address) == 2)
            yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)
        finally:
            runner._queues.pop(address).close()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with cluster_of_two(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def doomed(tmp_path, monkeypatch):
    """For a test that ends one of its processes."""
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1.5)
    with cluster_of_two(tmp_path) as running:
        yield running


@pytest.fixture(autouse=True)
def no_scheduler_afterwards():
    yield
    use_scheduler(None)


@pytest.mark.slow
def test_the_tests_cluster_listens_on_loopback_only(shared):
    processes = [shared.scheduler, *shared.workers]
    sockets = [each for process in processes for each in psutil.Process(process.pid).net_connections()]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


@pytest.mark.slow
def test_a_cluster_gives_the_same_results(shared, capsys):
    address = shared.address
    trials = partial(
        compare, generate_network("clustered", nodes=30), ["svm", "dxg"], 2, options=Options(iterations=20)
    )
    heard = []
    near, far = trials(), trials(scheduler=address, progress=heard.append)
    timeless = [
        {(name, seed): score._replace(seconds=0) for name in each.scores for seed, score in each.scores[name].items()}
        for each in (near, far)
    ]
    assert timeless[0] == timeless[1] and heard == [0.25, 0.5, 0.75, 1]
    paths = partial(sweep, "path", {"nodes": [4, 8]}, order="most-mistakes")
    assert paths(scheduler=address).table() == paths().table()
    for command in (SWEEP, COMPLETE):
        printed = [
            (main([*command.split(), *flags]), capsys.readouterr().out) for flags in ([], ["--scheduler", address])
        ]
        assert printed[0] == printed[1] and printed[0][0] == 0


@pytest.mark.slow
def test_a_cluster_reports_progress_and_cancels(shared, tmp_path):
    address, folder = shared.address, tmp_path

    def endless(progress):
        try:
            for _ in range(6000):
                progress(0.5)
                time.sleep(0.01)
        except Exception:
            (folder / "stopped").touch()
            raise

    use_scheduler(address)  # As the app does.
    batch = Batch({"endless": endless}, {})
    wait_for(lambda: batch.share_done == 0.5)
    batch.cancel()
    wait_for((folder / "stopped").exists)
    assert batch.error is None


@pytest.mark.slow
def test_a_cluster_passes_errors_on(shared, monkeypatch):
    address = shared.address
    with pytest.raises(InputError, match="no graph called"):
        dict(run_jobs({0: lambda progress: generate_network("nothing")}, scheduler=address))
    with monkeypatch.context() as patch, pytest.raises(SchedulerError, match="needs graphtron 99, and has"):
        patch.setattr(cluster, "version", lambda name: "99")
        dict(run_jobs({0: lambda progress: 0}, scheduler=address))


@pytest.mark.slow
def test_a_run_outlives_a_worker(doomed, tmp_path):
    address, workers, folder = doomed.address, doomed.workers, tmp_path
    ended, spared = (worker.pid for worker in workers)

    def square(number, progress):
        if os.getpid() == ended:
            (folder / "caught").touch()
            time.sleep(60)
        while not (folder / "caught").exists():
            time.sleep(0.01)
        return number**2, os.getpid()

    results = run_jobs({number: partial(square, number) for number in range(6)}, scheduler=address)
    first = next(results)
    workers[0].kill()  # In the middle of a job.
    assert sorted([first, *results]) == [(number, (number**2, spared)) for number in range(6)]


@pytest.mark.slow
def test_a_run_says_when_the_scheduler_is_gone(doomed):
    address, scheduler = doomed.address, doomed.scheduler
    results = run_jobs({0: lambda progress: 0, 1: lambda progress: time.sleep(60)}, scheduler=address)
    next(results)
    scheduler.kill()
    with pytest.raises(SchedulerError, match=address):
        next(results)


@pytest.fixture
def closed_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.mark.parametrize("command", [SWEEP, COMPLETE, "app --headless"])
def test_an_unreachable_scheduler_is_named(command, closed_port, capsys, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    assert main([*command.split(), "--scheduler", closed_port]) == 2
    assert f'No Dask scheduler answers at "{closed_port}"' in capsys.readouterr().err


def test_a_missing_extra_says_how_to_install_it(closed_port, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main([*COMPLETE.split(), "--scheduler", closed_port]) == 2
    assert "pip install 'graphtron[dask]'" in capsys.readouterr().err


@pytest.mark.parametrize("address", ["", "127.0.0.1", "tcp://127.0.0.1:port", "tcp://127.0.0.1:99999", "tcp://:1"])
def test_a_malformed_address_is_refused_before_any_connection(address, monkeypatch):
    monkeypatch.setattr("distributed.Client", None)
    with pytest.raises(SchedulerError, match="tcp://HOST:PORT"):
        cluster_size(address)
