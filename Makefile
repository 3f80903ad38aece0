PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup front run types check format test

setup: .venv/installed node_modules/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	@touch $@

node_modules/installed: package.json package-lock.json
	npm ci --no-audit --no-fund --loglevel=error
	@touch $@

front: setup
	node scripts/build.mjs

run: front
	$(BIN)/rollwire serve --demo

types: setup
	$(BIN)/python scripts/typescript_types.py

format: setup
	$(BIN)/ruff check --quiet --fix --exit-zero .
	$(BIN)/ruff format --quiet .
	npx biome check --write .

check: types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npx biome ci --error-on-warnings .
	npx tsc

test: front check
	$(BIN)/pytest -n 2
