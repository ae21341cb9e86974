"""What `fit` and `dynamics` share: the folder of tables, figures and a page that -o asks for."""

import logging
import os
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

import warpact
from warpact.reports.folder import check_folder
from warpact.support.errors import WarpactError
from warpact.support.files import check_not_inputs, check_writable

REPEATED_OPTIONS = {"where"}  # Any other list is one word, with commas.


def add_folder(command: ArgumentParser) -> None:
    command.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        help="the folder in which to write tables, figures and report.html",
    )


def check_folder_early(arguments: Namespace, names: list[str], inputs: list[str]) -> None:
    """Fail before the work, so that a bad choice of folder costs no time."""
    if arguments.output:
        folder = Path(arguments.output)
        check_not_inputs([folder / name for name in names], inputs)
        check_folder(folder, arguments.command, names)
        check_writable(folder)


def save_and_show(
    result: "warpact.Fit | warpact.Dynamics",
    arguments: Namespace,
    show: Callable[[], None],
    files: list[str],
    settings: dict[str, Any],
) -> None:
    """Write the folder first, since printing ends the command if its reader is `head`.

    The page names the `files` that were read, and the command with these `settings`.
    """
    if not arguments.output:
        show()
        return
    command = typed_again(arguments, settings, files)
    try:
        page = warpact.write_report(result, arguments.output, _network_name(files), command)
    except (WarpactError, OSError):
        show()  # The work may have taken hours.
        raise
    show()
    logging.getLogger("warpact").info(f"Wrote {page}")


def typed_again(arguments: Namespace, settings: dict[str, Any], files: list[str]) -> str:
    """What repeats a command. Its page may be published, so this names no folder of the user's."""
    words = ["warpact", arguments.command]
    for key, value in settings.items():
        option = key.replace("_", "-")
        if value is True:
            words.append(f"--{option}")
        elif value is False:
            if arguments.parser.get_default(key) is not False:
                words.append(f"--no-{option}")
        elif key in REPEATED_OPTIONS:
            for each in value:
                words += _option_with_value(option, each)
        else:
            words += _option_with_value(option, value)
    return shlex.join([*words, "--", *_short_names(files)])


def _short_names(files: list[str]) -> list[str]:
    """The paths without the folders that all share. What differs may be a snapshot's time."""
    paths = [Path(os.path.normpath(Path(file).absolute())) for file in files]
    if len({path.drive for path in paths}) > 1:  # On Windows they then share no folder.
        return [path.name for path in paths]
    shared = os.path.commonpath([path.parent for path in paths])
    return [str(path.relative_to(shared)) for path in paths]


def _option_with_value(option: str, value: Any) -> list[str]:
    if isinstance(value, tuple):
        text = ":".join(str(end) for end in value)
    elif isinstance(value, list):
        text = ",".join(str(item) for item in value)
    else:
        text = str(value)
    # argparse would take a separate word that begins with a dash for an option.
    if text.startswith("-"):
        return [f"--{option}={text}"]
    return [f"--{option}", text]


def _network_name(files: list[str]) -> str:
    names = _short_names(files)
    if len(names) > 1:
        return f"the network of {names[0]} to {names[-1]}"
    return "the network" if files == ["-"] else names[0]
