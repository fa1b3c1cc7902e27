PYTHON ?= python3
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
READY := .venv/.ready
DEMO := .tools/demo
PIP := -m pip install --quiet --disable-pip-version-check
SELECT := not agents and not slow
# Tests start moh hundreds of times, and would compile it each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-all test-agents test-windows lint docs lock

demo: $(DEMO)/.ready
	@$(DEMO)/$(SCRIPTS)/python scripts/demo.py

test: $(READY)
	$(BIN)/python -m pytest -q -n auto -m "$(SELECT)"

test-all:
	$(MAKE) test SELECT="not agents"

# Drives the real agent clients against a mock model. Needs Linux, root and npm.
test-agents: $(READY)
	tests/clients/run.sh $(BIN)/python

# Runs what needs no git on a Windows Python. Needs Wine and micromamba.
test-windows: $(READY)
	tests/windows/run.sh $(BIN)/uv

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict moh

docs: $(READY)
	$(BIN)/python scripts/command_reference.py > docs/commands.md
	$(BIN)/python scripts/plugins.py
	TERM=xterm-256color $(BIN)/python scripts/picture.py > docs/terminal.svg

lock: $(READY)
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --group dev \
		--no-annotate --custom-compile-command "make lock" pyproject.toml -o requirements.lock

$(READY): pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/python $(PIP) -r requirements.lock
	$(BIN)/python $(PIP) --no-deps --no-build-isolation -e .
	touch $@

# Only what a user installs, so that the demo starts quickly.
$(DEMO)/.ready: pyproject.toml requirements.lock
	$(PYTHON) -m venv $(DEMO)
	$(DEMO)/$(SCRIPTS)/python $(PIP) -c requirements.lock -e .
	touch $@
