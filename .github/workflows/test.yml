name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: data/raw
          key: raw-${{ hashFiles('config.yaml') }}
      - run: make test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: differences
          path: tests/differences
          if-no-files-found: ignore
