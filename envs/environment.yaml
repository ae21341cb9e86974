# What the workflow needs, with floors. `make pins` solves this into the exact pins beside it.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - graph-tool-base=2.98  # conda picks the build for this processor
  - numpy>=2.4.5
  - scipy>=1.15
  - numba>=0.64
  - python-igraph>=1.0
  - leidenalg=0.11
  - pandas>=3.0
  - matplotlib-base>=3.10
  - packaging<26  # Snakemake's cap
  - pip
  - pip:
      - -e ..[dev]  # pyproject.toml names the rest
