"""graph-tool's stochastic blockmodel."""

import warnings

import numpy as np

from warpact.errors import WarpactError
from warpact.network import Integers, Network


def fit_blocks(network: Network, seed: int, degree_corrected: bool) -> Integers:
    """Each node's block in the blockmodel of least description length, the largest block first.

    Peixoto, Phys. Rev. E 89: 012804 (2014). A fit repeats on one build of graph-tool only.
    """
    try:
        with warnings.catch_warnings(action="ignore"):  # about the drawing libraries
            import graph_tool.all as gt
    except ImportError as error:
        raise WarpactError(
            "the blockmodel needs graph-tool, which conda-forge has as graph-tool-base"
        ) from error

    graph = gt.Graph(network.n, directed=False)
    graph.add_edge_list(network.edges)
    gt.openmp_set_num_threads(1)
    gt.seed_rng(seed % (2**31 - 1) + 1)  # 0 would mean the clock
    # graph-tool draws from NumPy's global generator too.
    users_state = np.random.get_state()  # noqa: NPY002
    np.random.seed(seed % 2**32)  # noqa: NPY002
    try:
        state = gt.minimize_blockmodel_dl(graph, state_args={"deg_corr": degree_corrected})
    finally:
        np.random.set_state(users_state)  # noqa: NPY002
    _, blocks, sizes = np.unique(state.b.a, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[np.asarray(blocks)]
