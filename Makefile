VENV_PYTHON := .venv/bin/python
RUNNER := MFJUDGE_MAKE=1 $(VENV_PYTHON) runner.py

# Without this check, a typo such as FILE=mine.py would silently judge another file.
TARGETS := help new judge run case stress watch copy test lint bench
VARIABLES := SOLUTION CASE INPUT NAME SEED PYTHON
COMMAND_LINE_VARIABLES := \
	$(foreach name,$(.VARIABLES),$(if $(findstring command,$(origin $(name))),$(name)))
UNKNOWN_ARGUMENTS := $(strip $(filter-out $(VARIABLES),$(COMMAND_LINE_VARIABLES)) \
	$(filter-out $(TARGETS),$(MAKECMDGOALS)))
define USAGE_ERROR
unknown target or variable: $(UNKNOWN_ARGUMENTS)
Targets: $(TARGETS)
Variables (in capital letters): $(VARIABLES)
To add a case, use `make case`. To select a file or a case, use a variable,
as in SOLUTION=mine.py or CASE=cases/01-example-1.yaml
endef
ifneq ($(UNKNOWN_ARGUMENTS),)
$(error $(USAGE_ERROR))
endif

# The values are passed through the environment, so that neither make nor the shell
# interprets their quotes, backticks or dollar signs. WSL exports an unrelated NAME.
override SOLUTION := $(value SOLUTION)
override SEED := $(value SEED)
override CASE := $(value CASE)
override INPUT := $(value INPUT)
override PYTHON := $(value PYTHON)
override NAME := $(if $(findstring command,$(origin NAME)),$(value NAME))
export SOLUTION SEED CASE INPUT PYTHON NAME
MAKEOVERRIDES :=
SOLUTION_OPTION := $${SOLUTION:+"--solution=$$SOLUTION"}
CASE_OPTION := $${CASE:+"--keyword=$$CASE"}
INPUT_ARGUMENT := $${INPUT:+-- "$$INPUT"}

# A stamp file records that the packages in pyproject.toml are installed. Its name has
# the Python version, because an in-place upgrade of Python leaves the packages behind.
PRINT_VENV_VERSION := $(VENV_PYTHON) -V 2>/dev/null | sed 's/[^ ]* \([0-9]*\.[0-9]*\).*/\1/'
STAMP := .venv/mfjudge-$(shell $(PRINT_VENV_VERSION))
CHECK_PYTHON := $(if $(PYTHON),check-python)
ENVIRONMENT := $(STAMP).done $(CHECK_PYTHON)

.PHONY: $(TARGETS) check-python
.NOTPARALLEL:
.SILENT:

help: ## list the targets
	sed -n 's/^\([a-z]*\):.*## /\1 /p' Makefile | \
	while read -r name description; do printf 'make %-7s %s\n' "$$name" "$$description"; done

new: $(ENVIRONMENT) ## create mine.py          [SOLUTION=file]
	$(RUNNER) new $${SOLUTION:+-- "$$SOLUTION"}

judge: $(ENVIRONMENT) ## judge your solution     [SOLUTION=file] [CASE=text]
	$(RUNNER) $(SOLUTION_OPTION) $(CASE_OPTION)

run: $(ENVIRONMENT) ## debug one case          [SOLUTION=file] [CASE=text | INPUT=text]
	$(RUNNER) run $(SOLUTION_OPTION) $(CASE_OPTION) $(INPUT_ARGUMENT)

case: $(ENVIRONMENT) ## add a case to cases/    [INPUT='U = [1], ...'] [NAME=text]
	$(RUNNER) add --name="$$NAME" $(INPUT_ARGUMENT)

stress: $(ENVIRONMENT) ## find a failing input    [SOLUTION=file] [SEED=n]
	$(RUNNER) stress $(SOLUTION_OPTION) $${SEED:+"--seed=$$SEED"}

watch: $(ENVIRONMENT) ## judge after every save  [SOLUTION=file] [CASE=text]
	$(RUNNER) watch $(SOLUTION_OPTION) $(CASE_OPTION)

copy: $(ENVIRONMENT) ## judge, copy if accepted [SOLUTION=file]
	$(RUNNER) copy $(SOLUTION_OPTION)

test: $(STAMP)-test.done $(CHECK_PYTHON) ## run the project's tests
	$(VENV_PYTHON) -m pytest -q

lint: $(STAMP)-lint.done $(CHECK_PYTHON) ## run ruff and mypy
	$(VENV_PYTHON) -m ruff check
	$(VENV_PYTHON) -m ruff format --check
	$(VENV_PYTHON) -m mypy

bench: $(STAMP)-test.done $(CHECK_PYTHON) ## run the benchmarks
	$(VENV_PYTHON) -m bench.run

# The bootstrap runs on the first candidate that passes the version check in `mfjudge`.
# If none passes, it runs on the default interpreter, which prints the requirement.
CANDIDATES := $(VENV_PYTHON) $(if $(PYTHON),"$$PYTHON",python3 python$$(cat .python-version))
BOOTSTRAP := python=$${PYTHON:-python3}; \
	for candidate in $(CANDIDATES); do \
		if "$$candidate" -c 'import mfjudge' 2>/dev/null; then python=$$candidate; break; fi; \
	done; \
	"$$python" -m mfjudge.environment.bootstrap
# The version is read again, because the recipe may have created the environment.
NEW_STAMP := .venv/mfjudge-$$($(PRINT_VENV_VERSION))

$(STAMP).done: pyproject.toml
	$(BOOTSTRAP) install .
	touch $(NEW_STAMP).done

$(STAMP)-%.done: pyproject.toml
	$(BOOTSTRAP) install '.[$*]'
	touch $(NEW_STAMP).done $(NEW_STAMP)-$*.done

check-python:
	$(VENV_PYTHON) -m mfjudge.environment.bootstrap check-python
