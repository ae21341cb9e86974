"""Draw a network from a model."""

import logging
import sys
from argparse import ArgumentParser, Namespace

import warpact
from warpact.cli.common import (
    add_json,
    add_seed,
    chosen,
    print_json,
    whole_number,
)
from warpact.cli.models import add_parameters, describe, parameters_of
from warpact.models.catalogue import BY_SIZE

EXAMPLES = ["KR --nodes 1000 --edges 5000 --seed 1 -o kr.csv", "WS -n 100 -m 300 --rewiring 0.2"]


def add_arguments(command: ArgumentParser) -> None:
    command.epilog = f"{describe(BY_SIZE)}\n\n{command.epilog}"
    add = command.add_argument
    add("model", type=str.upper, metavar="MODEL", help="see below")
    add("-n", "--nodes", type=whole_number, required=True, metavar="N")
    add("-m", "--edges", type=whole_number, required=True, metavar="M")
    add_seed(command)
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="the extension picks the format: .txt, .csv, .tsv, .net, .gml, .graphml or .mtx, "
        "with .gz if you like (default: an edge list on standard output)",
    )
    add_json(command)
    add_parameters(command, BY_SIZE)


def run(arguments: Namespace) -> None:
    from warpact.io.writing import edge_list, format_of

    model, seed, output = arguments.model, arguments.seed, arguments.output
    to_file = output not in (None, "-")
    if to_file:
        format_of(output)  # a wrong extension should fail before the work
    parameters = chosen(arguments, parameters_of(BY_SIZE))
    network = warpact.generate(model, arguments.nodes, arguments.edges, seed=seed, **parameters)
    if to_file:
        warpact.write(network, output)
    line = f"{model}: {network.n:,} nodes, {network.m:,} edges"
    if parallel := network.m - network.simple().m:
        line += f"; {parallel:,} are parallel, which --multigraph keeps on reading"
    logging.getLogger("warpact").info(line)
    if arguments.json:
        result = {"output": output} if to_file else {"edges": network.edges.tolist()}
        print_json(model=model, n=network.n, m=network.m, seed=seed, **parameters, **result)
    elif not to_file:
        sys.stdout.writelines(edge_list(network))
