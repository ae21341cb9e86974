# `make` reproduces the paper, and `make test` checks the project. Both first set up .venv/.
CORES ?= all
# envs/create.sh finds CONDA and PYTHON, unless you name them.
BASE_PYTHON := $(or $(PYTHON),python3)

RUN := .venv/bin/python -m
SCRIPT := PYTHONPATH=docs .venv/bin/python
READY := .venv/.ready
# The exact pins are for Linux on x86-64. Elsewhere the floors are solved afresh.
CONDA_ENV := envs/$(if $(filter Linux-x86_64,$(shell uname -s)-$(shell uname -m)),linux-64,environment).yaml

.PHONY: all setup lint test test-cluster test-install baseline docs portraits benchmark confusion dynamics survey histories pins

# With exec, a signal to make reaches the workflow and not a shell.
all: $(READY)
	@exec $(RUN) warpact reproduce --cores $(CORES) $(ARGS)

setup: $(READY)

$(READY): pyproject.toml $(CONDA_ENV) envs/requirements.txt
	@sh envs/create.sh .venv $(CONDA_ENV) envs/requirements.txt
	@$(RUN) pip install --quiet --no-deps --no-build-isolation --editable .
	@touch $@

lint: $(READY)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	.venv/bin/snakefmt --check Snakefile workflow
	$(RUN) snakemake --lint

# The raw files are fetched first, since the tests themselves reach no other host.
# Outside CI, the tests that need a missing file are skipped.
test: lint
	$(RUN) snakemake --cores $(CORES) --quiet all -- raw_data $(if $(CI),,|| true)
	$(RUN) pytest -m '' tests/unit src/warpact tests/workflow

# Needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
test-cluster: $(READY)
	tests/cluster/with-slurm.sh $(RUN) pytest tests/cluster

# Installs the last commit by its git address, and the working tree as a wheel.
# With micromamba, it also gets conda, and has Snakemake make the environment for --sdm conda.
test-install: $(READY)
	rm -rf build/install
	$(RUN) pip wheel --quiet --no-deps --wheel-dir build/install .
	$(BASE_PYTHON) -m venv build/install/wheel
	build/install/wheel/bin/python -m pip install --quiet build/install/*.whl
	$(BASE_PYTHON) -m venv build/install/git
	build/install/git/bin/python -m pip install --quiet "git+$$($(BASE_PYTHON) -c 'import pathlib; print(pathlib.Path.cwd().as_uri())')"
	$(if $(shell which micromamba),tests/installed/prepare-conda.sh build/install)
	$(RUN) pytest tests/installed
	rm -rf build/install

benchmark: $(READY)
	$(RUN) snakemake --cores $(CORES) --quiet all -- raw_data
	$(RUN) venv --system-site-packages build/peers
	build/peers/bin/python -m pip install --quiet 'pip>=25.1'
	build/peers/bin/python -m pip install --quiet --no-warn-conflicts --group benchmark
	$(SCRIPT) benchmarks/speed.py --peers build/peers/bin/python
	$(SCRIPT) benchmarks/fit_speed.py
	$(RUN) venv --clear build/pip
	build/pip/bin/python -m pip install --quiet --constraint envs/requirements.txt --editable .
	$(SCRIPT) benchmarks/pip_speed.py build/pip/bin/python

confusion: $(READY)
	$(SCRIPT) benchmarks/confusion.py

dynamics: $(READY)
	$(SCRIPT) benchmarks/dynamics_accuracy.py
	$(SCRIPT) benchmarks/dynamics_speed.py

survey histories: $(READY)
	$(RUN) warpact reproduce --cores $(CORES) $@
	$(SCRIPT) docs/$@.py

baseline: all
	$(SCRIPT) tests/regression.py
	$(SCRIPT) tests/quoted.py

# The docs' tables follow from the declarations and from tests/baseline/, so this runs no workflow.
docs: $(READY)
	$(SCRIPT) tests/quoted.py

portraits: $(READY)
	$(RUN) warpact reproduce --cores $(CORES) portraits
	cp results/portraits/*.json data/portraits/

# Needs micromamba, mamba or conda, and PYTHON at the oldest version that we support.
# The pins must suit any x86-64 processor, so the solver is told that this is the oldest kind.
pins:
	rm -rf build/pins
	CONDA_OVERRIDE_ARCHSPEC=x86_64 sh envs/create.sh build/pins/conda envs/environment.yaml envs/requirements.txt
	test -d build/pins/conda/conda-meta
	build/pins/conda/bin/python envs/pin.py > envs/linux-64.yaml
	$(BASE_PYTHON) -m venv build/pins/pip
	build/pins/pip/bin/python -m pip install --quiet '.[dev]'
	build/pins/pip/bin/python envs/pin.py > envs/requirements.txt
	rm -rf build/pins
