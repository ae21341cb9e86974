"""Simulated records whose truth is known, for the tests and the benchmarks of `dynamics`.

None of this uses warpact, so the two cannot share a mistake.
"""

import random

import igraph
import networkx
import numpy as np
import pandas as pd
from scipy.spatial import Delaunay

LOG_COLUMNS = ["source", "target", "time"]
MERGE_COLUMNS = ["time", "node", "into"]


def draw(weights, rng):
    """One index, in proportion to the weights."""
    sums = np.cumsum(weights)
    return int(np.searchsorted(sums, rng.random() * sums[-1], side="right"))


def by_newcomer(edges):
    """A log in which an edge's time is its later node."""
    edges = np.array(edges)
    return pd.DataFrame({"source": edges[:, 0], "target": edges[:, 1], "time": edges.max(axis=1)})


def barabasi(n, links, power, seed):
    """igraph's preferential attachment."""
    igraph.set_random_number_generator(random.Random(seed))
    try:
        graph = igraph.Graph.Barabasi(n, links, power=power, zero_appeal=1e-9, outpref=True)
    finally:
        igraph.set_random_number_generator(random)
    return by_newcomer(graph.get_edgelist())


def holme_kim(n, seed):
    """networkx's linear attachment, in which most later links close a triangle."""
    return by_newcomer(networkx.powerlaw_cluster_graph(n, 3, 0.8, seed=seed).edges)


def grown(n, weights, rng, links=3):
    """Each newcomer picks its targets by `weights(degrees, newcomer)`, one for each older node.

    `links` is the number of targets, for all newcomers or for each node.
    """
    links = np.broadcast_to(links, n)
    founders = links.max() + 1
    rows = [(u, v, 0) for u in range(founders) for v in range(u)]
    degrees = np.zeros(n)
    degrees[:founders] = founders - 1
    for newcomer in range(founders, n):
        chances = np.array(weights(degrees[:newcomer], newcomer), float)
        for _ in range(links[newcomer]):
            target = draw(chances, rng)
            chances[target] = 0
            degrees[[newcomer, target]] += 1
            rows.append((newcomer, target, newcomer))
    return pd.DataFrame(rows, columns=LOG_COLUMNS)


def by_power(n, alpha, rng):
    return grown(n, lambda degrees, _: degrees**alpha, rng)


def by_fitness(n, rng):
    """Each node has a lognormal fitness, and its degree plays no part."""
    fitness = rng.lognormal(0, 1.5, n)
    return grown(n, lambda _, newcomer: fitness[:newcomer], rng)


def with_ageing(n, rng):
    """Linear attachment, which falls by a factor of e while a fiftieth of the nodes arrive."""

    def weights(degrees, newcomer):
        ages = newcomer - np.arange(newcomer)
        return degrees * np.exp(-ages / (n / 50))

    return grown(n, weights, rng)


def starting_late(log, share):
    """Without that share of its first rows."""
    return log[log["time"] > log["time"].quantile(share)]


def with_shuffled_times(log, rng):
    return log.assign(time=rng.permutation(log["time"]))


def with_unequal_links(n, alpha, rng):
    """Most newcomers bring one link, and a few bring up to ten."""
    return grown(n, lambda degrees, _: degrees**alpha, rng, links=rng.zipf(2, n).clip(max=10))


def leaving(graph, alpha, rng, share=0.05, count=5):
    """Lists of edges. Before each, that share of the nodes leaves, in proportion to degree^alpha.

    A node whose neighbours all leave is in no later list, though it has not left.
    """
    graph = graph.copy()
    snapshots = [networkx.to_pandas_edgelist(graph)]
    for _ in range(count):
        nodes, degrees = np.array([(node, k) for node, k in graph.degree if k]).T
        weights = degrees.astype(float) ** alpha
        graph.remove_nodes_from(nodes[rng.random(len(nodes)) < share * weights / weights.mean()])
        snapshots.append(networkx.to_pandas_edgelist(graph))
    return snapshots


def messages(m, rng):
    """Each edge has its own time, and most join older nodes."""
    nodes_so_far = 20 + np.arange(m) / 10
    ends = (rng.random((m, 2)) ** 3 * nodes_so_far[:, np.newaxis]).astype(int)
    return pd.DataFrame({"source": ends[:, 0], "target": ends[:, 1], "time": np.arange(m)})


def dense_snapshots(n, rng):
    """Two random graphs with half of all possible edges, which share half of their n nodes."""
    pairs = np.column_stack(np.triu_indices(n, 1))
    return [
        pd.DataFrame(pairs[rng.random(len(pairs)) < 0.5] + first, columns=["source", "target"])
        for first in (0, n // 2)
    ]


def planar_map(n, rng):
    """The borders of random territories."""
    graph = networkx.Graph()
    for triangle in Delaunay(rng.random((n, 2))).simplices.tolist():
        networkx.add_cycle(graph, triangle)
    return graph


def contract(graph, node, successor):
    graph.add_edges_from((successor, other) for other in list(graph[node]) if other != successor)
    graph.remove_node(node)


def merging(graph, pick, count, per_snapshot):
    """Snapshots by time, and the table of the merges between them. `pick` gives each pair."""
    graph = graph.copy()
    snapshots = {0: graph.copy()}
    rows = []
    for time in range(1, count + 1):
        node, successor = pick(graph)
        contract(graph, node, successor)
        rows.append((time, node, successor))
        if time % per_snapshot == 0:
            snapshots[time] = graph.copy()
    return snapshots, pd.DataFrame(rows, columns=MERGE_COLUMNS)


def neighbours_by_power(alpha, beta, rng):
    """A `pick` among the edges, whose successor has the power alpha, and whose lost node beta."""

    def pick(graph):
        arcs = [(node, successor) for node in graph for successor in graph[node]]
        degrees = dict(graph.degree)
        weights = [degrees[node] ** beta * degrees[successor] ** alpha for node, successor in arcs]
        return arcs[draw(weights, rng)]

    return pick


def any_two(rng):
    """A `pick` of two nodes at random, neighbours or not."""
    return lambda graph: rng.choice(list(graph), 2, replace=False).tolist()


def with_edges_unobserved(graph, share, rng):
    seen = graph.copy()
    seen.remove_edges_from([edge for edge in graph.edges if rng.random() < share])
    return seen


def orphans_move_next_door(n, count, rng):
    """Snapshots in which nothing merges: nodes leave, and each orphan links to another orphan."""
    graph = networkx.barabasi_albert_graph(n, 2, seed=int(rng.integers(2**31)))
    snapshots = [graph.copy()]
    for _ in range(count):
        for node in rng.choice(list(graph), n // 50, replace=False).tolist():
            orphans = list(graph[node])
            graph.remove_node(node)
            for orphan in orphans:
                others = [other for other in orphans if other != orphan]
                if others:
                    graph.add_edge(orphan, others[draw([graph.degree[x] + 1 for x in others], rng)])
        snapshots.append(graph.copy())
    return snapshots
