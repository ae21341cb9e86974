"""GML and GraphML, through igraph."""

import re
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from warpact.io.records import Records
from warpact.support.errors import WarpactError


def parse_gml(text: str) -> Records:
    return _parse("GML", text, len(re.findall(r"(?m)^\s*graph\s*\[", text)))


def parse_graphml(text: str) -> Records:
    if "<!ENTITY" in text:
        raise WarpactError("it declares XML entities, which can expand without limit")
    if "<hyperedge" in text:
        raise WarpactError("it has hyperedges, which a network cannot hold")
    # The text is decoded already, so its own word on the encoding no longer holds.
    text = re.sub(r"\A\s*<\?xml[^>]*\?>", "", text)
    return _parse("GraphML", text, len(re.findall(r"<graph[\s>]", text)))


def _parse(kind: str, text: str, graphs: int) -> Records:
    import igraph

    if graphs > 1:
        raise WarpactError(f"it holds {graphs} graphs, side by side or nested; keep one in a file")
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):  # on attributes
        (file := Path(folder, "network")).write_text(text, encoding="utf-8")
        try:
            graph = igraph.Graph.Read(str(file), format=kind.lower())
        except (igraph.InternalError, NotImplementedError) as error:
            cause = " ".join(re.sub(r"^Error at \S+ | -- .*", "", str(error)).split())
            raise WarpactError(f"it is cut off or not valid {kind}: {cause}") from error
    pairs = np.array(graph.get_edgelist(), np.int64).reshape(-1, 2)
    weighted = bool({"weight", "value"} & set(map(str.lower, graph.edge_attributes())))
    return Records(graph.vcount(), pairs, graph.is_directed(), weighted)
