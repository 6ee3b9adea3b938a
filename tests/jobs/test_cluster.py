"""One cluster serves all of these, in one test, since it loses a worker and then its scheduler."""

import os
import socket
import sys
import time
from functools import partial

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


def test_a_real_cluster(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1.5)
    with real_cluster(tmp_path, workers=2) as (address, scheduler, workers):
        try:
            wait_for(lambda: cluster_size(address) == 2)
            listens_on_loopback_only([scheduler, *workers])
            gives_the_same_results(address, capsys)
            reports_progress_and_cancels(address, tmp_path)
            passes_errors_on(address, monkeypatch)
            outlives_a_worker(address, workers, tmp_path)
            says_when_the_scheduler_is_gone(address, scheduler)
        finally:
            use_scheduler(None)
            runner._queues.pop(address).close()


def listens_on_loopback_only(processes):
    sockets = [each for process in processes for each in psutil.Process(process.pid).net_connections()]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def gives_the_same_results(address, capsys):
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


def reports_progress_and_cancels(address, folder):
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


def passes_errors_on(address, monkeypatch):
    with pytest.raises(InputError, match="no graph called"):
        dict(run_jobs({0: lambda progress: generate_network("nothing")}, scheduler=address))
    with monkeypatch.context() as patch, pytest.raises(SchedulerError, match="needs graphtron 99, and has"):
        patch.setattr(cluster, "version", lambda name: "99")
        dict(run_jobs({0: lambda progress: 0}, scheduler=address))


def outlives_a_worker(address, workers, folder):
    doomed, spared = (worker.pid for worker in workers)

    def square(number, progress):
        if os.getpid() == doomed:
            (folder / "caught").touch()
            time.sleep(60)
        while not (folder / "caught").exists():
            time.sleep(0.01)
        return number**2, os.getpid()

    results = run_jobs({number: partial(square, number) for number in range(6)}, scheduler=address)
    first = next(results)
    workers[0].kill()  # In the middle of a job.
    assert sorted([first, *results]) == [(number, (number**2, spared)) for number in range(6)]


def says_when_the_scheduler_is_gone(address, scheduler):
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
