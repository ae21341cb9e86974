"""Runs a rule's step: a plain function of tables and settings, which returns its results.

The rule's `step` param names the function. Its other params, and its named inputs once read,
are the arguments. A function with named outputs returns a dict with those names.
"""

import json
import logging
import sys
import time
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from io import StringIO
from pathlib import Path
from typing import Any

from warpact.pipeline.checksums import record_checksum
from warpact.support.errors import WarpactError, error_message
from warpact.support.files import replacing, write_table
from warpact.support.threads import using_cores

ERROR = "Error: "
# Inputs and params that only tell Snakemake when to rerun a step, and are no arguments of it.
NAMES = dict.fromkeys(["network", "history"], str)  # the columns that stay text
TRIGGERS = {"history", "watched", "kind", "code", "draws"}


def run(job: Any, **arguments: Any) -> None:
    """Run the job that Snakemake hands to a script."""
    logger, log = logging.getLogger("warpact"), StringIO()
    logger.handlers = [logging.StreamHandler(log)]
    logger.setLevel(logging.INFO)
    try:
        with redirect_stdout(log), redirect_stderr(log), using_cores(job.threads):
            _run(job, arguments)
    except Exception as error:
        traceback.print_exc(file=log)
        if isinstance(error, WarpactError | OSError | MemoryError):
            log.write(f"{ERROR}{error_message(error)}\n")
        else:
            log.write(f"{ERROR}{job.rule} failed with {error!r}; see {job.log[0]}\n")
        sys.exit(1)
    finally:
        with suppress(OSError):  # on a full disk, the job's own error says more
            Path(job.log[0]).write_text(log.getvalue(), "utf-8", "replace")


def _run(job: Any, arguments: dict[str, Any]) -> None:
    began = time.perf_counter()
    arguments.update(job.params.items())
    arguments.update(
        (name, read(paths)) for name, paths in job.input.items() if name not in TRIGGERS
    )
    arguments = {name: value for name, value in arguments.items() if name not in TRIGGERS}
    module, function = arguments.pop("step").rsplit(".", 1)
    result = getattr(import_module(f"warpact.{module}"), function)(**arguments)
    names = {path: name for name, path in job.output.items()}
    for path in job.output:
        write(result[names[path]] if path in names else result, Path(path))
    print(f"{job.rule} took {time.perf_counter() - began:.1f} s")


def read(paths: str | Path | list[str]) -> Any:
    """A JSON file's content, or any number of tables as one. Other files stay paths."""
    files = list(map(Path, paths if isinstance(paths, list) else [paths]))
    if not isinstance(paths, list) and files[0].suffix == ".json":
        return json.loads(files[0].read_bytes())
    if any(file.suffix != ".csv" for file in files):
        return files

    import pandas as pd

    tables = [
        pd.read_csv(file, dtype=NAMES, keep_default_na=False, na_values=[""]) for file in files
    ]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def write(result: Any, path: Path) -> None:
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
