"""Simulated records whose rules are known. None uses the code of `dynamics`."""

import igraph
import numpy as np
import pandas as pd

import warpact
from warpact.support.seeds import seeded_igraph


def barabasi(n, links, power, seed):
    """igraph's preferential attachment, as a log. An edge's time is its later node."""
    with seeded_igraph(seed):
        graph = igraph.Graph.Barabasi(n, links, power=power, zero_appeal=1e-9, outpref=True)
    edges = np.array(graph.get_edgelist())
    return pd.DataFrame({"source": edges[:, 0], "target": edges[:, 1], "time": edges.max(axis=1)})


def grown(alphas, rng, pull=1.0, links=2):
    """A log with a newcomer for each of `alphas`. A common neighbour gives a node `pull`."""
    rows = [(u, v, 0) for u in range(links + 2) for v in range(u)]
    n = links + 2 + len(alphas)
    neighbours, degrees = [[] for _ in range(n)], np.zeros(n)

    def link(u, v):
        neighbours[u].append(v)
        neighbours[v].append(u)
        degrees[[u, v]] += 1

    for u, v, _ in rows:
        link(u, v)
    for new, alpha in enumerate(alphas, links + 2):
        weights, factors, targets = degrees[:new] ** alpha, np.ones(new), []
        for _ in range(links):
            sums = np.cumsum(weights * factors)
            targets.append(target := int(np.searchsorted(sums, rng.random() * sums[-1])))
            weights[target], factors[neighbours[target]] = 0, pull
        for target in targets:
            link(new, target)
            rows.append((new, target, new))
    return pd.DataFrame(rows, columns=["source", "target", "time"])


def merged(start, rules, merges, rng):
    """A table of `merges` merges by each of the rules in turn."""
    network, rows = start, []
    for rule in rules:
        history = warpact.shrink(network, network.n - merges, rule, seed=int(rng.integers(2**31)))
        network, table = history.network, history.merges
        node = table["first"].where(table["first"] != table["merged"], table["second"])
        rows.append(pd.DataFrame({"node": node, "into": table["merged"]}))
    return pd.concat(rows, ignore_index=True).reset_index(names="time")


def snapshots(history, count, simple=True):
    """The networks on the way, evenly spaced; as files would hold them, if `simple`."""
    sizes = np.linspace(history.start.n, history.network.n, count).round().astype(int)
    return [history.at(int(n)).simple() if simple else history.at(int(n)) for n in sizes]


def churned(n, count, rng, turnover=0.03, links=0.0):
    """Snapshots in which nodes arrive at hubs and leave at random, and none ever merges.

    Between two of them, older nodes also gain `links` new links for each node.
    """
    edges = warpact.generate("BA", n, 2 * n, seed=int(rng.integers(2**31))).edges
    networks, nodes, moving = [], np.arange(n), round(turnover * n)
    for step in range(count):
        pairs = np.searchsorted(nodes, edges)
        networks.append(warpact.Network(n, pairs, nodes).simple())
        nodes = np.setdiff1d(nodes, rng.choice(nodes, moving, replace=False))
        edges = edges[np.isin(edges, nodes).all(axis=1)]
        newcomers = n + step * moving + np.arange(moving)
        ends = np.repeat(newcomers, rng.integers(1, 4, moving))
        ends = np.r_[ends, rng.choice(edges.ravel(), round(links * n))]
        new = np.c_[ends, rng.choice(edges.ravel(), len(ends))]
        edges, nodes = np.r_[edges, new[new[:, 0] != new[:, 1]]], np.r_[nodes, newcomers]
    return networks
