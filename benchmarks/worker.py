"""One measurement, in a process of its own so that its peak memory is its own.

Run as `worker.py TASK ARGUMENTS…`; prints the best time, the peak memory and the answer as JSON.
A task sets up, and returns the work to be timed. The peers' tasks run in the peers' environment.
A task of distances answers with the number of pairs at each distance, from 1 on.
"""

import json
import logging
import os
import re
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

LEAST_SECONDS = 4  # quick work is repeated for this long, and its best time counts
# Our functions run at least so often, since the first run loads the kernels.
OUR_LEAST_RUNS = 5


class EdgeList(NamedTuple):
    n: int
    edges: np.ndarray


def edges_in(file):
    edges = np.load(file)
    return EdgeList(n=int(edges.max()) + 1, edges=edges)


def warpact_divergence(first, second):
    import warpact

    graphs = [edges_in(first), edges_in(second)]

    def work():
        # The networks are new each time, since a network remembers its distances.
        networks = [warpact.Network(graph.n, graph.edges) for graph in graphs]
        return warpact.portrait_divergence(*networks)

    return work


def netrd_divergence(first, second):
    import netrd
    import networkx

    graphs = [networkx.Graph(edges_in(file).edges.tolist()) for file in (first, second)]
    return lambda: float(netrd.distance.PortraitDivergence().dist(*graphs))


def warpact_distances(file, threads=1):
    from warpact import Network
    from warpact.support.threads import using_cores

    graph = edges_in(file)

    def work():
        with using_cores(int(threads)):
            ordered_pairs = Network(graph.n, graph.edges).portrait.pairs
        return ordered_pairs[1:] // 2

    return work


def igraph_distances(file):
    import igraph

    n, edges = edges_in(file)
    graph = igraph.Graph(n, edges.tolist())
    return lambda: [count for _, _, count in graph.path_length_hist(directed=False).bins()]


def graph_tool_distances(file):
    import graph_tool as gt
    from graph_tool.stats import distance_histogram

    gt.openmp_set_num_threads(1)
    graph = gt.Graph(edges_in(file).edges, directed=False)

    def work():
        ordered_pairs, _bins = distance_histogram(graph)
        return np.trim_zeros(ordered_pairs[1:] // 2, "b")

    return work


def networkit_distances(file):
    import networkit

    networkit.setNumberOfThreads(1)
    n, edges = edges_in(file)
    graph = networkit.Graph(n)
    for u, v in edges.tolist():
        graph.addEdge(u, v)
    # It takes one component at a time, and counts the ordered pairs within each distance.
    components = networkit.components.ConnectedComponents(graph).run().getComponents()
    parts = [
        networkit.graphtools.subgraphFromNodes(graph, nodes, compact=True) for nodes in components
    ]

    def work():
        pairs = np.zeros(n)
        for part in parts:
            within = networkit.distance.NeighborhoodFunction(part).run().getNeighborhoodFunction()
            pairs[: len(within)] += np.diff(within, prepend=0) / 2
        return np.trim_zeros(pairs, "b")

    return work


def warpact_generate(model, n, closure=None):
    import warpact

    parameters = {} if closure is None else {"closure": float(closure)}
    return lambda: warpact.generate(model, int(n), 5 * int(n), seed=1, **parameters).m


def igraph_generate(n):
    import igraph

    return lambda: igraph.Graph.Barabasi(int(n), 5).ecount()


def warpact_read(file):
    import warpact

    logging.disable()  # Each of the many readings would say what it dropped.
    return lambda: warpact.read(file).m


def pandas_read(file, comment=None):
    import pandas as pd

    return lambda: len(pd.read_csv(file, sep=" ", header=None, comment=comment))


def igraph_read(file):
    import igraph

    return lambda: igraph.Graph.Read(file).ecount()


def command(*arguments):
    """In an empty folder, with no kernel compiled yet."""

    def work():
        with TemporaryDirectory() as folder:
            env = os.environ | {"NUMBA_CACHE_DIR": f"{folder}/kernels"}
            line = [sys.executable, "-m", "warpact", *arguments]
            subprocess.run(line, cwd=folder, env=env, capture_output=True, check=True)

    return work


def peak_megabytes():
    """Of the largest single process. getrusage would credit this one with its parent's peak."""
    status = Path("/proc/self/status").read_text()
    own_kilobytes = int(re.search(r"VmHWM:\s*(\d+)", status).group(1))
    child_kilobytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return max(own_kilobytes, child_kilobytes) / 1024


def main():
    task, *arguments = sys.argv[1:]
    set_up = globals()[task]
    work = set_up(*arguments)
    least_runs = OUR_LEAST_RUNS if task.startswith("warpact") else 1
    # Reading takes one thread, so processor time leaves out only what other programs took.
    clock = time.process_time if task.endswith("_read") else time.perf_counter
    times = []
    while sum(times) < LEAST_SECONDS or len(times) < least_runs:
        began = clock()
        answer = work()
        times.append(clock() - began)
    result = {
        "seconds": min(times),
        "megabytes": peak_megabytes(),
        "answer": np.asarray(answer).tolist(),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
