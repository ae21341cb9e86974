"""The options and the output that several commands share."""

import json
import math
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any

import warpact
from warpact.io.catalogue import WRITABLE
from warpact.support.threads import available_cores

NETWORK_OUTPUT = (
    f"the file to write, whose extension picks the format: {WRITABLE}; add .gz to compress it "
    "(default: an edge list on standard output)"
)


def add_seed(command: ArgumentParser) -> None:
    command.add_argument(
        "--seed",
        type=int,
        default=0,
        metavar="S",
        help="the random seed; the same seed gives the same result (default: 0)",
    )


def add_json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print the result as one JSON object")


def add_computing(command: ArgumentParser, force: str = "run even if it would take hours") -> None:
    """Add --cores, and --force with this help."""
    command.add_argument(
        "--cores",
        type=whole_number,
        metavar="N",
        help="the number of processor cores to use (default: all)",
    )
    command.add_argument("--force", action="store_true", help=force)


def computing(arguments: Namespace) -> dict[str, Any]:
    """The keyword arguments that say how a function of the package may use the machine."""
    cores = available_cores() if arguments.cores is None else arguments.cores
    return {"cores": cores, "force": arguments.force, "progress": sys.stderr.isatty()}


def chosen(arguments: Namespace, keys: Iterable[str]) -> dict[str, Any]:
    """Those of the options that have a value."""
    values = {key: getattr(arguments, key) for key in keys}
    return {key: value for key, value in values.items() if value is not None}


def whole_number(text: str) -> int:
    """1000, 1_000 or 1e3. argparse quotes this function's name in its errors."""
    if "e" not in text.lower():
        return int(text)
    number = float(text)
    if not number.is_integer():
        raise ValueError(text)
    return int(number)


def comma_separated(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def remark_on_parallel_edges(network: "warpact.Network") -> str:
    """How to end a line about a written network, which would read back with fewer edges."""
    parallel = network.m - network.simple().m
    if not parallel:
        return ""
    return f"; {parallel:,} are parallel edges, so read the file with --multigraph to keep them"


def print_json(**content: Any) -> None:
    print(json.dumps(_for_json(content)))


def _for_json(value: Any) -> Any:
    """JSON has no tables, dates, NumPy numbers, NaN or infinity.

    They are known by their attributes, since importing pandas would slow every command's start.
    """
    is_table = hasattr(value, "columns")
    if is_table:
        return _for_json(value.to_dict("records"))
    if isinstance(value, dict):
        return {key: _for_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_for_json(item) for item in value]
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if hasattr(value, "item"):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value
