"""Measures us beside the peers, checks that the answers agree, and fills docs/accuracy.md.

`make benchmark` runs it, with the Python of the peers' environment as its argument. worker.py
makes each measurement, and every single one is printed as it arrives.
"""

import json
import os
import platform
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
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
from warpact.models.catalogue import RULES
from warpact.plots.style import COLOURS, Figure, styled
from warpact.reports.markup import Table
from warpact.reports.pages import versions
from warpact.support.optional import has_graph_tool
from warpact.support.text import significant
from warpact.support.threads import available_cores

WORKER = Path(__file__).with_name("worker.py")
# Each peer's task of finding all distances.
PEERS = {
    "igraph": "igraph_distances",
    "graph-tool": "graph_tool_distances",
    "NetworKit": "networkit_distances",
}
ONE_THREAD = "warpact"
TWO_THREADS = "warpact, 2 threads"
SIZES = [1000, 3000, 10_000, 30_000, 100_000]
# The peers would take minutes on anything larger, and two threads gain nothing on anything smaller.
MIDDLE_SIZE = 10_000
# The models that are timed beside the paper's rules, each with its closure if it has one.
OTHER_MODELS = {
    "SHRINK": [0.5],
    "GROW": [0.5],
    "MIXED": [0.5],
    "GEO": [],
    "DUP": [],
    "PLANE": [],
    "BLOCKS": [],
    "GROUPS": [],
}
# The versions that the table names.
SOFTWARE = ["Python", "warpact", "numba", "igraph", "pandas", "graph-tool", "netrd", "NetworKit"]


class TaskTiming(NamedTuple):
    seconds: float
    megabytes: float
    answer: Any

    def __str__(self):
        if self.seconds < 0.9:
            return f"{self.seconds * 1000:.3g} ms"
        return f"{self.seconds:.3g} s"


@dataclass(frozen=True)
class Bench:
    """Makes measurements, ours with this Python and the peers' with theirs."""

    peers_python: str
    folder: Path  # for the networks that the tasks read

    def ours(self, task, *arguments):
        return measure(sys.executable, task, arguments)

    def peer(self, task, *arguments):
        return measure(self.peers_python, task, arguments)

    def saved(self, name, graph):
        """A file of the graph's distinct edges, which any task can load."""
        file = self.folder / f"{name}.npy"
        np.save(file, as_network(graph).simple().edges)
        return file


def measure(python, task, arguments):
    output = subprocess.check_output([python, WORKER, task, *map(str, arguments)])
    # A peer may print something of its own first.
    timing = TaskTiming(**json.loads(output.splitlines()[-1]))
    print(task, *arguments, timing, f"{timing.megabytes:.0f} MB", flush=True)
    return timing


def check_agreement(ours, other):
    np.testing.assert_allclose(ours.answer, other.answer, rtol=1e-9)


def ratio(timing, other):
    """How many times as long the first took, to two digits, since timings repeat no better."""
    return significant(timing.seconds / other.seconds)


def row(work, ours, beside=""):
    return [work, str(ours), f"{ours.megabytes:,.0f}", beside]


def row_of_range(work, timings, beside):
    """One row for several measurements, with the memory of the largest."""
    quickest = min(timings, key=lambda timing: timing.seconds)
    slowest = max(timings, key=lambda timing: timing.seconds)
    megabytes = max(timing.megabytes for timing in timings)
    return [work, f"{quickest} to {slowest}", f"{megabytes:,.0f}", beside]


def divergence(bench):
    """Our time and netrd's, for the portrait divergence of a KR and a BA network."""
    files = []
    for model in ("KR", "BA"):
        files.append(bench.saved(model, warpact.generate(model, 3000, 11_000, seed=1)))
    ours = bench.ours("warpact_divergence", *files)
    netrd = bench.peer("netrd_divergence", *files)
    check_agreement(ours, netrd)
    return ours, netrd


