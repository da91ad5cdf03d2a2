PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/.installed
	@$(BIN)/merlion serve

test: .venv/.installed-dev
	$(BIN)/pytest -n auto

lint: .venv/.installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy twisted/plugins/merlion_plugin.py
	$(BIN)/lint-imports
	npx eslint .
	npx prettier --check "merlion/web/static/**/*.{css,html,js}"
	npx tsc

bench: .venv/.installed-dev
	$(BIN)/python -m tests.bench.engine
	$(BIN)/python -m tests.bench.npcs
	$(BIN)/python -m tests.bench.tournament
	$(BIN)/python -m tests.bench.intervals

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: setup.cfg | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.installed-dev: setup.cfg | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ .venv/.installed

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
