PYTHON ?= python3
BIN := .venv/bin

.PHONY: run install test lint

run: install
	@exec $(BIN)/rubricate serve $(ARGS)

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Rubricate needs Python 3.11 or later. Name one with PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --requirement requirements.txt
	$(BIN)/pip install --no-deps --editable .
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install --requirement requirements-dev.txt
	touch $@
