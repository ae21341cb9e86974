name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: data/raw
          key: raw-${{ hashFiles('config.yaml') }}
      # The tests of a full disk mount a small one, in a namespace of their own.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # A test compiles the LaTeX tables.
      - run: sudo apt-get update && sudo apt-get install -y texlive-latex-recommended
      - run: make test test-install
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: differences
          path: tests/differences
          if-no-files-found: ignore

  # Windows and macOS run only the quick tests, on wheels from pip.
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install --constraint envs/requirements.txt --editable ".[dev]"
      # With CI set, a test that needs graph-tool or the real networks would fail, and not skip.
      - run: env -u CI python -m pytest
        shell: bash
