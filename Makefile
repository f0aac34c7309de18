PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
# The tests run side by side, so each keeps to one thread.
PYTEST := OPENBLAS_NUM_THREADS=1 "$(BIN)/python" -m pytest --dist loadgroup --no-loadscope-reorder
# pip compiles on one core, and every package's own tests too, which takes most of its time.
# A file that does not compile is passed over, as pip does.
INSTALL := "$(BIN)/python" -m pip install --quiet --no-compile
TO_BYTECODE := "$(BIN)/python" -W ignore -m compileall -qq -j0 -x "site-packages/.*/tests/" .venv/lib lessons_lib || true

.PHONY: lab test check hosts lint refresh site assignment animation bench pins

lab: .venv/course
	"$(BIN)/lessons" notebooks -- $(ARGS)

test: .venv/dev
	$(PYTEST) -n 3 $(ARGS)

# One lesson, as in: make check LESSON=03
check: .venv/dev
	$(PYTEST) -q --ignore tests/browser -k "[$(LESSON)] or $(LESSON)_ or test_$(patsubst notebooks/$(LESSON)_%.ipynb,%,$(wildcard notebooks/$(LESSON)_*.ipynb)).py"

hosts: .venv/dev
	$(PYTEST) -n 2 tests/hosts/test_*.py $(ARGS)

lint: .venv/dev
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"
	npx --yes @biomejs/biome@2.6.13 lint --error-on-warnings lessons_lib/live lessons_lib/front scripts/site/site.js tests/benchmarks

refresh: .venv/course
	"$(BIN)/python" -m scripts.refresh $(ARGS)

# Needs npm, for KaTeX.
site: .venv/course
	"$(BIN)/python" -m scripts.site site $(ARGS)

# As in: make assignment LESSON=01
assignment: .venv/marking
	"$(BIN)/python" -m scripts.assignment $(LESSON) marking

animation: .venv/dev
	"$(BIN)/python" -m tests.browser.record docs/lesson-1.gif

bench: .venv/bench
	"$(BIN)/python" -m tests.benchmarks.frames $(ARGS)
	"$(BIN)/python" -m tests.benchmarks.drawing
	"$(BIN)/python" -m tests.benchmarks.waiting
	"$(BIN)/python" -m tests.benchmarks.starting
	"$(BIN)/python" -m tests.benchmarks.phone
	"$(BIN)/python" -m tests.benchmarks.checking
	"$(BIN)/python" -m tests.benchmarks.maths
	"$(BIN)/python" -m tests.benchmarks.classroom

# The pins also serve Binder, whose newest Python is 3.14.
COMPILE := "$(BIN)/uv" pip compile --quiet --universal --python-version 3.14 --no-annotate \
	--custom-compile-command "make pins" --group pins pyproject.toml
pins: .venv/dev
	$(COMPILE) --upgrade -o requirements.txt
	$(COMPILE) --upgrade --extra dev -c requirements.txt -o requirements-dev.txt
	$(COMPILE) --upgrade --extra bench -c requirements-dev.txt -o requirements-bench.txt

.venv/python: .python-version
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("The course needs Python 3.15 or newer. Name one, as in: make lab PYTHON=python3.15")'
	$(PYTHON) -m venv --clear .venv
	touch $@

# Installing copies lessons_lib/front to where JupyterLab finds it.
.venv/course: .venv/python requirements.txt pyproject.toml $(wildcard lessons_lib/front/*)
	$(INSTALL) -r requirements.txt -e .
	$(TO_BYTECODE)
	touch $@

.venv/dev: .venv/course requirements-dev.txt
	$(INSTALL) -r requirements-dev.txt
	$(TO_BYTECODE)
	touch $@

.venv/marking: .venv/course
	$(INSTALL) -c requirements.txt -e ".[marking]"
	$(TO_BYTECODE)
	touch $@

.venv/bench: .venv/dev requirements-bench.txt
	$(INSTALL) -r requirements-bench.txt
	$(TO_BYTECODE)
	touch $@
