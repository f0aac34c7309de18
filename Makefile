PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin

.PHONY: lab test lint refresh site animation bench pins

lab: .venv/course
	"$(BIN)/jupyter" lab --allow-root --notebook-dir=notebooks \
		--MappingKernelManager.transport_encryption=auto \
		--LabApp.default_url=/lab/tree/00_start_here.ipynb $(ARGS)

test: .venv/dev
	"$(BIN)/python" -m pytest $(ARGS)

lint: .venv/dev
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings lessons_lib/live tests/benchmarks

refresh: .venv/course
	"$(BIN)/python" scripts/refresh.py $(or $(ARGS),notebooks/*.ipynb)

# Needs npm, for MathJax and Mermaid.
site: .venv/course
	"$(BIN)/python" -m scripts.export_site site

animation: .venv/dev
	"$(BIN)/python" -m tests.browser.record docs/lesson-1.gif

bench: .venv/bench
	"$(BIN)/python" -m tests.benchmarks.frames $(ARGS)
	"$(BIN)/python" -m tests.benchmarks.drawing
	"$(BIN)/python" -m tests.benchmarks.waiting
	"$(BIN)/python" -m tests.benchmarks.maths
	"$(BIN)/python" -m tests.benchmarks.classroom

# Needs uv.
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make pins" pyproject.toml
pins:
	$(COMPILE) --upgrade -o requirements.txt
	$(COMPILE) --upgrade --extra dev -c requirements.txt -o requirements-dev.txt
	$(COMPILE) --upgrade --extra bench -c requirements-dev.txt -o requirements-bench.txt

.venv/course: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("The course needs Python 3.11 or newer. Name one, as in: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet -r requirements.txt -e .
	touch $@

.venv/dev: .venv/course requirements-dev.txt
	"$(BIN)/python" -m pip install --quiet -r requirements-dev.txt
	touch $@

.venv/bench: .venv/dev requirements-bench.txt
	"$(BIN)/python" -m pip install --quiet -r requirements-bench.txt
	touch $@
