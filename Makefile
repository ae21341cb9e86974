# `make` reproduces the paper, and `make test` checks the project. Both first set up .venv/.
CORES ?= all
PYTHON ?= python3
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(if $(shell command -v $(tool)),$(tool))))

RUN := .venv/bin/python -m
SCRIPT := PYTHONPATH=docs .venv/bin/python
READY := .venv/.ready
REQUIRED := data={required: [war, trade, internet, bitcoin_alpha]}
# The exact pins are for Linux on x86-64. Elsewhere the floors are solved afresh.
CONDA_ENV := envs/$(if $(filter Linux-x86_64,$(shell uname -s)-$(shell uname -m)),linux-64,environment).yaml

.PHONY: all setup lint test test-cluster test-install baseline benchmark confusion pins

all: $(READY)
	$(RUN) snakemake --cores $(CORES) $(ARGS)

setup: $(READY)

$(READY): pyproject.toml $(CONDA_ENV) envs/requirements.txt
	rm -rf .venv
ifneq ($(CONDA),)
	$(CONDA) env create --yes --quiet --prefix ./.venv --file $(CONDA_ENV)
else
	$(PYTHON) -m venv .venv
	$(RUN) pip install --quiet --requirement envs/requirements.txt
endif
	$(RUN) pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

lint: $(READY)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	.venv/bin/snakefmt --check Snakefile workflow
	$(RUN) snakemake --lint

# The raw files are fetched first, since the tests themselves reach no other host.
test: lint
	$(RUN) snakemake --cores $(CORES) --quiet all $(if $(CI),--config '$(REQUIRED)') -- raw_data
	$(RUN) pytest -m '' tests/unit src/warpact tests/workflow

# Needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
test-cluster: $(READY)
	tests/cluster/with-slurm.sh $(RUN) pytest tests/cluster

# Installs the last commit by its git address, and the working tree as a wheel.
test-install: $(READY)
	rm -rf build/install
	$(RUN) pip wheel --quiet --no-deps --wheel-dir build/install .
	$(PYTHON) -m venv build/install/wheel
	build/install/wheel/bin/python -m pip install --quiet build/install/*.whl
	$(PYTHON) -m venv build/install/git
	build/install/git/bin/python -m pip install --quiet "git+$$($(PYTHON) -c 'import pathlib; print(pathlib.Path.cwd().as_uri())')"
	$(RUN) pytest tests/installed
	rm -rf build/install

benchmark: $(READY)
	$(RUN) snakemake --cores $(CORES) --quiet all --config '$(REQUIRED)' -- raw_data
	$(RUN) venv --system-site-packages build/peers
	build/peers/bin/python -m pip install --quiet 'pip>=25.1'
	build/peers/bin/python -m pip install --quiet --no-warn-conflicts --group benchmark
	$(SCRIPT) benchmarks/speed.py build/peers/bin/python

confusion: $(READY)
	$(SCRIPT) benchmarks/confusion.py

baseline: all
	$(SCRIPT) tests/regression.py
	$(SCRIPT) tests/quoted.py

# Needs micromamba, mamba or conda, and PYTHON at the oldest version that we support.
pins:
	rm -rf build/pins
	$(CONDA) env create --yes --quiet --prefix ./build/pins/conda --file envs/environment.yaml
	build/pins/conda/bin/python envs/pin.py > envs/linux-64.yaml
	$(PYTHON) -m venv build/pins/pip
	build/pins/pip/bin/python -m pip install --quiet '.[dev]'
	build/pins/pip/bin/python envs/pin.py > envs/requirements.txt
	rm -rf build/pins
