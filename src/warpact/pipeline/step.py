"""Runs a rule's step: a plain function of tables and settings, which returns its results.

The rule's param `step` names the function. Its other params, and its named inputs once read, are
the arguments. A function with named outputs returns a dict with those names.
"""

import json
from importlib import import_module
from pathlib import Path
from typing import Any

from warpact.pipeline.checksums import record_checksum
from warpact.pipeline.logs import logging_to
from warpact.support.files import replacing, write_table
from warpact.support.threads import using_cores

# These inputs only tell Snakemake when to rerun a step, and are no arguments of it.
TRIGGERS = {"code", "watched"}
# A network or a history may be called 2020, and that is no number.
TEXT_COLUMNS = {"network": str, "history": str}


def run(job: Any, **more_arguments: Any) -> None:
    """Run the job that Snakemake hands to a script."""
    with logging_to(Path(job.log[0]), job.rule), using_cores(job.threads):
        arguments = dict(job.params.items()) | more_arguments
        module, function = arguments.pop("step").rsplit(".", 1)
        for name, paths in job.input.items():
            if name not in TRIGGERS:
                arguments[name] = read(paths)

        step = getattr(import_module(f"warpact.{module}"), function)
        result = step(**arguments)

        name_of = {path: name for name, path in job.output.items()}
        for path in job.output:
            content = result[name_of[path]] if path in name_of else result
            write(content, Path(path))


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
        pd.read_csv(file, dtype=TEXT_COLUMNS, keep_default_na=False, na_values=[""])
        for file in files
    ]
    return pd.concat(tables, ignore_index=True)


def write(result: Any, path: Path) -> None:
    """Write a table, a figure, a JSON value or a text, as the path's extension says."""
    with replacing(path) as draft:
        if path.suffix == ".csv":
            write_table(result, draft)
        elif path.suffix in (".pdf", ".png"):
            result.save(draft)
        elif path.suffix == ".json":
            draft.write_text(json.dumps(result, indent=2) + "\n", encoding="utf-8")
        else:
            draft.write_text(result, encoding="utf-8")
        record_checksum(path, content=draft)
