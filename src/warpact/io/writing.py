"""Writes a network in the format that a file's extension names."""

import gzip
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from warpact.io.comments import ALL_NODES
from warpact.io.records import extension_of
from warpact.network import Network, NetworkLike, as_network
from warpact.support.errors import WarpactError
from warpact.support.files import replacing

BLOCK = 100_000  # lines formatted at a time


def write(graph: NetworkLike, path: str | Path) -> None:
    """Write a .txt, .edges, .csv, .tsv, .net, .gml, .graphml or .mtx file; add .gz to pack it.

    Nodes are written as their numbers. If writing fails, a file already at `path` stays whole.
    """
    parts = format_of(path)(as_network(graph))
    with replacing(Path(path)) as draft, draft.open("wb") as file:
        if draft.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                packed.writelines(map(str.encode, parts))
        else:
            file.writelines(map(str.encode, parts))


def format_of(path: str | Path) -> Callable[[Network], Iterator[str]]:
    extension = extension_of(path)
    if extension not in FORMATS:
        raise WarpactError(f"{path}: the extension picks the format; use {', '.join(FORMATS)}")
    return FORMATS[extension]


def edge_list(network: Network, separator: str = " ", header: bool = False) -> Iterator[str]:
    if not network.degrees.all():
        yield ALL_NODES.format(last=network.n - 1) + "\n"
    if header:
        yield f"source{separator}target\n"
    yield from _edges(network, f"%d{separator}%d\n")


def _pajek(network: Network) -> Iterator[str]:
    yield f"*Vertices {network.n}\n"
    yield from (f'{node + 1} "{node}"\n' for node in range(network.n))
    yield "*Edges\n"
    yield from _edges(network, "%d %d\n", first=1)


def _gml(network: Network) -> Iterator[str]:
    yield "graph [\n" + "  multigraph 1\n" * (network.simple().m < network.m)
    yield from (f'  node [ id {node} label "{node}" ]\n' for node in range(network.n))
    yield from _edges(network, "  edge [ source %d target %d ]\n")
    yield "]\n"


def _graphml(network: Network) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    yield '<graph edgedefault="undirected">\n'
    yield from (f'<node id="{node}"/>\n' for node in range(network.n))
    yield from _edges(network, '<edge source="%d" target="%d"/>\n')
    yield "</graph>\n</graphml>\n"


def _matrix_market(network: Network) -> Iterator[str]:
    yield "%%MatrixMarket matrix coordinate pattern symmetric\n"
    yield f"{network.n} {network.n} {network.m}\n"
    below_diagonal = network.edges.copy()
    below_diagonal[:, ::-1].sort()
    yield from _edges(Network(network.n, below_diagonal), "%d %d\n", first=1)


def _edges(network: Network, line: str, first: int = 0) -> Iterator[str]:
    for start in range(0, network.m, BLOCK):
        block = network.edges[start : start + BLOCK] + first
        yield line * len(block) % tuple(block.ravel().tolist())


FORMATS: dict[str, Callable[[Network], Iterator[str]]] = {
    ".txt": edge_list,
    ".edges": edge_list,
    ".edgelist": edge_list,
    ".csv": partial(edge_list, separator=",", header=True),
    ".tsv": partial(edge_list, separator="\t", header=True),
    ".net": _pajek,
    ".gml": _gml,
    ".graphml": _graphml,
    ".mtx": _matrix_market,
}
