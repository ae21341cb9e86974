"""Generate a random network from a model."""

import logging
import sys
from argparse import ArgumentParser, Namespace

import warpact
from warpact.cli.common import (
    NETWORK_OUTPUT,
    add_json,
    add_seed,
    chosen,
    print_json,
    remark_on_parallel_edges,
    whole_number,
)
from warpact.cli.models import add_parameters, describe, parameters_of
from warpact.models.catalogue import BY_SIZE

EXAMPLES = ["KR --nodes 1000 --edges 5000 --seed 1 -o kr.csv", "WS -n 100 -m 300 --rewiring 0.2"]


def add_arguments(command: ArgumentParser) -> None:
    command.epilog = f"{describe(BY_SIZE)}\n\n{command.epilog}"
    add = command.add_argument
    add("model", type=str.upper, metavar="MODEL", help="a model from the list below")
    add("-n", "--nodes", type=whole_number, required=True, metavar="N", help="the number of nodes")
    add("-m", "--edges", type=whole_number, required=True, metavar="M", help="the number of edges")
    add_seed(command)
    add(
        "-o",
        "--output",
        metavar="FILE",
        help=NETWORK_OUTPUT,
    )
    add_json(command)
    add_parameters(command, BY_SIZE)


def run(arguments: Namespace) -> None:
    from warpact.io.writing import edge_list, format_of

    to_file = arguments.output not in (None, "-")
    if to_file:
        format_of(arguments.output)  # A wrong extension should fail before the work.
    parameters = chosen(arguments, parameters_of(BY_SIZE))
    network = warpact.generate(
        arguments.model, arguments.nodes, arguments.edges, seed=arguments.seed, **parameters
    )
    if to_file:
        warpact.write(network, arguments.output)

    line = f"{arguments.model}: {network.n:,} nodes, {network.m:,} edges"
    logging.getLogger("warpact").info(line + remark_on_parallel_edges(network))
    if arguments.json:
        about = {"model": arguments.model, "n": network.n, "m": network.m, "seed": arguments.seed}
        if to_file:
            print_json(**about, **parameters, output=arguments.output)
        else:
            print_json(**about, **parameters, edges=network.edges.tolist())
    elif not to_file:
        sys.stdout.writelines(edge_list(network))
