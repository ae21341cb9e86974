"""Measures us beside the peers, checks that the answers agree, and fills docs/performance.md.

`make benchmark` runs it, with the Python of the peers' environment as its argument.
"""

import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import igraph
import numpy as np
import pandas as pd
from matplotlib.ticker import StrMethodFormatter

import warpact
from blocks import ROOT, fill
from warpact.io.conversion import as_network
from warpact.plots.style import COLOURS, Figure, styled
from warpact.reports.markup import Table
from warpact.reports.pages import versions
from warpact.support.optional import has_graph_tool
from warpact.support.threads import available_cores

PEERS = {"igraph": "igraph", "graph_tool": "graph-tool", "networkit": "NetworKit"}
SIZES = [1000, 3000, 10_000, 30_000, 100_000]
LARGEST_FOR_PEERS = 10_000


class Result(NamedTuple):
    seconds: float
    megabytes: float
    answer: Any

    def __str__(self):
        seconds = self.seconds
        return f"{seconds * 1000:.3g} ms" if seconds < 0.9 else f"{seconds:.3g} s"


def measure(task, *arguments):
    python = sys.executable if re.search("warpact|command|pandas", task) else sys.argv[1]
    line = [python, Path(__file__).with_name("worker.py"), task, *map(str, arguments)]
    result = Result(*json.loads(subprocess.check_output(line).splitlines()[-1]))
    print(task, *arguments, result, f"{result.megabytes:.0f} MB", flush=True)
    return result


def saved(name, graph):
    file = Path(FOLDER, f"{name}.npy")
    np.save(file, as_network(graph).simple().edges)
    return file


def agree(ours, *peers):
    for peer in peers:
        np.testing.assert_allclose(ours.answer, peer.answer, rtol=1e-9)


def row(work, ours, against=""):
    return [work, str(ours), f"{ours.megabytes:,.0f} MB", against]


