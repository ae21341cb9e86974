"""Stops a run that would replace one of its inputs, or any file that no run made."""

import json
import re
from base64 import urlsafe_b64decode
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from warpact.datasets.sources import files_read, files_rejected
from warpact.pipeline.checksums import record_checksum, recorded_checksum
from warpact.pipeline.config import Config, all_sources
from warpact.pipeline.rules import Output
from warpact.support.errors import WarpactError
from warpact.support.files import check_not_inputs, sha256

OUR_LOG = re.compile(rb"\A\Z|^\w+ took [\d.]+ s$|^Traceback ", re.MULTILINE)


def check_inputs(written: Iterable[Path], config: Config, config_files: Iterable[Path]) -> None:
    sources = all_sources(config).values()
    inputs = [path for source in sources for path in files_read(source, config["data"])]
    unchecked = [
        path
        for source in sources
        if "sha256" not in source
        for path in files_read(source, config["data"])
    ]
    rejected = [path for source in sources for path in files_rejected(source)]
    # A raw file with the wrong hash is moved aside, which must not take away another input.
    cases = [(path, [*inputs, *config_files]) for path in written]
    cases += [(path, [*unchecked, *config_files]) for path in rejected]
    for path, others in cases:
        try:
            check_not_inputs([path], others)
        except WarpactError:
            raise WarpactError(
                f"{path} is an input of the workflow, which would also replace it. "
                "Move it to another folder, and name it there."
            ) from None


def check_ownership(outputs: Iterable[Output], logs: Iterable[Path]) -> None:
    earlier = _RunWithoutChecksums()

    def is_ours(output: Output) -> bool:
        if not output.path.is_file():
            return False
        checksum = recorded_checksum(output.path)
        return checksum == sha256(output.path) if checksum else earlier.made(output)

    foreign = [output.path for output in outputs if not is_ours(output)]
    foreign += [log for log in logs if not (log.is_file() and OUR_LOG.search(log.read_bytes()))]
    if foreign:
        raise WarpactError(
            "the workflow would replace files that it did not make, or that were changed since. "
            "Move or delete them, or choose another folder with --directory:"
            + "".join(f"\n  {path}" for path in foreign)
        )


def add_missing_checksums(outputs: Iterable[Output]) -> None:
    """For outputs that have passed `check_ownership`."""
    for path, _ in outputs:
        if not recorded_checksum(path):
            record_checksum(path, content=path)


class _RunWithoutChecksums:
    """Version 0.1.0 kept no checksums, so its files are known by Snakemake's records and logs."""

    COPYING_SECONDS = 10

    def made(self, output: Output) -> bool:
        name, date = output.path.as_posix(), output.path.stat().st_mtime
        finished, checksums = self._records[0].get(name), self._records[1][name]
        if sha256(output.path) in checksums:
            return True
        if finished and -2 < date - finished < 1e-3:  # archives round dates down
            return True
        logs = [log for log in output.logs if log.is_file() and b" took " in log.read_bytes()]
        if checksums or not logs:
            return False
        logged = logs[0].stat().st_mtime
        if finished and logged <= finished:
            return False  # the folder has its original dates, and this file has not
        # The records are lost, or the folder is a copy: a file then has the date of its log.
        return abs(date - logged) < self.COPYING_SECONDS

    @cached_property
    def _records(self) -> tuple[dict[str, float], dict[str, set[str]]]:
        """When each output was finished, and its checksums when later jobs read it."""
        finished, checksums = {}, defaultdict(set)
        for file in Path(".snakemake/metadata").glob("[!@]*"):
            with suppress(ValueError):  # a run was killed while writing it
                record = json.loads(file.read_bytes())
                finished[urlsafe_b64decode(file.name).decode()] = record.get("endtime")
                for name, checksum in (record.get("input_checksums") or {}).items():
                    checksums[name].add(checksum.removeprefix("sha256:"))
        return finished, checksums
