"""From a file, a pandas table or a graph to a network, and a line that says what was done.

The steps are `parsing.parse`, which gives a table; `edges.edges_of`, which finds its ends and keeps
some of its rows; and `read_rows` here, which makes a network of them.
"""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.catalogue import READABLE
from warpact.io.edges import edges_of
from warpact.io.headings import heading
from warpact.io.notices import Notices
from warpact.io.options import READING_OPTIONS, ParsingOptions, ReadingOptions
from warpact.io.parsing import is_path, parse
from warpact.io.table import ParsedTable
from warpact.network import Integers, Network, without_self_edges
from warpact.network.arrays import distinct_edges, edge_keys
from warpact.support.errors import WarpactError
from warpact.support.text import counted

_NO_CELLS = pd.DataFrame()


def read(path: Any, **options: Any) -> Network:
    """Read a network from a file or a pandas table.

    Self-edges, directions and weights are dropped. The logger `warpact` says what was done in one
    line, as a warning if anything was dropped.

    Parameters
    ----------
    path : str, Path or pandas.DataFrame
        A table of edges, or a file in one of these formats:
        {formats}.
        A file may be gzipped or zipped, and "-" is standard input.
    {options}

    Returns
    -------
    Network
        With the nodes' `names`, and their `kinds` if it has two modes.

    Raises
    ------
    WarpactError
        If the file is faulty, or could mean two things. The message names the option to pass.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("ties.csv").write_text("source,target,weight\\nAda,Bo,7\\nBo,Cy,5\\nCy,Di,1\\n")
    >>> warpact.read("ties.csv")
    Network(n=4, m=3)
    >>> warpact.read("ties.csv", where="weight>=5").names.tolist()
    ['Ada', 'Bo', 'Cy']
    """
    network, _ = read_network(path, ReadingOptions.of(**options))
    return network


def _show_the_options(function: Any) -> None:
    """Put the declared formats and options into a function's docstring and signature."""
    entries = []
    for name, option in READING_OPTIONS.items():
        kind = option.kind.value
        if option.choices:
            kind = "{" + ", ".join(f'"{choice}"' for choice in option.choices) + "}, optional"
        entries.append(f"{name} : {kind}\n    {option.help[0].upper()}{option.help[1:]}.")
    docstring = (inspect.getdoc(function) or "").replace("{formats}", READABLE)
    function.__doc__ = docstring.replace("{options}", "\n".join(entries))

    signature = inspect.signature(function)
    keywords = [
        inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=option.default)
        for option in fields(ReadingOptions)
    ]
    function.__signature__ = signature.replace(parameters=[signature.parameters["path"], *keywords])


_show_the_options(read)


def read_network(
    source: Any, options: ReadingOptions, quiet: bool = False
) -> tuple[Network, Notices]:
    """The network of a file, a table, a graph or a list of pairs, and what was dropped from it."""
    found = read_rows(source, ParsingOptions.extending(options))
    if not quiet:
        found.notices.log(found.network)
    return found.network, found.notices


def read_with_columns(source: Any, **keywords: Any) -> tuple[Network, pd.DataFrame]:
    """The network that `read` gives, and the other columns, typed, with a row for each edge.

    Where parallel edges collapse, the first one's row is kept.
    """
    options = ParsingOptions.extending(ReadingOptions.of(**keywords), keeps_columns=True)
    found = read_rows(source, options)
    found.notices.log(found.network)
    table = found.table
    typed = [table.typed(column, options.dates) for column in table.other_columns]
    columns = pd.DataFrame({column.name: column for column in typed}, table.cells.index)
    return found.network, columns.iloc[found.rows].reset_index(drop=True)


@dataclass(frozen=True)
class NetworkRows:
    """A network, with the table that it was read from."""

    network: Network
    as_listed: Network  # With every parallel edge and component, and in the order of the rows.
    notices: Notices
    table: ParsedTable  # Its cells are empty, unless the options keep the columns.
    rows: Integers  # If they do, this is the position of each edge's row in the table.
    loop_nodes: Integers  # And these are the node of each self-loop that was dropped,
    loop_rows: Integers  # and the position of its row.


@contextmanager
def named_in_errors(source: Any) -> Iterator[str]:
    """Yield the source's name, and put it before the message of any error."""
    name = _name_of(source)
    try:
        yield name
    except WarpactError as error:
        raise WarpactError(f"{name}: {error}") from error
    except OSError as error:
        raise WarpactError(f"cannot read {name}: {error.strerror or error}") from error


def _name_of(source: Any) -> str:
    if is_path(source):
        return "standard input" if str(source) == "-" else str(source)
    return "the table" if isinstance(source, pd.DataFrame) else "the graph"


