"""`make bench` runs every benchmark; `make bench ARGS=trace` runs one. Exits 1 if a target is missed."""

import importlib
import sys

NAMES = ("trace", "orders", "repaint", "reading", "search", "streaming", "inference", "quality")

results = []
for name in sys.argv[1:] or NAMES:
    for result in importlib.import_module(f"benchmarks.{name}").measure():
        print(result, flush=True)
        results.append(result)
sys.exit(not all(result.met for result in results))
