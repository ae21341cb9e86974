"""The three distributions of the paper's Fig 3."""

import numpy as np
import pandas as pd

from warpact.measures.structure import local_clustering
from warpact.network import NetworkLike, as_network
from warpact.support.errors import check_whole


def degree_distribution(graph: NetworkLike) -> pd.DataFrame:
    """`p_k`, the share of degree `k` among the nodes that have edges. Parallel edges count."""
    degrees = as_network(graph).degrees
    k, nodes = np.unique(degrees[degrees > 0], return_counts=True)
    return pd.DataFrame({"k": k, "p_k": nodes / nodes.sum(), "nodes": nodes})


def clustering_by_degree(graph: NetworkLike) -> pd.DataFrame:
    """`c_k`, the mean clustering coefficient of the nodes of degree `k`, from 2 on."""
    network = as_network(graph)
    nodes = pd.DataFrame({"k": network.degrees, "c_k": local_clustering(network)})
    return nodes[nodes["k"] >= 2].groupby("k", as_index=False).mean()


def distance_distribution(graph: NetworkLike, shortest: int = 1) -> pd.DataFrame:
    """`p_d`, the share of distance `d` among the connected pairs at least `shortest` apart."""
    check_whole("shortest", shortest, least=1)
    pairs = as_network(graph).portrait.pairs[shortest:]
    return pd.DataFrame({"d": shortest + np.arange(len(pairs)), "p_d": pairs / pairs.sum()})
