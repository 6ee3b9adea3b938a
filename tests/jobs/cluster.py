"""A real Dask scheduler and workers, on loopback only."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from typing import NamedTuple

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


def wait_for(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise TimeoutError


@contextmanager
def cluster(folder, workers):
    started, contact = [], folder / "scheduler.json"

    def start(program, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *map(str, arguments), *_LOOPBACK]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder), "OMP_NUM_THREADS": "1"}
        started.append(subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL))
        return started[-1]

    try:
        scheduler = start("scheduler", "--port", 0, "--scheduler-file", contact)
        wait_for(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        yield Cluster(
            address, scheduler, [start("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(workers)]
        )
    finally:
        for process in started:
            process.kill()
            process.wait()
