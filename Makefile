# Every target sets up what it needs. Only Python 3.11+, git and make must be there.
PYTHON ?= python3
VENV ?= .venv
DIR ?= .
BIN := $(VENV)/bin
CLIENTS ?= @anthropic-ai/claude-code @openai/codex @google/gemini-cli opencode-ai

.PHONY: demo run test lint format screenshots bench fuzz test-agent test-gsd clean

demo: $(VENV)/.installed
	@$(BIN)/bearings demo

run: $(VENV)/.installed
	@$(BIN)/bearings -C "$(DIR:~/%=$(HOME)/%)"

test: $(VENV)/.developing
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.developing
	$(BIN)/ruff check --fix --quiet .
	$(BIN)/ruff format .

screenshots: $(VENV)/.developing
	$(BIN)/python -m tests.screenshots

bench: $(VENV)/.developing
	$(BIN)/python -m tests.bench $(ARGS)

fuzz: $(VENV)/.developing
	$(BIN)/pip install --quiet atheris
	$(BIN)/python -m tests.fuzz $(ARGS)

test-agent: $(VENV)/.developing
	npm install --prefix .agent --no-audit --no-fund $(CLIENTS)
	BEARINGS_TEST_CLIENTS="$(CURDIR)/.agent/node_modules/.bin" $(BIN)/pytest -q -m agent tests/agent $(ARGS)

test-gsd: $(VENV)/.developing
	npm install --prefix .agent/gsd --no-audit --no-fund --ignore-scripts @opengsd/gsd-core
	BEARINGS_TEST_NODE="$$(command -v node)" BEARINGS_TEST_GSD="$(CURDIR)/.agent/gsd/node_modules/@opengsd/gsd-core" \
		$(BIN)/pytest -q -m gsd tests/sources/gsd

clean:
	rm -rf .venv .venv-* .bench .fuzz .agent dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.developing: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/.installed
