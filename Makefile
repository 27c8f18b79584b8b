PYTHON ?= python3
JOBS ?= auto

VERIFY := .venv/verify/bin
DEEP := .venv/deep/bin
PEERS := .venv/peers/bin

.PHONY: verify coverage prove lint verify-deep peers bench docs clean

verify: lint
	$(VERIFY)/python -m pytest -q -n $(JOBS) --dist worksteal --report=build

coverage: .venv/verify/installed
	$(VERIFY)/python -m pytest -q -n $(JOBS) --dist worksteal --cov

prove:
	$(PYTHON) -m spec_tests.proofs.coq

lint: .venv/verify/installed
	$(VERIFY)/ruff check .
	$(VERIFY)/ruff format --check .
	$(VERIFY)/mypy --strict refimpl
	$(VERIFY)/lint-imports

verify-deep: verify coverage .venv/deep/installed
	$(DEEP)/python -m pytest -q -n $(JOBS) --dist worksteal -m deep
	$(DEEP)/python -m pytest -q -n $(JOBS) -m hypothesis --hypothesis-profile deep
	$(DEEP)/python -m spec_tests.tools.dozen
	$(DEEP)/python -m spec_tests.tools.mutation

peers: .venv/peers/installed
	-npm install --silent --no-package-lock --prefix adapters
	$(PEERS)/python -m pytest -q -rs -n $(JOBS) spec_tests/peers

bench: .venv/peers/installed
	$(PEERS)/python -m spec_tests.tools.benchmarks $(BENCH)

docs: .venv/verify/installed
	$(VERIFY)/python -m spec_tests.tools.handbook

clean:
	rm -rf .venv build dist mutants

.PRECIOUS: .venv/%/installed
.venv/%/installed: requirements/%.txt requirements/verify.txt
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	touch $@
