"""From a file or a pandas table to a network, and a line that says what was done."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from warpact.io.edges import edges_of
from warpact.io.names import as_name
from warpact.io.options import Options
from warpact.io.parsing import parse
from warpact.io.table import Table, column_number
from warpact.io.values import LEAST_UNIX_TIME, Column, as_times, is_filled, numbers_or_times
from warpact.network import Integers, Network, without_self_edges
from warpact.network.arrays import distinct_edges
from warpact.network.headings import heading
from warpact.support.errors import WarpactError
from warpact.support.text import counted

Source: TypeAlias = "str | Path | pd.DataFrame"
logger = logging.getLogger("warpact")


def read(
    path: Source,
    *,
    multigraph: bool = False,
    separator: str | None = None,
    header: bool | None = None,
    columns: Sequence[str | int] | None = None,
    hash_sign: str | None = None,
    layout: str | None = None,
    where: str | Sequence[str] | None = None,
    largest_component: bool = False,
    bipartite: bool | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    dates: str | None = None,
) -> Network:
    """Read a network from a file or a pandas table.

    Self-edges, directions and weights are dropped. The logger `warpact` says what was done in one
    line, as a warning if anything was dropped.

    Parameters
    ----------
    path : str, Path or pandas.DataFrame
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
        Keep only the rows that meet all these conditions, such as ``"weight>=5"`` or
        ``"date<2020-06"``.
    largest_component : bool, default False
        Keep only the largest connected component.
    bipartite : bool, optional
        Whether the two ends are different kinds of node, even where their ids are the same.
    sheet : str or int, optional
        The sheet of a workbook, by name or by number from 1.
    encoding : str, optional
        Of the text, such as "cp1250", if it is not UTF-8, UTF-16 or Windows-1252.
    dates : {"day-first", "month-first"}, optional
        How to read a date such as 01/02/2020.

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
    options = {name: value for name, value in locals().items() if name != "path"}
    return _read(path, Options(**options))[0]


def read_with_columns(source: Source, **options: Any) -> tuple[Network, pd.DataFrame]:
    """The network that `read` gives, and the other columns, typed, with a row for each edge.

    Where parallel edges collapse, the first one's row is kept.
    """
    return _read(source, Options(**options, keeps_columns=True))


def read_table(source: Source, **options: Any) -> pd.DataFrame:
    """Any table, typed. The two that `columns` names hold names, and stay as they are written."""
    settings = replace(Options(**options), layout="edges", keeps_columns=True)
    with _named(source):
        table = parse(source, settings)
        names = [column_number(name, table.titles) for name in settings.columns or ()]
        return _typed(table, list(table.cells), settings, names).reset_index(drop=True)


def find_column(table: pd.DataFrame, name: str | int) -> Column:
    """The column that a user names by its heading, or by its number in the file."""
    titles = table.attrs.get("titles", list(map(str, table)))
    if (title := titles[column_number(name, titles)]) not in table:
        raise WarpactError(f"the column {title!r} is an end of the edges, or is empty")
    return table[title]


def column_values(table: pd.DataFrame, name: str | int, unix: bool = False) -> Column:
    """That column as numbers or times. With `unix`, numbers that can be Unix times are times."""
    values = numbers_or_times(find_column(table, name), table.attrs.get("dates"))
    are_unix = unix and values.dtype.kind != "M" and (values >= LEAST_UNIX_TIME).any()
    return as_times(values) if are_unix else values


def node_numbers(network: Network, names: Column) -> Integers:
    """The number of the node that each cell names, or −1."""
    known = range(network.n) if network.names is None else network.names.tolist()
    number = {str(as_name(name)): node for node, name in enumerate(known)}
    cells = (str(as_name(cell)) for cell in names.tolist())
    return np.array([number.get(cell, -1) if cell else -1 for cell in cells], np.int64)


@contextmanager
def _named(source: Source) -> Iterator[str]:
    is_frame = isinstance(source, pd.DataFrame)
    name = "the table" if is_frame else "standard input" if str(source) == "-" else str(source)
    try:
        yield name
    except WarpactError as error:
        raise WarpactError(f"{name}: {error}") from error
    except OSError as error:
        raise WarpactError(f"cannot read {name}: {error.strerror or error}") from error


