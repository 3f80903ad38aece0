PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

# Tests and benchmarks start many servers, and each would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run setup front services browsers types format docs wheel bench faults fixture
.PHONY: test test-rules test-served check check-python check-typescript

run: .venv/runnable front
	$(BIN)/rollwire serve --demo

test: services browsers
	@$(MAKE) --no-print-directory -j 3 test-served check test-rules

# Only these are traced for coverage. They share one process, since under xdist `no_cover` stops
# only one of a worker's two tracers.
test-rules: setup
	$(BIN)/pytest --quiet tests/rules --cov --cov-fail-under=95 --cov-report=term:skip-covered

# These spend much of their time waiting, so it takes more of them than there are cores.
test-served: setup front
	$(BIN)/pytest -n 3 --dist worksteal --ignore tests/rules

setup: .venv/installed node_modules/installed

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/runnable: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP_INSTALL) --editable .
	@touch $@

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP_INSTALL) --editable ".[dev]"
	@touch $@ .venv/runnable

node_modules/installed: package.json package-lock.json
	npm ci --include=dev --no-audit --no-fund --loglevel=error
	@touch $@

front: node_modules/installed
	node scripts/build.mjs

services:
	@sh scripts/install_missing.sh redis-server chromium caddy openssl

# The smoke tests need Firefox and WebKitGTK, which runs on Linux alone.
# Debian packages Chromium's headless shell, in which the browser tests are quicker.
browsers:
	@sh scripts/install_missing.sh firefox $(if $(filter Linux,$(shell uname)),WebKitWebDriver Xvfb) \
		$(if $(shell grep -sx ID=debian /etc/os-release),chromium-headless-shell)

types: setup
	$(BIN)/python scripts/typescript_types.py

format: setup
	$(BIN)/ruff check --quiet --fix --exit-zero .
	$(BIN)/ruff format --quiet .
	npx biome check --write .

foundry-module/node_modules/installed: foundry-module/package.json foundry-module/package-lock.json
	cd foundry-module && npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

check: check-python check-typescript

check-python: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Each of tsc's threads would work out the same types again.
check-typescript: types foundry-module/node_modules/installed
	npx biome ci --error-on-warnings .
	npx tsc --singleThreaded
	npx tsc --singleThreaded -p foundry-module

docs: setup front
	$(BIN)/python scripts/command_reference.py
	$(BIN)/python scripts/options_reference.py
	$(BIN)/python tests/pictures.py

wheel: setup
	$(BIN)/python -m build

benchmarks/node_modules/installed: benchmarks/package.json benchmarks/package-lock.json
	cd benchmarks && npm ci --no-audit --no-fund --loglevel=error
	@touch $@

# One workload, quickly: make bench ARGS="crowd --brief"
bench: services setup front benchmarks/node_modules/installed
	@node benchmarks/run.mjs $(ARGS)

# Another seed, for longer: make faults ARGS="--seed 2 --seconds 600"
faults: services setup
	@PYTHONPATH=tests $(BIN)/python -m faults.chaos $(ARGS)

# Run once for each new stored format, as it is released. The fixtures of older formats stay as they are.
fixture: services setup
	PYTHONPATH=tests $(BIN)/python -m ops.stored_fixture
