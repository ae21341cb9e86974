"""Measures us beside the peers, checks that the answers agree, and fills docs/accuracy.md.

`make benchmark` runs all its parts, and `--only reading` renews one table. worker.py makes each
measurement, and every single one is printed as it arrives.
"""

import json
import os
import platform
import re
import subprocess
import sys
from argparse import ArgumentParser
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
    """Makes measurements, with this Python or with that of the peers' environment."""

    peers_python: str | None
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
        "15,000 components of 64 nodes",
        many,
        f"{ratio(many, few)} times as long as at a tenth of the size",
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
    beside = f"{growth} times as long as at a tenth of the size"
    yield row_of_range("Generating n = 10⁶, m = 5·10⁶: the four rules", timings, beside)

    peer = bench.ours("igraph_generate", 10**6)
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
    named = plain.map("user{}".format)
    weighted = plain.assign(weight=rng.random(len(plain)).round(4))
    timed = plain.assign(time=rng.integers(10**9, 2 * 10**9, len(plain)))
    snap_comments = "# Nodes: 2500 Edges: 10000\n# FromNodeId ToNodeId\n"
    texts = {
        "plain edges": as_text(plain),
        "named edges": as_text(named),
        "weighted edges": as_text(weighted),
        "time-stamped edges": as_text(timed),
        "plain edges, comments above": snap_comments + as_text(plain),
        "plain edges, a comment among them": with_a_comment(as_text(plain)),
        "named edges, a comment among them": with_a_comment(as_text(named)),
    }
    for kind, text in texts.items():
        yield row_beside_pandas(bench, f"Reading 10,000 {kind}", text)


def as_text(table):
    return table.to_csv(sep=" ", header=False, index=False)


def with_a_comment(text):
    middle = text.index("\n", len(text) // 2)
    return f"{text[:middle]}\n# added in the second wave{text[middle:]}"


def row_beside_pandas(bench, work, text):
    file = bench.folder / "edges.txt"
    file.write_text(text)
    ours = bench.ours("warpact_read", file)
    comment_signs = ["#"] if "#" in text else []
    pandas = bench.ours("pandas_read", file, *comment_signs)
    check_agreement(ours, pandas)
    return row(work, ours, f"{ratio(ours, pandas)} times the time of pandas.read_csv")


def reading_rows(bench):
    """With default options, on files with numbered nodes.

    Our time includes numbering the nodes and collapsing parallel edges, which pandas does not do.
    """
    file = bench.folder / "kr.txt"
    warpact.write(warpact.generate("KR", 10**6, 5 * 10**6, seed=1).simple(), file)
    text = file.read_text()
    yield row_beside_pandas(bench, "Reading 5·10⁶ plain edges", text)
    yield row_beside_pandas(bench, "The same, a comment among them", with_a_comment(text))

    yield from small_reading_rows(bench)

    network = warpact.generate("KR", 10**5, 5 * 10**5, seed=1).simple()
    weights = pd.DataFrame({"weight": np.random.default_rng(1).random(network.m).round(4)})
    for name, extension in {"GML": "gml", "Pajek": "net", "GraphML": "graphml"}.items():
        file = bench.folder / f"kr.{extension}"
        warpact.write(network, file, weights)
        ours = bench.ours("warpact_read", file)
        peer = bench.ours("igraph_read", file)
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
    if bench.peers_python:
        for peer in ("netrd", "NetworKit"):
            program = f"from importlib.metadata import version; print(version('{peer}'))"
            printed = subprocess.check_output([bench.peers_python, "-c", program], text=True)
            installed[peer] = printed.strip()
    software = ", ".join(f"{name} {installed[name]}" for name in SOFTWARE if name in installed)
    return f"{processor}, {available_cores()} cores. {software}."


def headline_rows(bench):
    """These also give the README its sentence on speed."""
    portrait, netrd = divergence(bench)
    paper = bench.ours("command", "reproduce", "--cores", 2, "paper")
    whole = bench.ours("command", "reproduce", "--cores", 2)
    headline = (
        f"On two cores, from nothing, the paper's figures and tables take {paper}, and all of "
        f"`make` {whole} after set-up. The portrait divergence of two networks is "
        f"[{ratio(netrd, portrait)} times as fast](docs/accuracy.md#speed) as netrd's."
    )
    fill("README.md", "speed", headline)
    yield row("The target paper, two cores", paper)
    yield row("The default target, two cores", whole)
    yield row("Portrait divergence, n = 3,000", portrait, f"netrd {netrd}")
    yield row("warpact --help", bench.ours("command", "--help"))


def distance_rows(bench):
    curves = scaling(bench)
    plot(curves)
    yield from scaling_rows(curves)
    yield from lattice_rows(bench)
    yield from components_rows(bench)


# Each part is a table of its own, in the block speed-NAME.
PARTS = {
    "headline": headline_rows,
    "distances": distance_rows,
    "generating": generating_rows,
    "reading": reading_rows,
}
PARTS_WITH_PEERS = {"headline", "distances"}


def main():
    parser = ArgumentParser(description="Renews the tables of speed in docs/accuracy.md.")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--peers", metavar="PYTHON", help="a Python that has netrd and NetworKit")
    arguments = parser.parse_args()
    if not arguments.peers and PARTS_WITH_PEERS & set(arguments.only):
        parser.error("the parts headline and distances need --peers")

    os.environ.setdefault("WARPACT_MIRROR", str(ROOT / "data/raw"))
    os.environ["WARPACT_OFFLINE"] = "1"
    with TemporaryDirectory() as folder:
        bench = Bench(arguments.peers, Path(folder))
        for part in arguments.only:
            rows = list(PARTS[part](bench))
            table = Table(machine(bench), ["Work", "Time", "MB", "Beside"], rows, text_columns=4)
            print(table.text())
            fill("docs/accuracy.md", f"speed-{part}", table.markdown())


if __name__ == "__main__":
    main()
