"""From a file of any format to a network, and a line that says what was done."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from warpact.io import formats
from warpact.io.conditions import chosen_rows, column_number
from warpact.io.conversion import rows_of_edges
from warpact.io.names import tidy
from warpact.io.options import Options
from warpact.io.records import Records
from warpact.io.values import LEAST_UNIX_TIME, Column, as_times, numbers_or_times, typed
from warpact.network import Integers, Network, without_self_edges
from warpact.network.arrays import distinct_edges
from warpact.network.headings import heading
from warpact.network.numbering import Numbered
from warpact.support.errors import WarpactError
from warpact.support.text import counted

logger = logging.getLogger("warpact")


def read(
    path: str | Path,
    *,
    multigraph: bool = False,
    separator: str | None = None,
    header: bool | None = None,
    columns: Sequence[str | int] | None = None,
    hash_sign: str | None = None,
    layout: str | None = None,
    where: str | Sequence[str] | None = None,
    largest_component: bool = False,
    bipartite: bool = False,
) -> Network:
    """Read a network from a file.

    Self-edges, directions and weights are dropped. The logger `warpact` says what was done in one
    line, as a warning if anything was dropped.

    Parameters
    ----------
    path : str or Path
        An edge list, a CSV, xlsx, Pajek, GML, GraphML, GEXF, node-link JSON or Matrix Market file,
        or a matrix with labels. It may be gzipped or zipped, and "-" is standard input.
    multigraph : bool, default False
        Keep parallel edges, so that each row is an edge.
    separator : str, optional
        The character between the cells, or "tab" or "space".
    header : bool, optional
        Whether the first line names the columns.
    columns : pair of str or int, optional
        The columns that hold the ends of an edge, by name or by number from 1.
    hash_sign : {"name", "comment"}, optional
        What a line such as ``#a,b`` or ``%a,b`` begins with.
    layout : {"edges", "matrix", "adjacency-list", "metis", "lgl"}, optional
        What the lines of a text file are.
    where : str or list of str, optional
        Keep only the rows that meet all these conditions, such as ``"weight>=5"``.
    largest_component : bool, default False
        Keep only the largest connected component.
    bipartite : bool, default False
        The two ends are different kinds of node, even where their ids are the same.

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
    options = Options(
        multigraph=multigraph,
        separator=separator,
        header=header,
        columns=columns,
        hash_sign=hash_sign,
        layout=layout,
        where=where,
        largest_component=largest_component,
        bipartite=bipartite,
    )
    return _read(path, options)[0]


def read_with_columns(source: Any, **options: Any) -> tuple[Network, pd.DataFrame]:
    """The network that `read` gives, and the other columns, typed, with a row for each edge.

    Where parallel edges collapse, the first one's row is kept.
    """
    if isinstance(source, pd.DataFrame):
        with TemporaryDirectory() as folder:
            source.to_csv(path := Path(folder, "table.csv"), index=False)
            return read_with_columns(path, **options)
    network, columns = _read(source, Options(**options, keeps_columns=True))
    columns = pd.DataFrame({title: typed(columns[title]) for title in columns}, columns.index)
    columns.attrs["titles"] = ["source", "target", *columns]
    return network, columns


def read_table(source: Any, **options: Any) -> pd.DataFrame:
    """Any table, typed."""
    if not isinstance(source, pd.DataFrame):
        source = pd.read_csv(source, dtype=object, na_filter=False)
    return pd.DataFrame({title: typed(source[title]) for title in source})


def find_column(table: pd.DataFrame, name: str | int) -> Column:
    """The column that a user names by its heading, or by its number in the file."""
    titles = table.attrs.get("titles", list(map(str, table)))
    if (title := titles[column_number(name, titles)]) not in table:
        raise WarpactError(f"the column {title!r} is an end of the edges, or is empty")
    return table[title]


def column_values(table: pd.DataFrame, name: str | int, unix: bool = False) -> Column:
    """That column as numbers or times. With `unix`, numbers that can be Unix times are times."""
    values = numbers_or_times(find_column(table, name))
    are_unix = unix and values.dtype.kind != "M" and values.max() >= LEAST_UNIX_TIME
    return as_times(values) if are_unix else values


def node_numbers(network: Network, names: Column) -> Integers:
    """The number of the node that each cell names, or −1."""
    known = range(network.n) if network.names is None else network.names.tolist()
    number = {tidy(str(name)): node for node, name in enumerate(known)}
    return np.array([number.get(tidy(str(name)), -1) for name in names.tolist()], np.int64)


