PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint requirements.lock

.PHONY: serve install test lint

serve: install
	@exec $(BIN)/treemend serve $(OPTIONS)

install: .venv/.installed

test: .venv/.test-tools node_modules/.installed
	@if command -v npm >/dev/null; then npm test; else echo "No Node.js: the editor's unit tests are skipped."; fi
	$(BIN)/pytest $(OPTIONS)

lint: .venv/.lint-tools node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	TREEMEND_DATA_DIR=.mypy_cache/data $(BIN)/treemend makemigrations --check --dry-run
	TREEMEND_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	npm run lint
	npm run typecheck

.venv/.installed: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Treemend needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	@echo "Installing into .venv. The first time takes a few minutes."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@sh scripts/install-torch.sh $(BIN)/pip
	@$(PIP) --editable .
	@touch $@

.venv/.test-tools: .venv/.installed
	$(PIP) --editable ".[test]"
	@touch $@

.venv/.lint-tools: .venv/.installed
	$(PIP) --editable ".[lint,production]"
	@touch $@

node_modules/.installed: package-lock.json
	@if command -v npm >/dev/null; then npm ci --no-audit --no-fund && touch $@; fi
