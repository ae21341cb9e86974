"""Times `fit` beside that of release 0.2.0, and fills docs/performance.md."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import warpact
from blocks import ROOT, fill
from warpact.models.catalogue import DEFAULT_MODELS
from warpact.reports.markup import Table

RELEASE = "6fe8cb0"
ITS_MODELS = [name for name in DEFAULT_MODELS if name not in ("DUP", "PLANE", "BLOCKS", "GROUPS")]
LEAST_SECONDS = 15  # quick work is repeated for this long, and its best time counts
IN_PYTHON = """
import sys, time, warpact
network, models = warpact.read(sys.argv[1]), sys.argv[2].split(",")
for seed in range(2):
    began = time.perf_counter()
    str(warpact.fit(network, models, seed=seed))
print(time.perf_counter() - began)
"""


def install_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
    subprocess.run([*pip, folder / "src", "webencodings"], check=True)
    return folder / "src"


def python(source, *arguments, **env):
    env = os.environ | {"PYTHONPATH": str(source), **env}
    return subprocess.check_output([sys.executable, *arguments], env=env, stderr=subprocess.DEVNULL)


def command(source, file, models, **env):
    began = time.perf_counter()
    python(source, "-m", "warpact", "fit", file, "--cores=2", "--models", ",".join(models), **env)
    return time.perf_counter() - began


def first_command(source, file, models):
    with TemporaryDirectory() as kernels:
        return command(source, file, models, NUMBA_CACHE_DIR=kernels)


def function(source, file, models):
    return float(python(source, "-c", IN_PYTHON, file, ",".join(models)))


def best_time(work, *arguments):
    times = []
    while sum(times) < LEAST_SECONDS:
        times.append(work(*arguments))
    return min(times)


def rows(folder):
    release, ours = install_release(folder), ROOT / "src"
    runs = [(release, ITS_MODELS), (ours, ITS_MODELS), (ours, DEFAULT_MODELS)]
    small, large = folder / "small.csv", folder / "large.csv"
    warpact.write(warpact.generate("KR", 100, 300, seed=1), small)
    warpact.write(warpact.generate("KR", 100_000, 500_000, seed=1), large)
    for title, work, file in [
        ("KR, n = 100, in Python on one core", function, small),
        ("KR, n = 100", command, small),
        ("The same, compiling first", first_command, small),
        ("The Internet, n = 3,213", command, ROOT / "data/raw/as19980101.txt"),
        ("KR, n = 100,000, m = 500,000", command, large),
    ]:
        before, *now = (best_time(work, source, file, models) for source, models in runs)
        row = [title, f"{before:.3g} s", *(f"{x:.3g} s: {before / x:.1f} ×" for x in now)]
        print(*row, sep="; ", flush=True)
        yield row


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        header = ["Network", "0.2.0", "Now, with its models", "With all"]
        table = Table("", header, list(rows(Path(folder))))
    fill("docs/performance.md", "fit", table.markdown())
