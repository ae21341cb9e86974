"""How fast is `dynamics`? Writes the table of times in docs/dynamics.md."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from records import barabasi
from scipy.spatial import Delaunay
from statsmodels.discrete.conditional_models import ConditionalLogit

import warpact
from blocks import fill
from warpact.reports.markup import Table


def command(*words):
    """The processor time of the whole command, in seconds, and its memory, in GB."""
    line = [sys.executable, "-m", "warpact", "dynamics", *map(str, words)]
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, line
    return [f"{usage.ru_utime + usage.ru_stime:.1f}", f"{usage.ru_maxrss / 2**20:.2f}"]


def messages(m, rng):
    """Each edge has its own time, and most join older nodes."""
    ends = (rng.random((m, 2)) ** 3 * (20 + np.arange(m)[:, None] / 10)).astype(int)
    return pd.DataFrame({"source": ends[:, 0], "target": ends[:, 1], "time": np.arange(m)})


def territory(n, merges, rng):
    """A planar map in which neighbours merge, each pair at its own time."""
    triangles = Delaunay(rng.random((n, 2))).simplices
    edges = warpact.Network(n, np.r_[triangles[:, :2], triangles[:, 1:], triangles[:, ::2]])
    edges, pairs, taken = edges.simple().edges, [], set()
    for pair in rng.permutation(edges).tolist():
        if len(pairs) < merges and taken.isdisjoint(pair):
            pairs.append(pair)
            taken.update(pair)
    table = pd.DataFrame(pairs, columns=["node", "into"]).reset_index(names="time")
    return pd.DataFrame(edges, columns=["source", "target"]), table


def beside_statsmodels(n):
    """Both fit a tree's arrivals. Ours reads the log, and makes its intervals and checks too."""
    log = barabasi(n, 1, 1.0, seed=1)
    degrees, sets = np.zeros(n), []
    for old, new in np.sort(log[["source", "target"]]):
        if new > 1:
            sets.append(np.c_[np.arange(new) == old, np.log(degrees[:new]), np.full(new, new)])
        degrees[[old, new]] += 1
    chosen, logs, groups = np.concatenate(sets).T
    warpact.dynamics(log.head(50))  # loads the compiled code
    began = time.process_time()
    ours = warpact.dynamics(log).rules["estimate"].iloc[0]
    between = time.process_time()
    [theirs] = ConditionalLogit(chosen, logs[:, None], groups=groups).fit(disp=False).params
    assert abs(ours - theirs) < 1e-3
    return between - began, time.process_time() - between


def measure(folder):
    rng, rows, file = np.random.default_rng(1), [], folder / "edges.csv"
    logs = {
        "Barabasi": lambda m: barabasi(m // 4, 4, 1.0, 1),
        "messages": lambda m: messages(m, rng),
    }
    barabasi(100, 2, 1.0, 1).to_csv(file, index=False)
    command(file)  # compiles
    for name, log in logs.items():
        for m in (10**4, 10**5, 10**6):
            log(m).to_csv(file, index=False)
            rows.append([f"{name}, {m:,} edges", *command(file, "-o", folder / "page")])
    borders, merges = territory(36_552, 840, rng)
    borders.to_csv(file, index=False)
    merges.to_csv(folder / "merges.csv", index=False)
    timed = command(file, "--merges", folder / "merges.csv", "-o", folder / "page")
    rows.append(["840 merges among 36,552 nodes", *timed])
    ours, theirs = beside_statsmodels(900)
    caption = (
        f"On the 898 choices of a tree, statsmodels' conditional logit takes {theirs:.1f} s. That "
        f"is {theirs / ours:.0f} times as long as all of warpact.dynamics."
    )
    return Table(caption, ["Record", "Seconds", "GB"], rows)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        table = measure(Path(scratch))
    print(table.text())
    fill("docs/dynamics.md", "speed", table.markdown())
