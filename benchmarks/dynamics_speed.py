"""How fast is `dynamics`? Writes its times in docs/accuracy.md. All are processor times."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx
import numpy as np
import pandas as pd
import records
from statsmodels.discrete.conditional_models import ConditionalLogit

import warpact
from blocks import fill
from warpact.reports.markup import Table

SNAPSHOTS = 733  # As many as the Internet has daily maps,
SNAPSHOT_EDGES = 8000  # and about as large. Each edge is listed in both directions, as there.
DENSE_SIZES = (800, 1600)
HARD_SIZES = (10_000, 100_000)


def command(*words):
    """The cells for the seconds and the gigabytes of a whole command."""
    line = [sys.executable, "-m", "warpact", "dynamics", *map(str, words)]
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, line
    return [f"{usage.ru_utime + usage.ru_stime:.1f}", f"{usage.ru_maxrss / 2**20:.1f}"]


def write_snapshots(folder, rng):
    """A growing network, of which each snapshot misses one edge in fifty."""
    edges = records.barabasi(2 * SNAPSHOT_EDGES // 3, 2, 1.0, seed=1)[["source", "target"]]
    names = rng.permutation(10 * len(edges))
    for day, size in enumerate(np.linspace(2 / 3 * SNAPSHOT_EDGES, len(edges), SNAPSHOTS)):
        so_far = names[edges.to_numpy()[: int(size)]]
        seen = so_far[rng.random(len(so_far)) > 0.02]
        both_ways = pd.DataFrame(np.concatenate([seen, seen[:, ::-1]]))
        both_ways.to_csv(folder / f"day{day}.txt", sep="\t", header=False, index=False)


def commands(folder):
    rng = np.random.default_rng(1)
    file = folder / "edges.csv"
    records.messages(1000, rng).to_csv(file, index=False)
    command(file)  # This compiles the code, if need be.
    rows = []
    for m in (10**4, 10**5, 10**6):
        records.messages(m, rng).to_csv(file, index=False)
        rows.append([f"a log of {m:,} messages", *command(file)])
    snapshots = folder / "snapshots"
    snapshots.mkdir()
    write_snapshots(snapshots, rng)
    rows.append([f"{SNAPSHOTS} snapshots of {2 * SNAPSHOT_EDGES:,} rows", *command(snapshots)])
    for n in DENSE_SIZES:
        files = [folder / "dense1.csv", folder / "dense2.csv"]
        snapshots = records.dense_snapshots(n, rng)
        for snapshot, path in zip(snapshots, files, strict=True):
            snapshot.to_csv(path, index=False)
        size = f"{n:,} nodes and {round(len(snapshots[0]), -3):,} edges"
        rows.append([f"two dense snapshots of {size}", *command(*files)])
    return Table("", ["The whole command, on", "Seconds", "GB"], rows)


def edge_table(sources, targets, **columns):
    return pd.DataFrame({"source": sources, "target": targets, **columns})


def merge_table(times, nodes, successors):
    return pd.DataFrame({"time": times, "node": nodes, "into": successors})


def star_whose_leaves_change(n):
    leaves = np.arange(1, n + 1)
    return {"record": edge_table(0, leaves, time=leaves * 4 // (n + 1)), "snapshots": True}


def hub_that_leaves(n):
    """Its orphans go to new nodes, four to each."""
    leaves = np.arange(1, n + 1)
    return {"record": [edge_table(0, leaves), edge_table(n + 1 + leaves // 4, leaves)]}


def node_that_takes_each_name(n):
    """It goes round a ring of nodes with one leaf each, and its degree grows with each merge."""
    ring = np.arange(n // 2)
    start = pd.concat([edge_table(ring, np.roll(ring, 1)), edge_table(ring, ring + n)])
    return {"record": start, "merges": merge_table(ring[1:], ring[:-1], ring[1:])}


def chain_of_merges(n):
    path = np.arange(n)
    return {"record": edge_table(path, path + 1), "merges": merge_table(1, path[:-1], path[1:])}


def newcomer_with_many_links(n):
    older = networkx.to_pandas_edgelist(networkx.barabasi_albert_graph(n, 2, seed=1))
    newcomer = edge_table(n, np.arange(0, n, 2), time=1)
    return {"record": pd.concat([older.assign(time=0), newcomer])}


HARD_CASES = {
    "a star whose leaves change": star_whose_leaves_change,
    "a hub that leaves": hub_that_leaves,
    "a node that takes each partner's name": node_that_takes_each_name,
    "a chain of merges at one time": chain_of_merges,
    "a newcomer linked to half the nodes": newcomer_with_many_links,
}


def seconds_for(arguments):
    began = time.process_time()
    warpact.dynamics(**arguments)
    return time.process_time() - began


def hard_cases():
    rows = []
    for name, case in HARD_CASES.items():
        seconds_for(case(1000))  # This loads the compiled code.
        rows.append([name, *(f"{seconds_for(case(n)):.2f}" for n in HARD_SIZES)])
    return Table("", ["Seconds in Python, on", *(f"{n:,} nodes" for n in HARD_SIZES)], rows)


def beside_statsmodels(n=900):
    """Both fit a tree's arrivals. Ours reads the log, and makes its intervals and checks too."""
    log = records.barabasi(n, 1, 1.0, seed=1)
    degrees = np.zeros(n)
    choice_sets = []
    for old, new in np.sort(log[["source", "target"]]):
        if new > 1:
            columns = {"chosen": np.arange(new) == old, "log_degree": np.log(degrees[:new])}
            choice_sets.append(pd.DataFrame(columns).assign(newcomer=new))
        degrees[[old, new]] += 1
    table = pd.concat(choice_sets, ignore_index=True)

    our_estimate = warpact.dynamics(log).rules["estimate"].iloc[0]
    ours = seconds_for({"record": log})
    began = time.process_time()
    model = ConditionalLogit(
        table["chosen"].astype(int), table[["log_degree"]], groups=table["newcomer"]
    )
    [their_estimate] = model.fit(disp=False).params
    theirs = time.process_time() - began
    assert abs(our_estimate - their_estimate) < 1e-3
    return (
        f"On {len(choice_sets)} arrivals, statsmodels' conditional logit takes "
        f"{theirs / ours:.0f} times as long as all of `warpact.dynamics`."
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        parts = [commands(Path(scratch)).markdown(), hard_cases().markdown(), beside_statsmodels()]
    text = "\n".join(parts)
    print(text)
    fill("docs/accuracy.md", "dynamics-speed", text)
