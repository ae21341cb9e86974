"""Checks the models' files and the style that a config names, and hashes them.

The hashes are params of the rules that read those files, so an edit reruns just those rules.
"""

from pathlib import Path

from warpact.pipeline.config import Config
from warpact.support.backend import plot_without_a_screen
from warpact.support.errors import WarpactError
from warpact.support.files import sha256
from warpact.support.users_code import FunctionInFile

Hashes = dict[str, str]  # the SHA-256 of each file, by its path


def of_models(config: Config) -> dict[str, Hashes]:
    """For each model that is a user's function, the files of its code. This runs those files."""
    functions = {}
    for name, entry in config["models"].items():
        if "function" not in entry:
            continue
        plot_without_a_screen()  # The file may import igraph, which imports matplotlib.
        try:
            functions[name] = FunctionInFile.named(entry["function"])
            functions[name].check_takes(entry["parameters"])
        except WarpactError as error:
            raise WarpactError(f"models.{name}: {error}") from error
    return {name: _hashes(function.source_files()) for name, function in functions.items()}


def of_style(config: Config) -> Hashes:
    """The style's file, unless it is one of matplotlib's own."""
    style = config["figures"]["style"]
    colours = config["figures"]["colours"]
    if style or colours:
        plot_without_a_screen()
        from warpact.plots.style import check_look  # Here, since matplotlib is slow to load.

        check_look(style, colours)
    files = [Path(style).expanduser()] if style else []
    return _hashes([file for file in files if file.is_file()])


def _hashes(files: list[Path]) -> Hashes:
    return {str(file): sha256(file) for file in files}
