from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[2] / "examples" / "tour.ipynb"


@pytest.mark.slow
def test_the_example_notebook_runs_and_shows_its_tables(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = NotebookClient(nbformat.read(NOTEBOOK, as_version=4), timeout=300).execute()
    results = [cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"]
    tables = [result["text/html"] for result in results if "text/html" in result]
    for table, words in zip(
        tables, ("Trace of graphtron", "TwoSteps", "bridges", "Refuted by", "predicted edge"), strict=True
    ):
        assert "<table" in table and words in table
