"""The options and the output that several commands share."""

import json
import math
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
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


def typed_again(command: str, settings: dict[str, Any], files: list[str]) -> str:
    """What repeats a command. Its page may be published, so this names no folder of the user's."""
    words = ["warpact", command]
    for key, value in settings.items():
        option = key.replace("_", "-")
        if isinstance(value, bool):
            has_negative = key in ("header", "bipartite")
            words += [f"--{option}"] if value else [f"--no-{option}"] * has_negative
            continue
        for each in value if key == "where" else [value]:
            joint = ":" if isinstance(each, tuple) else ","  # a range, or a list
            text = joint.join(map(str, each)) if isinstance(each, tuple | list) else str(each)
            # argparse would take a separate word that begins with a dash for an option.
            words += [f"--{option}={text}"] if text.startswith("-") else [f"--{option}", text]
    return shlex.join([*words, "--", *(Path(file).name for file in files)])
