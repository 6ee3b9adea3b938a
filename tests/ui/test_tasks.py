import ast
import os
import time
from functools import partial
from types import SimpleNamespace
from uuid import uuid4

import pytest

from graphtron import cache
from graphtron.errors import InputError
from tests.jobs.cluster import wait_for
from ui import ROOT
from ui.runtime import tasks
from ui.runtime.tasks import INLINE_SECONDS, Task, WorkerError
from ui.state.url_state import UrlState


@pytest.fixture
def name(monkeypatch):
    """A task name that no other test has used, for a visitor with an empty session."""
    monkeypatch.setattr(tasks.st, "session_state", {})
    return uuid4().hex


def process_id():
    return lambda progress: os.getpid()


def endless():
    def job(progress):
        while True:
            progress(0.5)
            time.sleep(0.01)

    return job


def raising(error):
    def job(progress):
        raise error

    return job


def finish(task):
    return task.wait(lambda share: None)


def test_jobs_run_here_until_their_total_cost_passes_the_limit(name):
    jobs = dict.fromkeys(["first", "second", "third", "no estimate"], process_id())
    task = Task(name, jobs, dict.fromkeys(["first", "second", "third"], 0.4 * INLINE_SECONDS))
    assert {"first", "second"} <= task.results.keys()
    results = finish(task)
    assert results.keys() == jobs.keys()
    assert {key for key in jobs if results[key] == os.getpid()} == {"first", "second"}


def test_a_second_visitor_finds_the_result_of_the_pool(name):
    first = finish(Task(name, {"job": process_id()}, {}))
    second = Task(name, {"job": raising(ZeroDivisionError())}, {})
    assert second.done and not second.running and second.results == first


def test_tasks_of_different_names_do_not_share_results(name):
    Task(name, {"job": lambda _: 1}, {"job": 0})
    assert Task(f"other {name}", {"job": lambda _: 2}, {"job": 0}).results == {"job": 2}


def test_a_visitor_keeps_results_that_the_cache_has_dropped(name):
    tasks.start(name, {"old": lambda _: 1}, {"old": 0})
    cache.clear()
    jobs = {"old": raising(ZeroDivisionError()), "new": lambda _: 2}
    assert tasks.start(name, jobs, dict.fromkeys(jobs, 0)).results == {"old": 1, "new": 2}


def test_the_same_jobs_go_on_and_other_jobs_replace_them(name):
    task = tasks.start(name, {"job": endless()})
    assert tasks.start(name, {"job": endless()}) is task and task.running
    tasks.stop(name)
    assert not task.running


def test_a_cancelled_task_stays_stopped_after_a_reload_until_it_is_resumed(name):
    start, url = partial(tasks.start, name, {"job": endless()}), UrlState.current()
    task = start()
    task.set_stopped(url, True)
    assert start() is task and not task.running and not task.done
    del tasks.st.session_state[f"task.{name}"]  # Only the address is left.
    task = start()
    assert not task.running
    task.set_stopped(url, False)
    assert start().running
    tasks.stop(name)


def test_a_result_of_the_pool_is_found_in_the_store_after_a_restart(name):
    first = finish(Task(name, {"job": process_id()}, {}))
    cache.clear()
    assert Task(name, {"job": raising(ZeroDivisionError())}, {}).results == first


def test_waiting_reports_progress_and_an_interruption_stops_the_jobs(name):
    def report(share):
        if share == 0.5:
            raise KeyboardInterrupt

    task = Task(name, {"job": endless()}, {})
    with pytest.raises(KeyboardInterrupt):
        task.wait(report)
    assert not task.running


def test_jobs_stop_when_the_tab_is_closed(name, monkeypatch):
    monkeypatch.setattr(tasks, "is_open", lambda session: False)
    monkeypatch.setattr("graphtron.jobs.batch._ABSENT_SECONDS", 0)
    task = Task(name, {"job": endless()}, {}, session="closed")
    wait_for(lambda: not task.running)
    assert task.must_restart and not task.done


@pytest.mark.parametrize(
    ("error", "shown", "message"),
    [
        (InputError("No edges."), InputError, "No edges."),
        (MemoryError("private"), WorkerError, "A worker failed with MemoryError."),
    ],
)
def test_bad_input_is_told_apart_from_a_failed_worker(name, error, shown, message):
    with pytest.raises(shown) as raised:
        finish(Task(name, {"job": raising(error)}, {}))
    assert str(raised.value) == message


@pytest.mark.parametrize(("place", "text"), [(2, "number 2 in the queue"), (0, "")])
def test_a_waiting_task_tells_its_place(name, monkeypatch, place, text):
    monkeypatch.setattr(tasks.Batch, "place", place)
    assert Task(name, {}, {}).place == text


@pytest.mark.parametrize(("visitors", "seconds"), [(1, 0.7), (2, 1.4), (80, 4)])
def test_polling_slows_with_the_number_of_visitors_who_wait(monkeypatch, visitors, seconds):
    owners = [(SimpleNamespace(running=True), visitor) for visitor in range(visitors) for _ in range(2)]
    owners.append((SimpleNamespace(running=False), "done"))
    monkeypatch.setattr(tasks, "_owners", SimpleNamespace(items=lambda: owners))
    assert tasks.poll_seconds() == pytest.approx(seconds)


@pytest.mark.parametrize("page", sorted((ROOT / "pages").glob("*.py")), ids=lambda page: page.stem)
def test_a_page_leaves_jobs_and_scripts_to_its_folder_in_ui(page):
    imports = [node for node in ast.walk(ast.parse(page.read_text(encoding="utf-8"))) if type(node) is ast.ImportFrom]
    names = [f"{node.module}.{alias.name}" for node in imports for alias in node.names]
    barred = ("ui.runtime", "graphtron.jobs", "graphtron.cache", "graphtron.workspace.scripts")
    assert names and [name for name in names if name.startswith(barred)] == []