def _read(source: Source, options: Options) -> tuple[Network, pd.DataFrame]:
    with _named(source) as name:
        table = parse(source, options)
        (n, pairs, names, kinds), rows = edges_of(table, options)
        pairs.flags.writeable = False  # so that the network need not copy them
        as_written = without_self_edges(n, pairs, names, kinds)
        if not as_written.m:
            raise WarpactError("it holds no edges between distinct nodes")
        if options.bipartite and kinds is None:
            as_written = _with_two_kinds(as_written)
    others = [i for i in table.cells if i not in (table.ends or ()) and is_filled(table.cells[i])]
    if not options.keeps_columns:  # a large table need not outlive its edges
        table = replace(table, cells=table.cells[:1].copy(), place=str)
    whole, changes = _simplified(table, others, len(pairs), as_written, options)
    network = whole.largest_component() if options.largest_component else whole
    if network.n < whole.n:
        lost = f"{counted(whole.n - network.n, 'node')} and {counted(whole.m - network.m, 'edge')}"
        changes.append(f"left out {lost} outside the largest component")
    is_linked = np.zeros(network.compact.n, bool)
    is_linked[network.compact.edges] = True
    isolated = network.n - np.count_nonzero(is_linked)
    size = counted(network.n, "node") + (f" ({isolated:,} isolated)" if isolated else "")
    line = "; ".join([f"{name}: {size}, {counted(network.m, 'edge')}", *changes])
    logger.log(logging.WARNING if changes else logging.INFO, line)
    if not options.keeps_columns:
        return network, pd.DataFrame()

    rows = rows[pairs[:, 0] != pairs[:, 1]]
    if not options.multigraph:
        low, high = np.sort(as_written.edges).T
        rows = rows[np.unique(low << 32 | high, return_index=True)[1]]
    if network.m < whole.m:
        labels = whole.compact.components
        rows = rows[labels[whole.compact.edges[:, 0]] == np.bincount(labels).argmax()]
    return network, _typed(table, others, options).iloc[rows].reset_index(drop=True)


def _typed(
    table: Table, numbers: list[int], options: Options, names: Sequence[int] = ()
) -> pd.DataFrame:
    columns = [table.column(i, options.dates, is_names=i in names) for i in numbers]
    frame = pd.DataFrame({column.name: column for column in columns}, table.cells.index)
    frame.attrs.update(titles=table.titles, dates=options.dates)
    return frame


def _with_two_kinds(network: Network) -> Network:
    """For a format that lists its nodes, but not their kinds. One component has one colouring."""
    is_two_mode, kinds = network.compact.to_igraph().is_bipartite(return_types=True)
    if not is_two_mode:
        raise WarpactError("it is not bipartite: it has a cycle of odd length")
    if network.compact is not network or network.components.any():
        raise WarpactError("it has several components, so each node needs an attribute `bipartite`")
    return Network(network.n, network.edges, network.names, kinds=np.array(kinds, np.int8))


def _simplified(
    table: Table, others: list[int], listed: int, as_written: Network, options: Options
) -> tuple[Network, list[str]]:
    """Collapse parallel edges, unless they are to stay, and say all that was dropped."""
    network, reverses, titles = as_written, 0, table.titles
    counts = {"self-loop": listed - as_written.m}
    if not options.multigraph:
        edges, reverses = distinct_edges(as_written.edges)
        network = Network(as_written.n, edges, as_written.names, kinds=as_written.kinds)
        counts |= {"reverse edge": reverses, "parallel edge": as_written.m - network.m - reverses}
    elif 2 * np.count_nonzero(np.less(*as_written.edges.T)) == as_written.m:
        reverses = distinct_edges(as_written.edges)[1]
    ignored = [] if options.keeps_columns else [heading(titles[i]) for i in others]
    dropped = [counted(count, noun) for noun, count in counts.items() if count]
    dropped += ["directions"] * table.directed + ["weights"] * bool(
        {"weight", "value"} & {*ignored}
    )
    changes = [f"dropped {', '.join(dropped)}"] if dropped else []
    if options.multigraph and 2 * reverses == as_written.m:
        changes.append("each pair is listed in both directions, and so counts twice")
    if network.m < as_written.m and options.keeps_columns and others:
        changes.append("a repeated pair keeps its first row's values; --multigraph keeps every row")
    changes += table.remarks
    if not table.nodes and (more := len(ignored) - ignored.count("weight")):
        first, second = (end + 1 for end in table.ends or ())
        changes.append(f"read columns {first} and {second}, and ignored {more} more")
    return network, changes
