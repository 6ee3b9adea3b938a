PYTHON ?= python3
BIN := .venv/bin
AXE := .venv/node_modules/axe-core/axe.min.js

.PHONY: run test lint bench animation

run: .venv/.app
	$(BIN)/graphtron $(ARGS)

test: .venv/.dev $(AXE)
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.peers
	$(BIN)/python -m benchmarks $(ARGS)

animation: .venv/.dev
	$(BIN)/python -m docs.animation

$(BIN)/pip:
	@$(PYTHON) check_platform.py
	$(PYTHON) -m venv .venv

.venv/.peers: .venv/.dev
	$(BIN)/pip install scikit-network
	touch $@

# Without npm, the accessibility tests skip.
$(AXE): | $(BIN)/pip
	-npm install --silent --no-save --prefix .venv axe-core@4

.venv/.app: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install -r requirements.txt
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --no-compile -e '.[dev]'
	touch $@ .venv/.app
