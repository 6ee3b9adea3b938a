import gzip
import io
import os
import pickle
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy.io import savemat

from tests.support.graph_files import written, zipped

UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from graphtron import InputError, read_graph
for path in sys.argv[1:]:
    try:
        print(read_graph(path))
    except InputError as error:
        print(error)
"""


def npy(array, declared=None):
    stream = io.BytesIO()
    if declared:
        np.lib.format.write_array_header_1_0(stream, {"descr": "<f8", "fortran_order": False, "shape": declared})
    else:
        np.save(stream, array)
    return stream.getvalue()


def csr(shape, indices):
    parts = {"format": "csr", "shape": shape, "data": [1.0], "indices": indices, "indptr": [0, 1, 1]}
    return zipped({f"{name}.npy": npy(np.array(part)) for name, part in parts.items()})


def workbook_with_an_entity():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["a", "b"])
    book.save(stream)
    archive = zipfile.ZipFile(stream)
    members = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    return zipped(members | {sheet: b'<!DOCTYPE x [<!ENTITY e "e">]>' + members[sheet][members[sheet].index(b"<w") :]})


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_input_past_a_limit_is_refused_within_a_gigabyte(write):
    megabyte = bytes(2**20)
    refusals = {
        "big.gz": (gzip.compress(megabyte) * 2000, "unzipped, the file is larger"),
        "big.xlsx": (zipped({"xl/workbook.xml": megabyte * 101}), "unzipped, the file is larger"),
        "big.zip": (zipped({"edges.csv": megabyte * 101}), "unzipped, the file is larger"),
        "inner.zip": (zipped({"edges.gz": gzip.compress(megabyte) * 2000}), "unzipped, the file is larger"),
        "many.zip": (zipped({f"{number}.csv": "" for number in range(1001)}), "1,000 files"),
        "big.mat": (written(savemat, {"A": np.zeros((3700, 3700))}, do_compression=True), "unzipped, the file is"),
        "cut.gz": (gzip.compress(b"a,b\n" * 99)[:-9], "damaged"),
        "long.csv": (b"a,b\n" * 5_000_002, "5,000,000 rows"),
        "wide.csv": (b"a," * 10**6, "20,000 columns"),
        "ragged.csv": (b"a,b\n" * 9_000 + b"a," * 9_000, "30,000,000 cells"),
        "huge.mtx": (
            f"%%MatrixMarket matrix coordinate\n{10**12} {10**12} 1\n1 2 1",
            "2,000,000 nodes",
        ),
        "dense.mtx": (b"%%MatrixMarket matrix array real general\n99999 99999\n1", "5,000,000 edges"),
        "huge.net": (b"*Vertices 1000000000000\n*Edges\n1 2", "2,000,000 nodes"),
        "huge.npy": (npy(None, declared=(10**6, 10**6)), "30,000,000 cells"),
        "huge.npz": (csr((10**12, 10**12), [1]), "2,000,000 nodes"),
        "astray.npz": (csr((2, 2), [10**9]), "cannot be read as a sparse matrix"),
        "objects.npy": (npy(np.array([{}])), "pickled"),
        "graph.pkl": (pickle.dumps({}), "pickle"),
        "deep.json": (b"[" * 10**6, "100 levels"),
        "deep.gml": (b"graph [ " * 10**6, "100 levels"),
        "deep.graphml": (b"<graphml>" + b"<a>" * 10**6, "100 levels"),
        "entity.gexf": (b'<!DOCTYPE gexf [<!ENTITY e "e">]><gexf>&e;</gexf>', "entities"),
        "entity.xlsx": (workbook_with_an_entity(), "Entities"),
    }
    paths = [write(name, content) for name, (content, _) in refusals.items()]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Each thread reserves address space.
    child = subprocess.run([sys.executable, "-c", UNDER_A_CAP, *paths], capture_output=True, text=True, env=environment)
    assert child.returncode == 0, child.stderr
    for message, (_, cause) in zip(child.stdout.splitlines(), refusals.values(), strict=True):
        assert cause in message