def times(ratio):
    """To two significant digits, since timings repeat no better."""
    rounded = float(f"{ratio:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def divergence():
    pair = [saved(model, warpact.generate(model, 3000, 11_000, seed=1)) for model in ("KR", "BA")]
    ours, netrd = measure("warpact_divergence", *pair), measure("netrd_divergence", *pair)
    agree(ours, netrd)
    ratio = netrd.seconds / ours.seconds
    against = f"netrd {netrd}, {netrd.megabytes:,.0f} MB: {times(ratio)} ×"
    return netrd, ratio, row("Portrait divergence, n = 3,000", ours, against)


def scaling():
    curves = {name: {} for name in ["warpact", "warpact, 2 threads", *PEERS.values()]}
    for n in SIZES:
        file = saved(f"kr{n}", warpact.generate("KR", n, 5 * n, seed=1))
        ours = curves["warpact"][n] = measure("warpact_distances", file)
        others = {"warpact, 2 threads": ("warpact_distances", file, 2)} if n >= 10_000 else {}
        if n <= LARGEST_FOR_PEERS:
            others |= {name: (f"{peer}_distances", file) for peer, name in PEERS.items()}
        if not has_graph_tool():
            others.pop("graph-tool", None)
        for name, task in others.items():
            curves[name][n] = measure(*task)
            agree(ours, curves[name][n])
    return {name: curve for name, curve in curves.items() if curve}


def distances(curves):
    ours = curves["warpact"][10_000]
    peers = {name: curves[name][10_000] for name in PEERS.values() if name in curves}
    ratio = min(peer.seconds for peer in peers.values()) / ours.seconds
    against = ", ".join(f"{name} {peer}" for name, peer in peers.items()) + f": {times(ratio)} ×"
    rows = [row("All distances, KR, n = 10,000", ours, against)]

    one, two = curves["warpact"][100_000], curves["warpact, 2 threads"][100_000]
    against = f"one thread {one}: {times(one.seconds / two.seconds)} ×"
    rows.append(row("The same, n = 100,000, two threads", two, against))

    for name, sides in {"a path of 20,000": [20_000], "a 200 × 200 grid": [200, 200]}.items():
        file = saved("lattice", igraph.Graph.Lattice(sides, circular=False))
        ours, peer = measure("warpact_distances", file), measure("igraph_distances", file)
        agree(ours, peer)
        against = f"igraph {peer}: {times(peer.seconds / ours.seconds)} ×"
        rows.append(row(f"All distances, {name}", ours, against))
    return rows


def components():
    part = warpact.generate("WS", 64, 192, seed=1).edges

    def searched(count):
        edges = (part + 64 * np.arange(count)[:, None, None]).reshape(-1, 2)
        return measure("warpact_distances", saved("components", warpact.Network(64 * count, edges)))

    few, many = searched(1500), searched(15_000)
    np.testing.assert_array_equal(many.answer, 10 * np.array(few.answer))
    against = f"{times(many.seconds / few.seconds)} times our time for a tenth as many"
    yield row("All distances, 15,000 components of 64 nodes", many, against)


def generating():
    peer = measure("igraph_generate", 10**6)
    for rule in ("KK", "KR", "KI", "RR"):
        small, ours = (measure("warpact_generate", rule, n) for n in (10**5, 10**6))
        growth = times(ours.seconds / small.seconds)
        against = f"igraph's Barabasi {peer}; {growth} times our time at a tenth of the size"
        yield row(f"Generating {rule}, n = 10⁶, m = 5·10⁶", ours, against)
    others = [(model,) for model in ("GEO", "DUP", "PLANE", "BLOCKS", "GROUPS")]
    for model, *closure in [("SHRINK", 0.5), ("GROW", 0.5), ("MIXED", 0.5), *others]:
        ours = measure("warpact_generate", model, 10**6, *closure)
        against = f"{times(ours.seconds / peer.seconds)} times the time of igraph's Barabasi"
        name = f"{model} with closure {closure[0]}" if closure else model
        yield row(f"Generating {name}, the same size", ours, against)


def reading():
    network = warpact.generate("KR", 10**6, 5 * 10**6, seed=1).simple()
    warpact.write(network, file := Path(FOLDER, "kr.txt"))
    ours, peer = measure("warpact_read", file), measure("pandas_read", file)
    agree(ours, peer)
    against = f"{times(ours.seconds / peer.seconds)} times the time of pandas.read_csv"
    yield row("Reading an edge list of 5·10⁶ lines", ours, against)

    network = warpact.generate("KR", 10**5, 5 * 10**5, seed=1).simple()
    weights = pd.DataFrame({"weight": np.random.default_rng(1).random(network.m).round(4)})
    for name, extension in {"GML": "gml", "Pajek": "net", "GraphML": "graphml"}.items():
        warpact.write(network, file := Path(FOLDER, f"kr.{extension}"), weights)
        ours, peer = measure("warpact_read", file), measure("igraph_read", file)
        agree(ours, peer)
        against = f"{times(ours.seconds / peer.seconds)} times the time of igraph"
        yield row(f"Reading {name}, 500,000 weighted edges", ours, against)


def commands(netrd):
    paper = measure("command", "reproduce", "--cores", 2, "paper")
    against = f"{times(paper.seconds / netrd.seconds)} times netrd's one comparison"
    rows = [row("The target paper, two cores", paper, against)]
    whole = measure("command", "reproduce", "--cores", 2)
    rows.append(row("The default target, two cores", whole))
    rows.append(row("warpact --help", measure("command", "--help")))
    return paper, whole, rows


@styled()
def plot(curves):
    figure = Figure(height=3.2)
    axes = figure.subplots()
    colours = [COLOURS[name] for name in ("KR", "HK", "KI", "KK", "RR")]
    for (name, curve), colour in zip(curves.items(), colours, strict=False):
        axes.loglog(
            curve.keys(), [r.seconds for r in curve.values()], "o-", color=colour, label=name
        )
    axes.set(xlabel="Nodes", ylabel="Seconds", title="Exact distances of all pairs: KR, ⟨k⟩ = 10")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.grid()
    figure.legend(loc="outside right center")
    figure.save(ROOT / "docs/scaling.png")


def machine():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    asking = "from importlib.metadata import version as v; print(v('netrd'), v('networkit'))"
    netrd, networkit = subprocess.check_output([sys.argv[1], "-c", asking], text=True).split()
    software = versions("snakemake") | {"netrd": netrd, "NetworKit": networkit}
    listed = ", ".join(f"{name} {version}" for name, version in software.items())
    return (
        f"{processor[1] if processor else platform.machine()}, {available_cores()} cores. {listed}."
    )


if __name__ == "__main__":
    os.environ.update(WARPACT_MIRROR=str(ROOT / "data/raw"), WARPACT_OFFLINE="1")
    with TemporaryDirectory() as FOLDER:
        netrd, over_netrd, first = divergence()
        paper, whole, last = commands(netrd)
        curves = scaling()
        rows = [first, *distances(curves), *components(), *generating(), *reading(), *last]
    table = Table(machine(), ["Work", "Time", "Memory", "Beside"], rows, text_columns=4)
    print(table.text())
    plot(curves)
    fill("docs/performance.md", "speed", table.markdown())
    fill(
        "README.md",
        "speed",
        f"On two cores, from nothing, the paper's figures and tables take {paper}, and all of "
        f"`make` {whole} after set-up. The paper's measure of how far apart two networks are is "
        f"[{times(over_netrd)} times as fast](docs/performance.md) as netrd's.",
    )
