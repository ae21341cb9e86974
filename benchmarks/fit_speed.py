"""Times the command `warpact fit`, and fills its table in docs/accuracy.md."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import warpact
from blocks import ROOT, fill
from warpact.reports.markup import Table

LEAST_SECONDS = 15  # quick work is repeated for this long, and its best time counts


def fit_seconds(file, env=None):
    command = [sys.executable, "-m", "warpact", "fit", file, "--cores=2"]
    began = time.perf_counter()
    subprocess.run(command, env=env, capture_output=True, check=True)
    return time.perf_counter() - began


def first_fit_seconds(file):
    """With an empty cache, so that every kernel must be compiled."""
    with TemporaryDirectory() as cache:
        return fit_seconds(file, os.environ | {"NUMBA_CACHE_DIR": cache})


def row(title, seconds_of, file):
    times = []
    while sum(times) < LEAST_SECONDS:
        times.append(seconds_of(file))
    cells = [title, f"{min(times):.3g} s"]
    print(*cells, sep=": ", flush=True)
    return cells


def saved_kr(folder, n, m):
    file = Path(folder, f"kr{n}.csv")
    warpact.write(warpact.generate("KR", n, m, seed=1), file)
    return file


def main():
    with TemporaryDirectory() as folder:
        small = saved_kr(folder, 100, 300)
        large = saved_kr(folder, 100_000, 500_000)
        rows = [
            row("KR, n = 100", fit_seconds, small),
            row("The same, compiling first", first_fit_seconds, small),
            row("The Internet, n = 3,213", fit_seconds, ROOT / "data/raw/as19980101.txt"),
            row("KR, n = 100,000, m = 500,000", fit_seconds, large),
        ]
    fill("docs/accuracy.md", "fit", Table("", ["Network", "Time"], rows).markdown())


if __name__ == "__main__":
    main()
