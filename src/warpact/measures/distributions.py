"""The three distributions of the paper's Fig 3."""

import numpy as np
import pandas as pd

from warpact.io.conversion import as_network
from warpact.measures.structure import local_clustering
from warpact.network import NetworkLike
from warpact.support.errors import check_whole


def degree_distribution(graph: NetworkLike) -> pd.DataFrame:
    """Count the nodes of each degree. Parallel edges count.

    Parameters
    ----------
    graph : Network or graph-like
        The network.

    Returns
    -------
    pandas.DataFrame
        The degree `k`, its share `p_k` among the nodes that have edges, and its number of `nodes`.

    Examples
    --------
    >>> g = warpact.Network(4, [(0, 1), (1, 2), (0, 2), (2, 3)])
    >>> warpact.degree_distribution(g)
       k   p_k  nodes
    0  1  0.25      1
    1  2  0.50      2
    2  3  0.25      1
    """
    degrees = as_network(graph).compact.degrees
    k, nodes = np.unique(degrees[degrees > 0], return_counts=True)
    return pd.DataFrame({"k": k, "p_k": nodes / nodes.sum(), "nodes": nodes})


def clustering_by_degree(graph: NetworkLike) -> pd.DataFrame:
    """Average the clustering coefficient over the nodes of each degree.

    Parameters
    ----------
    graph : Network or graph-like
        The network.

    Returns
    -------
    pandas.DataFrame
        The degree `k`, from 2 on, and the mean clustering coefficient `c_k` of its nodes.

    Examples
    --------
    >>> g = warpact.Network(4, [(0, 1), (1, 2), (0, 2), (2, 3)])
    >>> warpact.clustering_by_degree(g)
       k       c_k
    0  2  1.000000
    1  3  0.333333
    """
    network = as_network(graph).compact
    nodes = pd.DataFrame({"k": network.degrees, "c_k": local_clustering(network)})
    return nodes[nodes["k"] >= 2].groupby("k", as_index=False).mean()


def distance_distribution(graph: NetworkLike, shortest: int = 1) -> pd.DataFrame:
    """Count the pairs of nodes at each distance.

    Parameters
    ----------
    graph : Network or graph-like
        The network.
    shortest : int, default 1
        The shortest distance to count.

    Returns
    -------
    pandas.DataFrame
        The distance `d`, and its share `p_d` among the connected pairs at least `shortest` apart.

    Examples
    --------
    >>> g = warpact.Network(4, [(0, 1), (1, 2), (0, 2), (2, 3)])
    >>> warpact.distance_distribution(g)
       d       p_d
    0  1  0.666667
    1  2  0.333333
    """
    check_whole("shortest", shortest, least=1)
    pairs = as_network(graph).portrait.pairs[shortest:]
    return pd.DataFrame({"d": shortest + np.arange(len(pairs)), "p_d": pairs / pairs.sum()})
