"""The options of every command that reads a network."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

import warpact
from warpact.cli.common import chosen, comma_separated
from warpact.io.catalogue import READABLE
from warpact.io.options import READING_OPTIONS as READING_OPTIONS
from warpact.io.options import OptionDeclaration, ValueKind

FILE = f"a network file: {READABLE}; use - for standard input"
_ARGPARSE_SETTINGS: dict[ValueKind, dict[str, Any]] = {
    ValueKind.FLAG: {"action": "store_true"},
    ValueKind.YES_OR_NO: {"action": BooleanOptionalAction},
    ValueKind.TEXT: {},
    ValueKind.TEXTS: {"action": "append"},
    ValueKind.NAME_OR_NUMBER: {},
    ValueKind.PAIR: {"type": comma_separated},
}


def add_reading(command: ArgumentParser) -> None:
    choosing = command.add_argument_group("choosing which part of the file is the network")
    settling = command.add_argument_group(
        "if a file is ambiguous (an error then names the option to pass)"
    )
    for name, option in READING_OPTIONS.items():
        group = settling if option.settles_a_doubt else choosing
        group.add_argument("--" + name.replace("_", "-"), **_settings(option))


def _settings(option: OptionDeclaration) -> dict[str, Any]:
    settings = {**_ARGPARSE_SETTINGS[option.kind], "help": option.help}
    if option.kind is ValueKind.TEXTS:
        settings["help"] += "; may be given more than once"
    if option.metavar:
        settings["metavar"] = option.metavar
    if option.choices:
        settings["choices"] = option.choices
    if option.choices and option.metavar:  # The metavar hides the choices.
        settings["help"] += ": %(choices)s"
    return settings


def read(path: str, arguments: Namespace) -> "warpact.Network":
    return warpact.read(path, **chosen(arguments, READING_OPTIONS))
