"""What each command does with its arguments, and prints."""

import json
import logging
import math
import shlex
import sys
import textwrap
from argparse import Namespace
from pathlib import Path
from typing import Any

import warpact
from warpact.effort import available_cores
from warpact.errors import WarpactError
from warpact.files import check_writable
from warpact.labels import MEASURE_NAMES, STATISTICS
from warpact.markup import Table

logger = logging.getLogger("warpact")
MODEL_OPTIONS = ["start", "weight", "rewiring", "lattice", "copying", "triads"]
READING_OPTIONS = ["multigraph", "separator", "header", "columns", "hash_sign"]


def generate(given: Namespace) -> None:
    from warpact.io.writing import edge_list, format_of

    to_file = given.output not in (None, "-")
    if to_file:
        format_of(given.output)  # before the work, not after
    options = _picked(given, MODEL_OPTIONS)
    network = warpact.generate(given.model, given.nodes, given.edges, seed=given.seed, **options)
    if to_file:
        warpact.write(network, given.output)
    parallel = network.m - network.simple().m
    advice = f"; {parallel:,} are parallel, which --multigraph keeps on reading" * bool(parallel)
    logger.info(f"{given.model}: {network.n:,} nodes, {network.m:,} edges{advice}")
    if given.json:
        result = {"output": given.output} if to_file else {"edges": network.edges.tolist()}
        _print_json(
            model=given.model, n=network.n, m=network.m, seed=given.seed, **options, **result
        )
    elif not to_file:
        sys.stdout.writelines(edge_list(network))


def stats(given: Namespace) -> None:
    network = _read(given.file, given)
    values = warpact.statistics(
        network, seed=given.seed, leiden_runs=given.leiden_runs, **_effort(given)
    )
    if given.json:
        return _print_json(**values)
    remarks = {}
    if sources := values.get("estimated_from_sources"):
        remarks["mean_distance"] = f" (an estimate from {sources:,} sources)"
        remarks["diameter"] = " (an estimate: at least)"
    rows = [
        [label.label + remarks.get(key, ""), label.show(values[key])]
        for key, label in STATISTICS.items()
    ]
    print(Table("", ["Statistic", "Value"], rows).text())


def compare(given: Namespace) -> None:
    if given.first == given.second == "-":
        raise WarpactError("only one of the two networks can come from standard input")
    values = warpact.compare(
        _read(given.first, given), _read(given.second, given), **_effort(given)
    )
    if given.json:
        return _print_json(**values)
    rows = [[key, MEASURE_NAMES[key], f"{value:.4f}"] for key, value in values.items()]
    print(Table("", ["Measure", "", "0 is alike"], rows, text_columns=2).text())


def fit(given: Namespace) -> None:
    from warpact.fitting.tables import ranking_tables

    network = _read(given.file, given)
    if given.output:  # a folder that cannot be written should fail before the work
        check_writable(Path(given.output))
    settings = _picked(given, ["realizations", "seed", "measure"])
    result = warpact.fit(network, given.models, **settings, **_effort(given))
    if given.json:
        _print_json(
            **{key: getattr(result, key) for key in ("n", "m", "verdict", "unreachable")},
            **settings,
            ranking=result.ranking.to_dict("records"),
            statistics=result.statistics.to_dict("records"),
        )
    else:
        notes = [f"{model} is left out: {why}." for model, why in result.unreachable.items()]
        paragraphs = (textwrap.fill(text, 100) for text in [*notes, result.verdict])
        print(*(table.text() for table in ranking_tables(result)), *paragraphs, sep="\n\n")
    if given.output:
        name = "the network" if given.file == "-" else Path(given.file).name
        command = _command(given)
        logger.info(f"Wrote {warpact.write_report(result, given.output, name, command)}")


def reproduce(given: Namespace) -> None:
    from warpact.paper.launch import launch

    launch(Path(given.directory), given.cores, given.others, given.resume)


def _command(given: Namespace) -> str:
    """What repeats a fit. Its page may be published, so this names no folder of the user's."""
    options = _picked(given, ["models", "realizations", "measure", "seed", *READING_OPTIONS])
    words = []
    for key, value in options.items():
        option = key.replace("_", "-")
        if isinstance(value, bool):
            words += [f"--{option}"] if value else ["--no-header"] * (key == "header")
        else:
            words += [f"--{option}", ",".join(value) if isinstance(value, list) else str(value)]
    return shlex.join(["warpact", "fit", *words, "--", Path(given.file).name])


def _read(path: str, given: Namespace) -> "warpact.Network":
    return warpact.read(path, **_picked(given, READING_OPTIONS))


def _picked(given: Namespace, keys: list[str]) -> dict[str, Any]:
    return {key: value for key in keys if (value := getattr(given, key)) is not None}


def _effort(given: Namespace) -> dict[str, Any]:
    cores = available_cores() if given.cores is None else given.cores
    return {"cores": cores, "force": given.force, "progress": sys.stderr.isatty()}


def _print_json(**content: Any) -> None:
    def valid(value: Any) -> Any:  # JSON has no NaN
        if isinstance(value, dict):
            return {key: valid(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(valid, value))
        return None if isinstance(value, float) and math.isnan(value) else value

    print(json.dumps(valid(content)))
