"""Runs a rule's step: a plain function of tables and settings, which returns its results.

The rule's param `step` names the function and has its settings. Those, and the rule's named inputs
once read, are the arguments. A function with named outputs returns a dict with those names.
"""

import atexit
import gc
import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from os.path import lexists
from pathlib import Path
from typing import Any, TypedDict

from warpact.pipeline.checksums import is_edited, is_unchanged, origin_of, store_checksums
from warpact.pipeline.logs import NOTE, logging_to
from warpact.pipeline.set_aside import set_aside
from warpact.support.backend import plot_without_a_screen
from warpact.support.errors import WarpactError
from warpact.support.files import read_table, replacing, sha256, write_table
from warpact.support.threads import using_cores

# These inputs only tell Snakemake when to run a step, and are no arguments of it.
TRIGGERS = {"code", "watched", "raw_files"}
# A network may be called 2020, and a model True. Neither is anything but text.
TEXT_COLUMNS = {"network": str, "history": str, "model": str, "rule": str}
FIGURE_FORMATS = ("pdf", "png", "svg", "eps")


class Step(TypedDict):
    """A rule's only param.

    Snakemake compares a job's params with those of the last run as a set of values, without their
    names. It would miss that the seed has gone from 4 to 5 if two other params were 4 and 5.
    """

    function: str  # its module in the package, and its name
    arguments: dict[str, Any]
    # The SHA-256 of each file that it reads and that no rule makes. A date would not do, since
    # a file that is moved or restored can have an old one.
    reads: dict[str, str]
    look: dict[str, Any] | None  # the arguments of `using_look`, if it plots


def run(job: Any) -> None:
    """Run the job that Snakemake hands to a script."""
    plot_without_a_screen()
    # A last collection of garbage among the libraries would add half a second to each job.
    atexit.register(gc.freeze)
    step: Step = job.params.step
    inputs = [Path(path) for path in job.input]
    outputs = [Path(path) for path in job.output]
    with (
        logging_to(Path(job.log[0]), job.rule),
        _keeping_users_files_on_failure(outputs),
        using_cores(job.threads),
        _in_its_look(step),
    ):
        _check_unchanged(inputs, step["reads"])
        tables = {name: read(paths) for name, paths in job.input.items() if name not in TRIGGERS}
        module, function = step["function"].rsplit(".", 1)
        compute = getattr(import_module(f"warpact.{module}"), function)
        result = compute(**step["arguments"], **tables)
        if result is None:  # `fetch` writes its raw file itself, since that is no result.
            return
        _check_unchanged(inputs, step["reads"])

        origin = origin_of(step, inputs)
        name_of = {Path(path): name for name, path in job.output.items()}
        for path in outputs:
            content = result[name_of[path]] if path in name_of else result
            write(content, path, origin)


def _in_its_look(step: Step) -> AbstractContextManager[None]:
    if step["look"] is None:
        return nullcontext()
    from warpact.plots.style import using_look  # Here, since it loads matplotlib.

    return using_look(**step["look"])


def _check_unchanged(inputs: Iterable[Path], hashes: dict[str, str]) -> None:
    """The run was checked when it began, but a file can be saved at any time."""
    changed = [str(path) for path in inputs if is_edited(path)]
    changed += [path for path, digest in hashes.items() if sha256(Path(path)) != digest]
    if changed:
        raise WarpactError(f"{changed[0]} was changed after the run began. Run again.")


@contextmanager
def _keeping_users_files_on_failure(outputs: list[Path]) -> Iterator[None]:
    """Snakemake deletes whatever stands at the outputs of a job that fails."""
    try:
        yield
    except BaseException:
        for path in outputs:
            _move_users_file(path)
        raise


def _move_users_file(path: Path) -> None:
    """Snakemake cleared this place when the job began, so a file there was saved since."""
    if lexists(path) and not is_unchanged(path):
        folder = set_aside([path])
        note = f"{NOTE}{path} was saved while its job ran. Your version is now in {folder}"
        logging.getLogger("warpact").warning(note)


def read(paths: str | Path | list[str]) -> Any:
    """A JSON file's content, or any number of tables as one. Other files become a list of paths."""
    if isinstance(paths, list):
        files = [Path(path) for path in paths]
    elif Path(paths).suffix == ".json":
        return json.loads(Path(paths).read_bytes())
    else:
        files = [Path(paths)]
    if all(file.suffix == ".csv" for file in files):
        return _read_tables(files)
    return files


def _read_tables(files: list[Path]) -> Any:
    import pandas as pd  # Here, so that a job without tables starts sooner.

    if not files:
        return pd.DataFrame()
    tables = [
        read_table(file, dtype=TEXT_COLUMNS, keep_default_na=False, na_values=[""])
        for file in files
    ]
    return pd.concat(tables, ignore_index=True)


def write(result: Any, path: Path, origin: str) -> None:
    """Write a table, a figure, a JSON value or a text, as the path's extension says."""
    extension = path.suffix.removeprefix(".")
    with replacing(path) as draft:
        if extension == "csv":
            write_table(result, draft)
        elif extension in FIGURE_FORMATS:
            result.save(draft)
        elif extension == "json":
            draft.write_text(json.dumps(result) + "\n", encoding="utf-8")
        else:
            draft.write_text(result, encoding="utf-8")
        _move_users_file(path)
        store_checksums(path, content=draft, origin=origin)