def scaling(bench):
    """For each tool, its timing of all distances at each size that it is tried on."""
    peers = [name for name in PEERS if name != "graph-tool" or has_graph_tool()]
    curves = defaultdict(dict)
    for n in SIZES:
        file = bench.saved(f"kr{n}", warpact.generate("KR", n, 5 * n, seed=1))
        timings = {ONE_THREAD: bench.ours("warpact_distances", file)}
        if n >= MIDDLE_SIZE:
            timings[TWO_THREADS] = bench.ours("warpact_distances", file, 2)
        if n <= MIDDLE_SIZE:
            for name in peers:
                timings[name] = bench.peer(PEERS[name], file)
        for name, timing in timings.items():
            check_agreement(timings[ONE_THREAD], timing)
            curves[name][n] = timing
    return dict(curves)


def scaling_rows(curves):
    peers = [f"{name} {curves[name][MIDDLE_SIZE]}" for name in PEERS if name in curves]
    middle = curves[ONE_THREAD][MIDDLE_SIZE]
    yield row(f"All distances, KR, n = {MIDDLE_SIZE:,}", middle, ", ".join(peers))

    largest = max(SIZES)
    beside = f"one thread {curves[ONE_THREAD][largest]}"
    yield row(f"The same, n = {largest:,}, two threads", curves[TWO_THREADS][largest], beside)


def lattice_rows(bench):
    """Distances are long here, which is the worst case for our search."""
    for name, sides in {"A path of 20,000": [20_000], "A 200 × 200 grid": [200, 200]}.items():
        file = bench.saved("lattice", igraph.Graph.Lattice(sides, circular=False))
        ours = bench.ours("warpact_distances", file)
        peer = bench.peer("igraph_distances", file)
        check_agreement(ours, peer)
        yield row(name, ours, f"igraph {peer}")


def components_rows(bench):
    component = warpact.generate("WS", 64, 192, seed=1)
    few = bench.ours("warpact_distances", bench.saved("few", copies_of(component, 1500)))
    many = bench.ours("warpact_distances", bench.saved("many", copies_of(component, 15_000)))
    np.testing.assert_array_equal(many.answer, 10 * np.array(few.answer))
    yield row(
        "15,000 components of 64 nodes", many, f"{ratio(many, few)} times the time for a tenth"
    )


def copies_of(network, count):
    edges = [network.edges + copy * network.n for copy in range(count)]
    return warpact.Network(count * network.n, np.concatenate(edges))


def generating_rows(bench):
    timings = []
    growths = []
    for rule in RULES:
        small = bench.ours("warpact_generate", rule, 10**5)
        large = bench.ours("warpact_generate", rule, 10**6)
        timings.append(large)
        growths.append(large.seconds / small.seconds)
    growth = f"{significant(min(growths))} to {significant(max(growths))}"
    beside = f"{growth} times the time for a tenth"
    yield row_of_range("Generating n = 10⁶, m = 5·10⁶: the four rules", timings, beside)

    peer = bench.peer("igraph_generate", 10**6)
    timings = [
        bench.ours("warpact_generate", model, 10**6, *closure)
        for model, closure in OTHER_MODELS.items()
    ]
    yield row_of_range("The same: eight other models", timings, f"igraph's Barabasi {peer}")


def small_reading_rows(bench):
    """Here the guesses about a file's layout take much of the time."""
    distinct_edges = warpact.generate("ER", 2500, 11_000, seed=1).simple().edges
    rng = np.random.default_rng(1)
    plain = pd.DataFrame(rng.permutation(distinct_edges)[:10_000])
    snap_comments = "# Nodes: 2500 Edges: 10000\n# FromNodeId ToNodeId\n"
    files = {
        "plain": ("", plain),
        "named": ("", plain.map("user{}".format)),
        "weighted": ("", plain.assign(weight=rng.random(len(plain)).round(4))),
        "time-stamped": ("", plain.assign(time=rng.integers(10**9, 2 * 10**9, len(plain)))),
        "commented": (snap_comments, plain),
    }
    for kind, (comments, table) in files.items():
        file = bench.folder / "small.txt"
        file.write_text(comments + table.to_csv(sep=" ", header=False, index=False))
        ours = bench.ours("warpact_read", file)
        comment_signs = ["#"] if comments else []
        pandas = bench.ours("pandas_read", file, *comment_signs)
        check_agreement(ours, pandas)
        beside = f"{ratio(ours, pandas)} times the time of pandas.read_csv"
        yield row(f"Reading 10,000 {kind} edges", ours, beside)


