from types import SimpleNamespace

import numpy as np

from ui.runtime import tasks as page_progress


def test_a_waiting_task_tells_its_place():
    assert page_progress.place_in_queue(SimpleNamespace(place=2)) == "number 2 in the queue"


def test_earlier_results_are_kept_up_to_a_size(monkeypatch):
    monkeypatch.setattr(page_progress, "_BYTES_KEPT", 2_500_000)
    assert list(page_progress._newest({number: np.zeros(10**6, np.uint8) for number in range(5)})) == [3, 4]
    assert len(page_progress._newest(dict.fromkeys(range(5), np.zeros(10**6, np.uint8)))) == 5
