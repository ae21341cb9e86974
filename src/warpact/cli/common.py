"""The options and the output that several commands share."""

import json
import math
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any

from warpact.support.threads import available_cores


def add_seed(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=int, default=0, metavar="S", help="(default: 0)")


def add_json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print one JSON object")


def add_computing(
    command: ArgumentParser, force: str = "go on, even if it would take hours"
) -> None:
    command.add_argument("--cores", type=whole_number, metavar="N", help="(default: all)")
    command.add_argument("--force", action="store_true", help=force)


def computing(arguments: Namespace) -> dict[str, Any]:
    cores = available_cores() if arguments.cores is None else arguments.cores
    return {"cores": cores, "force": arguments.force, "progress": sys.stderr.isatty()}


def chosen(arguments: Namespace, keys: Iterable[str]) -> dict[str, Any]:
    """Those of the options that have a value."""
    return {key: value for key in keys if (value := getattr(arguments, key)) is not None}


def whole_number(text: str) -> int:
    """1000, 1_000 or 1e3. argparse quotes this function's name in its errors."""
    mantissa, _, exponent = text.lower().partition("e")
    if exponent and not float(text).is_integer():
        raise ValueError(text)
    return int(float(text)) if exponent else int(mantissa)


def comma_separated(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def print_json(**content: Any) -> None:
    def valid(value: Any) -> Any:  # JSON has no tables, dates, NaN or infinity
        value = value.to_dict("records") if hasattr(value, "columns") else value
        if isinstance(value, dict):
            return {key: valid(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(valid, value))
        if hasattr(value, "isoformat"):
            return value.isoformat()
        value = value.item() if hasattr(value, "item") else value
        return None if isinstance(value, float) and not math.isfinite(value) else value

    print(json.dumps(valid(content)))
