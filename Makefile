PYTHON ?= python3
MINUTES ?= 2
# The newest Python that all the libraries support.
NEWEST := 3.14
BIN := .venv/bin
# A new folder for each run, so that none is overwritten.
OUT := runs/skirmish-$(shell date +%Y%m%d-%H%M%S)
# The Node example's tests are skipped where there is no npm.
NODE_MODULES := $(if $(shell command -v npm),examples/node/node_modules)

# The tests start hundreds of Pythons, and each would compile every module that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint engines lowest newest models

run: .venv/.train
	$(BIN)/sparring train exalted/skirmish --minutes $(MINUTES) --out $(OUT)
	$(BIN)/sparring fight exalted/skirmish $(OUT)/policy.onnx greedy

test: .venv/.dev $(NODE_MODULES)
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	MYPYPATH=examples/brawl $(BIN)/mypy sparring benchmarks examples

# A quick slice of the tests, with the lowest versions of the libraries laid over those in .venv.
lowest: engines
	rm -rf .venv/lowest
	$(BIN)/python -m pip install -q --no-compile --no-warn-conflicts --target .venv/lowest $$($(BIN)/python tests/lowest_versions.py)
	PYTHONPATH=.venv/lowest $(BIN)/python -m pytest -q -p no:cacheprovider tests/test_libraries.py

# The same slice with the newest of everything. Without that Python on the PATH, micromamba fetches it.
newest: .venv/.dev
	rm -rf .venv/newest
	python$(NEWEST) -m venv .venv/newest || micromamba create -qy -p $(CURDIR)/.venv/newest -c conda-forge python=$(NEWEST) pip
	.venv/newest/bin/python -m pip install -q --no-compile -e ".[serve,report]" pytest httpx
	.venv/newest/bin/python -m pytest -q -p no:cacheprovider tests/test_libraries.py

# Compile now what the first fight would.
engines: .venv/.dev
	$(BIN)/python -m sparring fight exalted/duel trained tactician >/dev/null
	$(BIN)/python -m sparring fight momentum/duel trained tactician >/dev/null

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Sparring needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.train: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -c constraints.txt -e ".[train]"
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --no-compile -c constraints.txt -e ".[train,serve,report,web,ray,bench,dev]"
	touch $@ .venv/.train

examples/node/node_modules: examples/node/package.json
	cd examples/node && npm install --ignore-scripts --no-audit --no-fund
	touch $@

# The shipped opponents, side by side on two cores. Copy them to models/ to ship them.
models: .venv/.train
	$(MAKE) --jobs 2 runs/exalted/result.json runs/momentum/result.json

STEPS_exalted = 150000000
STEPS_momentum = 200000000

runs/%/result.json:
	$(BIN)/sparring train $*/random --recipe wide --steps $(STEPS_$*) --seed 0 --out $(@D)
