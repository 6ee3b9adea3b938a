import os
import signal
import time
from concurrent.futures import CancelledError

import psutil
import pytest

from graphtron.jobs import SchedulerError, run_jobs
from graphtron.jobs.local import MOST_TRIES, LocalPool

pytestmark = pytest.mark.slow


def dying(folder, deaths):
    def job(progress):
        tries = len(list(folder.iterdir())) + 1
        (folder / str(tries)).touch()
        if tries <= deaths:
            os.kill(os.getpid(), signal.SIGKILL)
        return tries

    return job


def test_a_job_whose_worker_dies_runs_again_and_its_neighbour_runs_once(tmp_path):
    folder, log = tmp_path / "tries", tmp_path / "log"
    folder.mkdir()

    def neighbour(progress):
        with log.open("a") as file:
            file.write("began")
        while not (folder / "2").exists():
            time.sleep(0.02)
        return log.read_text()

    assert dict(run_jobs({"dies": dying(folder, 1), "lives": neighbour}, 2)) == {"dies": 2, "lives": "began"}


def test_a_job_that_always_ends_its_worker_is_given_up(tmp_path):
    with pytest.raises(SchedulerError, match="short of memory"):
        dict(run_jobs({0: dying(tmp_path, 99)}, 2))
    assert len(list(tmp_path.iterdir())) == MOST_TRIES


def test_workers_start_only_when_they_are_needed():
    pool, before = LocalPool(24), set(psutil.Process().children())
    workers = {pool.run(lambda progress: os.getpid(), lambda done: None) for _ in range(3)}
    started = {each.pid for each in set(psutil.Process().children()) - before if "LokyProcess" in str(each.cmdline())}
    pool.close()
    assert len(workers) == 1 and started == workers


def test_a_job_that_ignores_a_cancel_is_killed(tmp_path):
    mark = tmp_path / "pid"

    def deaf(progress):
        mark.write_text(str(os.getpid()))
        time.sleep(3600)

    def cancel(done):
        if mark.exists():
            raise CancelledError

    pool = LocalPool(1)
    with pytest.raises(CancelledError):
        pool.run(deaf, cancel)
    assert not psutil.pid_exists(int(mark.read_text()))
    assert pool.run(lambda progress: "next", lambda done: None) == "next"
    pool.close()
