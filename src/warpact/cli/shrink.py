"""Shrink a network by merging random pairs of its nodes."""

import logging
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import warpact
from warpact.cli.common import (
    NETWORK_OUTPUT,
    add_seed,
    chosen,
    remark_on_parallel_edges,
    whole_number,
)
from warpact.cli.reading import FILE, READING_OPTIONS, add_reading
from warpact.models.catalogue import CLOSURE, RULES
from warpact.models.rules import exponents
from warpact.support.errors import WarpactError
from warpact.support.files import check_output, replacing, stream_at, write_table
from warpact.support.text import counted

EXAMPLES = [
    "network.csv --nodes 40 --rule KR --seed 1 -o shrunken.csv --merges merges.csv",
    "two_mode.csv --bipartite -n 500 --rule=0.5,-0.5 -o shrunken.graphml",
]


def add_arguments(command: ArgumentParser) -> None:
    command.description = (
        f"{command.description}\n\nEvery row of the file counts as an edge, even if it repeats a "
        "pair, and keeps\nits other columns. In a bipartite network, only nodes of one kind merge."
    )
    add = command.add_argument
    add("file", metavar="FILE", help=FILE)
    add(
        "-n",
        "--nodes",
        type=whole_number,
        required=True,
        metavar="N",
        help="the number of nodes to end with",
    )
    add(
        "--rule",
        type=rule,
        default="KR",
        help=f"how the two nodes of a merge are chosen: a rule of the paper ({', '.join(RULES)}), "
        "or two exponents a,b as in --rule=-0.5,-1. Nodes of degrees k and l then merge with a "
        "probability proportional to k^a l^b (default: KR, which is 1,0)",
    )
    add(
        "--closure",
        type=float,
        default=CLOSURE.default,
        metavar="X",
        help="the probability that a merge tries to close a triangle (default: 0)",
    )
    add(
        "--neighbours",
        action="store_true",
        help="merge only nodes that are linked (default: only nodes that are not)",
    )
    add_seed(command)
    add(
        "-o",
        "--output",
        metavar="FILE",
        help=NETWORK_OUTPUT,
    )
    add("--merges", metavar="FILE", help="also write a .csv file with a row for each merge")
    add_reading(command)
    command.set_defaults(multigraph=True)  # Collapsing rows would lose their weights or layers.


def rule(text: str) -> str | tuple[float, ...]:
    """KR or 1,0. argparse quotes this function's name in its errors."""
    if "," in text:
        return tuple(float(exponent) for exponent in text.split(","))
    return text.upper()


def run(arguments: Namespace) -> None:
    from warpact.io.reading import read_with_columns
    from warpact.io.writing import edge_list, format_of

    output = None if arguments.output == "-" else arguments.output
    _check_outputs(arguments.file, output, arguments.merges)
    options = chosen(arguments, ["seed", "closure", "neighbours"])
    options["rule"] = exponents(arguments.rule, arguments.neighbours)
    start, columns = read_with_columns(arguments.file, **chosen(arguments, READING_OPTIONS))
    if output:
        format_of(output, columns)  # A format that cannot hold them should fail before the work.

    history = warpact.shrink(start, arguments.nodes, **options)
    network = history.network
    if len(columns):
        columns = columns[history.kept]

    if output:
        warpact.write(network, output, columns)
    else:
        sys.stdout.writelines(edge_list(network, columns))
    if arguments.merges:
        with replacing(Path(arguments.merges)) as draft:
            write_table(history.merges, draft)

    line = f"shrunk to {network.n:,} nodes, {network.m:,} edges"
    if arguments.neighbours:
        line += f"; dropped {counted(start.m - network.m, 'edge')} between merged nodes"
    logging.getLogger("warpact").info(line + remark_on_parallel_edges(network))


def _check_outputs(file: str, output: str | None, merges: str | None) -> None:
    if output:
        check_output(output, inputs=[file])
    if not merges:
        return
    check_output(merges, inputs=[file])
    if output and os.path.realpath(output) == os.path.realpath(merges):
        raise WarpactError(f"-o and --merges are both {output}: choose two files")
    is_stream = stream_at(Path(merges)) is not None
    if Path(merges).suffix.lower() != ".csv" and not is_stream:
        raise WarpactError(f"{merges}: the merges are a table, so give --merges a .csv file")