def read_rows(source: Any, options: ParsingOptions) -> NetworkRows:
    """Every step of reading but the logging."""
    with named_in_errors(source) as name:
        table = parse(source, options)
        edges, rows = edges_of(table, options)
        edges.pairs.flags.writeable = False  # The network then need not copy them.
        as_listed = without_self_edges(*edges)
        if not as_listed.m and not table.is_graph:
            raise WarpactError("it holds no edges between distinct nodes")
        if options.bipartite and as_listed.kinds is None:
            as_listed = _with_two_kinds(as_listed)

    keeps_parallel_edges = options.multigraph or options.keeps_times or table.is_multigraph
    notices = Notices(name)
    notices.dropped["self-loop"] = len(edges.pairs) - as_listed.m
    _note_what_the_table_loses(table, options, notices)
    loop_nodes = loop_rows = np.empty(0, np.int64)
    if options.keeps_columns:
        is_loop = edges.pairs[:, 0] == edges.pairs[:, 1]
        if not options.largest_component:  # That numbers the nodes anew.
            loop_nodes = edges.pairs[is_loop, 0]
            loop_rows = rows[is_loop]
        rows = rows[~is_loop]
    else:  # A large table and its text need not stay in memory while the edges are sorted.
        table = ParsedTable(_NO_CELLS, [], place=str)

    network = as_listed
    if options.multigraph and _lists_both_directions(network):
        notices.remarks.insert(0, "each pair is listed in both directions, and so counts twice")
    if not keeps_parallel_edges:
        network = _without_parallel_edges(as_listed, notices)
        if options.keeps_columns:
            rows = rows[_first_listings(as_listed)]
        if network.m < as_listed.m and table.other_columns:
            remark = "a repeated pair keeps its first row's values; --multigraph keeps every row"
            notices.remarks.insert(0, remark)

    if options.largest_component and network.m:
        is_inside = _is_in_largest_component(network)
        network = _largest_component(network, is_inside, notices)
        if options.keeps_columns:
            rows = rows[is_inside]
    return NetworkRows(network, as_listed, notices, table, rows, loop_nodes, loop_rows)


def _with_two_kinds(network: Network) -> Network:
    """For a format that lists its nodes, but not their kinds. One component has one colouring."""
    is_two_mode, kinds = network.compact.to_igraph().is_bipartite(return_types=True)
    if not is_two_mode:
        raise WarpactError("it is not bipartite: it has a cycle of odd length")
    if network.compact is not network or network.components.any():
        raise WarpactError("it has several components, so each node needs an attribute `bipartite`")
    return Network(network.n, network.edges, network.names, kinds=np.array(kinds, np.int8))


def _lists_both_directions(network: Network) -> bool:
    sources, targets = network.edges.T
    if not network.m or 2 * np.count_nonzero(sources < targets) != network.m:
        return False
    _, reverses = distinct_edges(network.edges)
    return 2 * reverses == network.m


def _without_parallel_edges(network: Network, notices: Notices) -> Network:
    edges, reverses = distinct_edges(network.edges)
    notices.dropped["reverse edge"] = reverses
    notices.dropped["parallel edge"] = network.m - len(edges) - reverses
    return Network(network.n, edges, network.names, kinds=network.kinds)


def _first_listings(network: Network) -> Integers:
    """For each edge of the simple graph, in its order, the first edge that joins the same pair."""
    _, firsts = np.unique(edge_keys(network.edges), return_index=True)
    return firsts


def _note_what_the_table_loses(
    table: ParsedTable, options: ParsingOptions, notices: Notices
) -> None:
    ignored = []
    if not options.keeps_columns:
        titles = table.titles
        ignored = [heading(titles[column]) for column in table.other_columns]
    if table.directed:
        notices.ignored.append("directions")
    if "weight" in ignored or "value" in ignored:
        notices.ignored.append("weights")
    notices.remarks += table.remarks
    more = len(ignored) - ignored.count("weight")
    if more and table.ends and not table.nodes:
        first, second = table.ends
        notices.remarks.append(
            f"read columns {first + 1} and {second + 1}, and ignored {more} more"
        )


def _is_in_largest_component(network: Network) -> NDArray[np.bool_]:
    """For each edge."""
    compact = network.compact
    largest = np.bincount(compact.components).argmax()
    return compact.components[compact.edges[:, 0]] == largest


def _largest_component(whole: Network, is_inside: NDArray[np.bool_], notices: Notices) -> Network:
    largest = whole.largest_component()
    if largest.n == whole.n:
        return largest
    nodes = counted(whole.n - largest.n, "node")
    edges = counted(whole.m - largest.m, "edge")
    notices.remarks.append(f"left out {nodes} and {edges} outside the largest component")
    if whole.names is not None:
        return largest
    # The nodes are numbered anew, so their old numbers become their names.
    names = np.unique(whole.edges[is_inside])
    return Network(largest.n, largest.edges, names, kinds=largest.kinds)
