PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: install demo test lint docs catalogue

install: $(VENV)/installed

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev,grammar,model]'
	$(BIN)/python -m compileall -q reviewer glossary
	touch $@

demo: install
	cd examples/demo && $(abspath $(BIN))/reviewer check --exit-zero
	cd examples/demo && $(abspath $(BIN))/reviewer todo --to zh docs/zh_CN/serving.rst
	cd examples/demo && $(abspath $(BIN))/reviewer apply --diff ../demo-work-order.json

test: install
	$(BIN)/pytest --quiet --numprocesses auto -rs

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

docs: install
	$(BIN)/reviewer rule --all > docs/rules.md

# Then translate what is new: reviewer tui reviewer/locale
catalogue: install
	$(BIN)/python -m reviewer.locale.update
