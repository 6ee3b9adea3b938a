import json
import os
import resource
import signal
import subprocess
import sys

import pytest

from graphtron import generate, run
from graphtron.cli import main
from graphtron.files.writing import write_whole

GRAPHTRON = (sys.executable, "-m", "graphtron")


@pytest.mark.slow
def test_a_full_disk_leaves_the_earlier_file(write, tmp_path):
    out = write("steps.csv", "earlier")
    done = subprocess.run(
        [*GRAPHTRON, "run", "--graph", "digits", "--out", out],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048)),
    )
    assert (done.returncode, out.read_text(), list(tmp_path.iterdir())) == (2, "earlier", [out])
    assert "File too large" in done.stderr


@pytest.mark.parametrize(
    ("name", "cause"), [("", "Is a directory"), ("new/", "Is a directory"), ("none/out.txt", "No such file")]
)
def test_a_bad_path_is_refused_before_the_work(tmp_path, capsys, monkeypatch, name, cause):
    monkeypatch.delattr("graphtron.cli.worst.search")
    assert main(["worst", "--graph", "star", "--out", f"{tmp_path}/{name}"]) == 2
    assert cause in capsys.readouterr().err


def test_a_link_and_a_files_permissions_stay(write, tmp_path):
    target, link = write("target", "old"), tmp_path / "link"
    target.chmod(0o640)
    link.symlink_to(target)
    write_whole(link, b"new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o640)


@pytest.mark.slow
def test_ctrl_c_gives_the_best_order_so_far(tmp_path):
    out = tmp_path / "order.txt"
    command = [
        *GRAPHTRON,
        "worst",
        "--graph",
        "planted-partition",
        "--set",
        "nodes=600",
        "--seconds",
        "3600",
        "--json",
        "--out",
        out,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as search:
        seen = b""
        while b"Searching" not in seen:
            seen += search.stderr.read1()
        search.send_signal(signal.SIGINT)
        try:
            printed, notes = search.communicate(timeout=120)
        finally:
            search.kill()
    found = json.loads(printed)
    assert search.returncode == 130 and b"best order found so far" in notes
    assert out.read_text().split() == found["order"]
    graph = generate("planted-partition", nodes=600)
    assert run(graph, order=list(map(int, found["order"]))).mistakes == found["mistakes"]
    assert run(graph, order="adversary").mistakes <= found["mistakes"] <= found["upper_bound"]
