"""A class of 80 on a server on loopback, without and with three heavy visitors. It takes about five minutes."""

import asyncio
import os
import time
from functools import partial

import numpy as np
import psutil
from playwright.sync_api import expect

from benchmarks.memory import EVERY_PAIR, HEAVY_TABLE, MOST_MEGABYTES, edge_list, watched
from benchmarks.timing import Result
from tests.support.app import chromium, served
from tests.support.classroom import GRAPH, Researcher, Student, has_ended, own_file, server_at
from tests.support.scripted import ScriptedVisitor
from tests.support.shared_tab import SharedTab

VISITORS, RESEARCHERS, BROWSERS = 80, 2, 3
PAUSE, SECONDS = 10, 60  # Between one visitor's actions, on average; and of the whole lesson.
LONE_MOVES, VISITS = 100, 200


async def lone_seconds(address, number):
    async with Student(address, number) as student:
        await student.arrive()
        await student.upload_file()  # What is imported on first use is then in.
        for _ in range(LONE_MOVES // 2 + 1):
            await student.move_slider()
            await asyncio.sleep(0.1)
    return student.slider_seconds[1:]


async def study(student, end):
    await asyncio.sleep(student.random.uniform(0, PAUSE))
    async with student:
        await student.arrive()
        while time.monotonic() + (pause := student.random.uniform(0.5, 1.5) * PAUSE) < end:
            await asyncio.sleep(pause)
            await student.random.choice([student.step, student.move_slider, student.upload_file])()
        await asyncio.sleep(end - time.monotonic())


async def research(researcher, end):
    async with researcher:
        while time.monotonic() < end:
            await researcher.begin()
            # The first table is seen to its end, so that there is one to check.
            await researcher.watch(lambda: time.monotonic() < end or not researcher.tables_done)


async def burden(address, text, end):
    """Three heavy visitors: long fits for every core, large uploads, and a large completion."""

    async def fit():
        async with Researcher(address, 99, **HEAVY_TABLE) as visitor:
            await visitor.begin()
            await visitor.watch(lambda: time.monotonic() < end)
        return visitor.errors

    async def repeat(action):
        errors = []
        while time.monotonic() < end:
            async with ScriptedVisitor(address) as visitor:
                await action(visitor)
                await asyncio.sleep(PAUSE)
            errors += visitor.errors
        return errors

    async def upload(visitor):
        await visitor.open()
        await visitor.upload("large.csv", text)

    async def complete(visitor):
        await visitor.open("completion", **EVERY_PAIR, view="edges")

    return [error for errors in await asyncio.gather(fit(), repeat(upload), repeat(complete)) for error in errors]


def browse(address, ready):
    """Real browsers, in turn. They open before the lesson: on a class's own machines that costs the server little."""
    random = np.random.default_rng(0)
    with chromium() as browser:
        links = [f"graph={GRAPH}&seed={number}" for number in range(BROWSERS)]
        players = [SharedTab(browser, f"{address}/?{link}") for link in links]
        end = ready()
        for turn in range(SECONDS * BROWSERS // PAUSE):
            time.sleep(max(0, end - SECONDS + turn * PAUSE / BROWSERS - time.monotonic()))
            player, action = players[turn % BROWSERS], (turn // BROWSERS + turn) % 3
            if time.monotonic() > end:
                break
            if action == 0:
                step = player.step
                player.part("forward").click()
                player.expect_step(step + 1)
            elif action == 1:
                if "graph=upload" in player.page.url:
                    player.open(links[turn % BROWSERS])
                before = player.page.url
                player.page.get_by_role("slider", name="Nodes").press("PageDown")
                expect(player.page).not_to_have_url(before)
            else:
                player.upload(own_file(f"browser{turn}", random))
                player.page.wait_for_function(
                    "([root, name]) => root.player.run.names.includes(name)",
                    arg=[player.root.element_handle(), f"browser{turn}n0"],
                )
        faults = '[data-testid="stException"], .notice[role="alert"]'
        return [error for each in players for error in each.errors + each.page.locator(faults).all_inner_texts()]


async def lesson(address, heavy):
    large_file = heavy and edge_list(23)
    students = [Student(address, number) for number in range(10, 10 + VISITORS - RESEARCHERS - BROWSERS)]
    researchers = [Researcher(address, number) for number in range(RESEARCHERS)]
    loop = asyncio.get_running_loop()
    bell = loop.create_future()

    def ready():
        loop.call_soon_threadsafe(bell.set_result, end := time.monotonic() + SECONDS)
        return end

    browsing = asyncio.create_task(asyncio.to_thread(browse, address, ready))
    await asyncio.wait([bell, browsing], return_when=asyncio.FIRST_COMPLETED)
    end = bell.result() if bell.done() else browsing.result()
    doings = [*(study(each, end) for each in students), *(research(each, end) for each in researchers)]
    burdens = burden(address, large_file, end) if heavy else asyncio.sleep(0, [])
    seen_in_browsers, seen_by_the_heavy, *_ = await asyncio.gather(browsing, burdens, *doings)
    return students, researchers, seen_in_browsers + seen_by_the_heavy


async def megabytes_by_visit(address, server):
    sizes = []
    for number in range(100, 100 + 2 * VISITS):
        async with Student(address, number) as student:
            await student.arrive()
            await student.move_slider()
            await student.upload_file()
        assert not student.errors, student.errors
        sizes.append(server.memory_info().rss / 1e6)
    return sizes


def a_class(heavy):
    load = os.getloadavg()[0]
    with served() as address:
        server = server_at(address)
        lone = asyncio.run(lone_seconds(address, 8))
        (students, researchers, errors), sizes = asyncio.run(watched(partial(lesson, heavy=heavy), address))
        lone += asyncio.run(lone_seconds(address, 9))
        workers = server.children(recursive=True)
    psutil.wait_procs(workers, timeout=3)
    left = sum(not has_ended(worker) for worker in workers)
    for visitor in students + researchers:
        visitor.check()
        errors += visitor.errors

    crowded = [seconds for student in students for seconds in student.slider_seconds]
    (middle, high), (lone_middle, lone_high) = (1000 * np.percentile(each, [50, 95]) for each in (crowded, lone))
    detail = (
        f"{high:.0f} ms / {lone_high:.0f} ms; medians {middle:.0f} ms / {lone_middle:.0f} ms; "
        f"{len(crowded)} and {len(lone)} moves; load average {load:.1f} at the start."
    )
    crowd = f"{VISITORS} visitors{' and 3 heavy ones' if heavy else ''}"
    yield Result(f"Peak memory, {crowd}", max(sizes), MOST_MEGABYTES, " MB")
    yield Result(f"A slider's 95th percentile, {crowd} / one", high / lone_high, 5, "×", detail)
    tables = f"{sum(each.tables_done for each in researchers)} whole tables were checked."
    yield Result("Errors, and sights of another's work", len(errors), 0, "", " ".join([tables, *errors[:3]]))
    yield Result("Processes left by the stopped server", left, 0, "", f"It had {len(workers)}.")


def measure():
    for heavy in (False, True):
        yield from a_class(heavy)
    with served() as address:
        sizes = asyncio.run(megabytes_by_visit(address, server_at(address)))
    marks = {visit: sizes[visit - 1] for visit in (1, 50, 100, 150, VISITS, 300, 2 * VISITS)}
    detail = ", ".join(f"{size:.0f} MB after {visit}" for visit, size in marks.items())
    yield Result("Growth of memory from visit 150 to 200", 100 * (marks[VISITS] / marks[150] - 1), 2, "%", f"{detail}.")