def _read(path: str | Path, options: Options) -> tuple[Network, pd.DataFrame]:
    name = "standard input" if str(path) == "-" else str(path)
    try:
        records = formats.parse(path, options)
        if options.where and not records.is_filtered:
            records = _filtered(records, options)
        n, pairs, names, kinds = records.edges
        pairs.flags.writeable = False  # so that the network need not copy them
        as_written = without_self_edges(max(n, 1), pairs, names if n else None, kinds)
        if not as_written.m:
            raise WarpactError("it holds no edges between distinct nodes")
        if options.bipartite and kinds is None:
            as_written = _with_two_kinds(as_written)
    except WarpactError as error:
        raise WarpactError(f"{name}: {error}") from error
    except OSError as error:
        raise WarpactError(f"cannot read {name}: {error.strerror or error}") from error
    network, changes = _simplified(records, as_written, options)
    changes += records.remarks
    columns = pd.DataFrame()
    if options.keeps_columns:
        columns = rows_of_edges(records.columns, pairs, collapsed=not options.multigraph)
    if options.largest_component:
        whole, network = network, network.largest_component()
        if network.n < whole.n:
            lost = (
                f"{counted(whole.n - network.n, 'node')} and {counted(whole.m - network.m, 'edge')}"
            )
            changes.append(f"left out {lost} outside the largest component")
        if options.keeps_columns:
            labels = whole.compact.components
            is_inside = labels[whole.compact.edges[:, 0]] == np.bincount(labels).argmax()
            columns = columns[is_inside].reset_index(drop=True)
    is_linked = np.zeros(network.compact.n, bool)
    is_linked[network.compact.edges] = True
    isolated = network.n - np.count_nonzero(is_linked)
    size = counted(network.n, "node") + (f" ({isolated:,} isolated)" if isolated else "")
    line = "; ".join([f"{name}: {size}, {counted(network.m, 'edge')}", *changes])
    logger.log(logging.WARNING if changes else logging.INFO, line)
    return network, columns


def _filtered(records: Records, options: Options) -> Records:
    """The edges that meet the conditions, and their nodes, as an edge list would have them."""
    _, pairs, names, kinds = records.edges
    keep = chosen_rows(records.columns, options.conditions())
    nodes, ends = np.unique(pairs[keep].ravel(), return_inverse=True)
    names, kinds = (None if values is None else values[nodes] for values in (names, kinds))
    return replace(
        records,
        edges=Numbered(len(nodes), ends.reshape(-1, 2), names, kinds),
        columns=records.columns[keep],
        remarks=[*records.remarks, f"kept {keep.sum():,} of {counted(len(keep), 'edge')}"],
    )


def _with_two_kinds(network: Network) -> Network:
    """For a format that lists its nodes, but not their kinds. One component has one colouring."""
    is_two_mode, kinds = network.compact.to_igraph().is_bipartite(return_types=True)
    if not is_two_mode:
        raise WarpactError("it is not bipartite: it has a cycle of odd length")
    if network.compact is not network or network.components.any():
        raise WarpactError(
            "it has several components, so its edges do not tell the kinds of its nodes; give "
            "each node an attribute `bipartite` of 0 or 1"
        )
    return Network(network.n, network.edges, network.names, kinds=np.array(kinds, np.int8))


def _simplified(
    records: Records, as_written: Network, options: Options
) -> tuple[Network, list[str]]:
    """Collapse parallel edges, unless they are to stay, and say all that was dropped."""
    network, reverses = as_written, 0
    counts = {"self-loop": len(records.edges.pairs) - as_written.m}
    if not options.multigraph:
        edges, reverses = distinct_edges(as_written.edges)
        network = Network(as_written.n, edges, as_written.names, kinds=as_written.kinds)
        counts |= {"reverse edge": reverses, "parallel edge": as_written.m - network.m - reverses}
    elif 2 * np.count_nonzero(np.less(*as_written.edges.T)) == as_written.m:
        reverses = distinct_edges(as_written.edges)[1]
    dropped = [counted(count, noun) for noun, count in counts.items() if count]
    if records.directed:
        dropped.append("directions")
    if not options.keeps_columns and {"weight", "value"} & set(map(heading, records.columns)):
        dropped.append("weights")
    changes = [f"dropped {', '.join(dropped)}"] if dropped else []
    if options.multigraph and 2 * reverses == as_written.m:
        changes.append("each pair is listed in both directions, and so counts twice")
    if network.m < as_written.m and options.keeps_columns and records.columns.size:
        changes.append("a repeated pair keeps its first row's values; --multigraph keeps every row")
    return network, changes
