"""A small class on a real server. benchmarks/classroom.py is the large one, with timings."""

import asyncio
import re

from tests.jobs.cluster import wait_for
from tests.support.app import in_own_loop
from tests.support.classroom import Researcher, Student, has_ended, server_at

ENDLESS = {"methods": "perceptron", "nodes": 400, "iterations": 5000, "trials": 200}


async def study(address, number):
    async with Student(address, number) as student:
        await student.arrive()
        for action in (student.move_slider, student.upload_file, student.move_slider):
            await action()
    return student


async def lesson(address):
    first, second = (Researcher(address, number, methods="logistic", trials=2) for number in (1, 2))
    async with first, second, Researcher(address, 0, **ENDLESS) as hog:
        await hog.begin()
        students = await asyncio.gather(*(study(address, number) for number in range(3, 7)))
        await hog.watch(lambda: not re.search(r"[1-9]\d* of 400", hog.text))
        for researcher in (first, second):
            await researcher.begin()
        async with asyncio.timeout(120):  # Were they to wait for its jobs, they would wait for minutes.
            await asyncio.gather(first.watch(), second.watch())
    assert first.tables_done == second.tables_done == 1
    return [*students, first, second]


async def leave_running(address, stop):
    async with Researcher(address, 7, **ENDLESS) as hog:
        await hog.begin()
        await hog.watch(lambda: not re.search(r"[1-9]\d* of 400", hog.text))
        stop()


def test_a_class_shares_the_pool_and_the_server_stops_cleanly(serve, capfd, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    with serve() as address:
        server = server_at(address)
        visitors = in_own_loop(lesson(address))
        workers = server.children(recursive=True)
        in_own_loop(leave_running(address, server.terminate))
        wait_for(lambda: all(map(has_ended, [server, *workers])))
    assert workers and [line for line in capfd.readouterr().err.splitlines() if "server started" not in line] == []
    for visitor in visitors:
        visitor.check()
        assert visitor.errors == []