def reading_rows(bench):
    """With default options, on files with numbered nodes.

    Our time includes numbering the nodes and collapsing parallel edges, which pandas does not do.
    """
    file = bench.folder / "kr.txt"
    warpact.write(warpact.generate("KR", 10**6, 5 * 10**6, seed=1).simple(), file)
    ours = bench.ours("warpact_read", file)
    pandas = bench.ours("pandas_read", file)
    check_agreement(ours, pandas)
    yield row(
        "Reading 5·10⁶ plain edges",
        ours,
        f"{ratio(ours, pandas)} times the time of pandas.read_csv",
    )

    yield from small_reading_rows(bench)

    network = warpact.generate("KR", 10**5, 5 * 10**5, seed=1).simple()
    weights = pd.DataFrame({"weight": np.random.default_rng(1).random(network.m).round(4)})
    for name, extension in {"GML": "gml", "Pajek": "net", "GraphML": "graphml"}.items():
        file = bench.folder / f"kr.{extension}"
        warpact.write(network, file, weights)
        ours = bench.ours("warpact_read", file)
        peer = bench.peer("igraph_read", file)
        check_agreement(ours, peer)
        yield row(
            f"500,000 weighted edges, {name}", ours, f"{ratio(ours, peer)} times the time of igraph"
        )


@styled()
def plot(curves):
    figure = Figure(height=3.2)
    axes = figure.subplots()
    tools = [ONE_THREAD, TWO_THREADS, *PEERS]
    colours = [COLOURS[model] for model in ("KR", "HK", "KI", "KK", "RR")]
    for tool, colour in zip(tools, colours, strict=True):
        if tool in curves:
            seconds = [timing.seconds for timing in curves[tool].values()]
            axes.loglog(list(curves[tool]), seconds, "o-", color=colour, label=tool)
    axes.set(xlabel="Nodes", ylabel="Seconds", title="Exact distances of all pairs: KR, ⟨k⟩ = 10")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.grid()
    figure.legend(loc="outside right center")
    figure.save(ROOT / "docs/scaling.png")


def machine(bench):
    """The processor, and the versions of the software that is timed."""
    model_name = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = model_name.group(1) if model_name else platform.machine()
    installed = versions()
    for peer in ("netrd", "NetworKit"):
        program = f"from importlib.metadata import version; print(version('{peer}'))"
        printed = subprocess.check_output([bench.peers_python, "-c", program], text=True)
        installed[peer] = printed.strip()
    software = ", ".join(f"{name} {installed[name]}" for name in SOFTWARE if name in installed)
    return f"{processor}, {available_cores()} cores. {software}."


def run(bench):
    portrait, netrd = divergence(bench)
    paper = bench.ours("command", "reproduce", "--cores", 2, "paper")
    whole = bench.ours("command", "reproduce", "--cores", 2)
    curves = scaling(bench)
    rows = [
        row("Portrait divergence, n = 3,000", portrait, f"netrd {netrd}"),
        *scaling_rows(curves),
        *lattice_rows(bench),
        *components_rows(bench),
        *generating_rows(bench),
        *reading_rows(bench),
        row("The target paper, two cores", paper),
        row("The default target, two cores", whole),
        row("warpact --help", bench.ours("command", "--help")),
    ]
    table = Table(machine(bench), ["Work", "Time", "MB", "Beside"], rows, text_columns=4)
    print(table.text())
    plot(curves)
    fill("docs/accuracy.md", "speed", table.markdown())
    headline = (
        f"On two cores, from nothing, the paper's figures and tables take {paper}, and all of "
        f"`make` {whole} after set-up. The paper's measure of how far apart two networks are is "
        f"[{ratio(netrd, portrait)} times as fast](docs/accuracy.md#speed) as netrd's."
    )
    fill("README.md", "speed", headline)


def main():
    [peers_python] = sys.argv[1:]
    os.environ.update(WARPACT_MIRROR=str(ROOT / "data/raw"), WARPACT_OFFLINE="1")
    with TemporaryDirectory() as folder:
        run(Bench(peers_python, Path(folder)))


if __name__ == "__main__":
    main()
