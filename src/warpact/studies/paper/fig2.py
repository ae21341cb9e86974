"""Fig 2: the largest component of one realization of each rule, laid out and split into blocks."""

import pandas as pd

from warpact.models.blockmodel import fit_blocks
from warpact.network.layout import layout
from warpact.own_models import Definitions
from warpact.simulation import Ensemble
from warpact.studies.paper.sizes import with_size_note
from warpact.support.seeds import derive_seed


def simulate(
    seed: int,
    rules: list[str],
    n: int,
    mean_degree: float,
    degree_corrected: bool,
    definitions: Definitions,
) -> dict[str, pd.DataFrame]:
    """The nodes, with their places and blocks, and the distinct edges of each rule's network."""
    nodes = []
    edges = []
    for rule in rules:
        ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed, definitions)
        realization = ensemble.draw(0)
        network = realization.largest_component()
        x, y = layout(network, derive_seed(seed, "layout", rule)).T
        blocks = fit_blocks(network, derive_seed(seed, "blocks", rule), degree_corrected)
        node_columns = {
            "rule": rule,
            "node": range(network.n),
            "x": x,
            "y": y,
            "degree": network.degrees,
            "block": blocks,
        }
        nodes.append(with_size_note(pd.DataFrame(node_columns), ensemble, realization))
        source, target = network.simple().edges.T
        edges.append(pd.DataFrame({"rule": rule, "source": source, "target": target}))
    return {"nodes": pd.concat(nodes), "edges": pd.concat(edges)}
