"""From a file of any format to a network, and a line that says what was done."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import webencodings

from warpact.io import edge_list, gml_graphml, matrix_market, pajek
from warpact.io.content import content
from warpact.io.layout import Hints
from warpact.io.records import Records, extension_of
from warpact.network import Network, distinct_rows, without_self_edges
from warpact.support.errors import WarpactError
from warpact.support.text import counted

logger = logging.getLogger("warpact")

# A format shows in how a file begins, so standard input and a wrong extension do no harm.
_SIGNS = {
    "Matrix Market": r"\A\s*%+\s*MatrixMarket",
    "GraphML": r"\A\s*<(?s:.*)(?<=<)graphml\b",
    "Pajek": r"^[ \t]*\*vertices\b",
    "GML": r"^(Creator .*)?[ \t]*graph\s*\[",
    "XML or HTML": r"\A\s*<(\?xml|!doctype|html|gexf)",
    "JSON": r'\A\s*(\{\s*"|\[\s*[\[{])',
    "DOT": r"^\s*(strict\s+)?(di)?graph\b[^\n{]*\{\s*$",
    "UCINET DL": r"\A\s*dl\s+n\w?\s*=",
    "GDF": r"\Anodedef>",
}
_EXTENSIONS = {".mtx": "Matrix Market", ".graphml": "GraphML", ".gml": "GML"}
_READABLE = "an edge list, CSV, Pajek, GML, GraphML or Matrix Market"


def read(
    path: str | Path,
    *,
    multigraph: bool = False,
    separator: str | None = None,
    header: bool | None = None,
    columns: Sequence[str | int] | None = None,
    hash_sign: str | None = None,
) -> Network:
    """Read an edge list, CSV, Pajek, GML, GraphML or Matrix Market file, gzipped or not.

    Self-edges, directions and weights are dropped, and parallel edges too unless `multigraph`.
    The logger `warpact` says so in one line: as a warning if anything was dropped.

    The other options settle what an edge list leaves ambiguous: the `separator` of its cells,
    whether it has a `header`, which two `columns` hold the ends (by name, or by number from 1),
    and whether a `hash_sign` at the start of a line begins a "name" or a "comment".
    """
    name = "standard input" if str(path) == "-" else str(path)
    try:
        records = _parse(path, Hints(separator, header, columns, hash_sign))
        as_written = without_self_edges(max(records.n, 1), records.pairs)
        if not as_written.m:
            raise WarpactError("it holds no edges between distinct nodes")
    except WarpactError as error:
        raise WarpactError(f"{name}: {error}") from error
    except OSError as error:
        raise WarpactError(f"cannot read {name}: {error.strerror or error}") from error
    simple = as_written.simple()
    network = as_written if multigraph else simple
    isolated = network.n - np.count_nonzero(network.degrees)
    size = f"{counted(network.n, 'node')}{f' ({isolated:,} isolated)' * bool(isolated)}"
    changes = [
        *_changes(records, as_written, as_written.m - simple.m, multigraph),
        *records.remarks,
    ]
    line = "; ".join([f"{name}: {size}, {counted(network.m, 'edge')}", *changes])
    logger.log(logging.WARNING if changes else logging.INFO, line)
    return network


def _parse(path: str | Path, hints: Hints) -> Records:
    # Names only tell nodes apart, so bytes that are not UTF-8 need only stay distinct.
    text, _ = webencodings.decode(content(path), "utf-8", "backslashreplace")
    if "\0" in text or re.search(r"[\x01-\x08\x0e-\x19]", text[:4096]):
        raise WarpactError(f"it has binary bytes, as a workbook or a zip has; we read {_READABLE}")
    if not text or text.isspace():
        raise WarpactError("it is empty")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    kind = next(
        (k for k, sign in _SIGNS.items() if re.search(sign, text[:65536], re.I | re.M)), None
    )
    promised = _EXTENSIONS.get(extension_of(path))
    if kind is None and promised:
        raise WarpactError(f"it does not begin as a {promised} file does")
    if kind is None:
        return edge_list.parse(text, hints)
    parsers = {
        "Matrix Market": matrix_market.parse,
        "GraphML": gml_graphml.parse_graphml,
        "Pajek": pajek.parse,
        "GML": gml_graphml.parse_gml,
    }
    if kind not in parsers:
        raise WarpactError(f"it looks like {kind}; save it as {_READABLE}")
    return parsers[kind](text)


def _changes(records: Records, as_written: Network, repeats: int, multigraph: bool) -> list[str]:
    reverses = repeats and len(distinct_rows(*as_written.edges.T)) - (as_written.m - repeats)
    counts = {"self-loop": len(records.pairs) - as_written.m}
    if not multigraph:
        counts |= {"reverse edge": reverses, "parallel edge": repeats - reverses}
    dropped = [counted(count, noun) for noun, count in counts.items() if count]
    dropped += ["directions"] * records.directed + ["weights"] * records.weighted
    changes = [f"dropped {', '.join(dropped)}"] if dropped else []
    if multigraph and 2 * reverses == as_written.m:
        changes.append("each pair is listed in both directions, and so counts twice")
    return changes
