"""Heavy visitors, each kind on a new server: its peak memory, and how long others wait. It takes about 15 minutes.

Set MEMORY_CASES to the numbers of some cases, such as 1,3.
"""

import asyncio
import os
import time
from contextlib import AsyncExitStack, suppress

import numpy as np

from benchmarks.timing import Result
from tests.support.app import served
from tests.support.classroom import Researcher, Student, server_at
from tests.support.scripted import ScriptedVisitor

MOST_MEGABYTES, MOST_WAIT, MOST_SENT = 1_500, 6, 10
LARGE = {"graph": "clustered", "nodes": 2000}
HEAVY_TABLE = {"nodes": 2000, "methods": "dxg", "iterations": 5000, "trials": 2}
EVERY_PAIR = {**LARGE, "degree": 12, "method": "logistic", "count": 4_000_000}


def edge_list(megabytes):
    """A CSV file of about that size: random weighted edges among 100,000 nodes."""
    rng, rows = np.random.default_rng(0), int(megabytes * 2**20 / 18.8)
    ends, weights = rng.integers(100_000, size=(rows, 2)).tolist(), rng.integers(1000, 9999, size=rows).tolist()
    return "source,target,weight\n" + "".join(f"n{j},n{k},{w}\n" for (j, k), w in zip(ends, weights, strict=True))


def refusals(visitors):
    errors = [error for visitor in visitors for error in visitor.errors]
    unexpected = [error for error in errors if "no memory free" not in error and "Delete some" not in error]
    assert not unexpected, unexpected
    return f"{len(errors)} refusals."


async def one_tab_opens_a_file_24_times(address):
    text = edge_list(87)
    async with ScriptedVisitor(address) as visitor:
        await visitor.open()
        for number in range(24):
            await visitor.upload(f"{number}.csv", text)
            if visitor.errors:
                await visitor.click("Open a file")
    return refusals([visitor])


async def sixty_upload_and_leave(address):
    text, visitors = edge_list(23), [ScriptedVisitor(address) for _ in range(60)]
    for number, visitor in enumerate(visitors):
        async with visitor:
            await visitor.open()
            await visitor.upload(f"{number}.csv", text)
    return refusals(visitors)


async def thirty_upload_and_stay(address):
    text, visitors = edge_list(23), [ScriptedVisitor(address) for _ in range(30)]
    async with AsyncExitStack() as tabs:
        for number, visitor in enumerate(visitors):
            await (await tabs.enter_async_context(visitor)).open()
            with suppress(OSError):  # The upload itself was refused.
                await visitor.upload(f"{number}.csv", text)
        async with Student(address, 1) as student:
            await student.arrive()
            await student.move_slider()
        assert not student.errors
    return refusals(visitors)


async def eight_tabs_on_one_large_fit(address):
    async with AsyncExitStack() as tabs:
        visitors = [await tabs.enter_async_context(ScriptedVisitor(address)) for _ in range(8)]
        await asyncio.gather(*(visitor.open("completion", **LARGE, method="logistic") for visitor in visitors))
    return refusals(visitors)


async def a_short_fit_beside_long_ones(address):
    async def seconds(seed):
        async with ScriptedVisitor(address) as visitor:
            start = time.perf_counter()
            await visitor.open("completion", split_seed=seed)
            return time.perf_counter() - start

    alone = [await seconds(seed) for seed in (1, 2)][-1]
    async with Researcher(address, 0, **HEAVY_TABLE) as heavy:
        await heavy.begin()
        end = time.monotonic() + 15
        await heavy.watch(lambda: time.monotonic() < end)
        beside = max([await seconds(seed) for seed in (3, 4, 5)])
    return Result(
        "A short fit's delay beside long ones", beside - alone, MOST_WAIT, " s", f"{beside:.1f} s / {alone:.1f} s."
    )


async def every_pair_is_predicted(address):
    sent = {}
    for view in ("edges", "graph", "learning", "why"):
        async with ScriptedVisitor(address) as visitor:
            await visitor.open("completion", **EVERY_PAIR, view=view)
            sent[view] = visitor.bytes_received / 1e6
        refusals([visitor])
    detail = ", ".join(f"{view} {size:.1f} MB" for view, size in sent.items())
    return Result("The most sent for 4,000,000 predicted edges", max(sent.values()), MOST_SENT, " MB", f"{detail}.")


CASES = {
    "One tab opens an 87 MB file 24 times": one_tab_opens_a_file_24_times,
    "60 visitors upload 23 MB and leave": sixty_upload_and_leave,
    "30 visitors upload 23 MB and stay": thirty_upload_and_stay,
    "8 tabs on one fit of 2,000 nodes": eight_tabs_on_one_large_fit,
    "Long fits of 2,000 nodes on every core": a_short_fit_beside_long_ones,
    "4,000,000 predicted edges": every_pair_is_predicted,
}


async def watched(case, address):
    server, sizes = server_at(address), []
    work = asyncio.create_task(case(address))
    while not work.done():
        sizes.append(server.memory_info().rss / 1e6)
        await asyncio.wait([work], timeout=0.02)
    return work.result(), sizes


def measure():
    chosen = os.environ.get("MEMORY_CASES")
    for number, (title, case) in enumerate(CASES.items(), start=1):
        if chosen and str(number) not in chosen.split(","):
            continue
        with served() as address:
            outcome, sizes = asyncio.run(watched(case, address))
        peaks = ", ".join(f"{max(part):.0f}" for part in np.array_split(sizes, 4))
        detail = f"Peak in each quarter of the run: {peaks} MB. {outcome if isinstance(outcome, str) else ''}"
        yield Result(f"{title}: peak memory", max(sizes), MOST_MEGABYTES, " MB", detail.strip())
        if isinstance(outcome, Result):
            yield outcome
