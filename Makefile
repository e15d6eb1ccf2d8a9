PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test hosts lint bench

$(BIN)/finchmem: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev: $(BIN)/finchmem
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

demo: $(BIN)/finchmem
	@$(BIN)/python examples/demo.py

test: .venv/dev
	$(BIN)/python -m pytest -q -n auto --dist worksteal

hosts: .venv/dev
	tests/hosts/run.sh $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(BIN)/finchmem
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/large_repository.py
	$(BIN)/python benchmarks/browse.py
