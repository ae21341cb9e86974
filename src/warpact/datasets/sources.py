"""Finds the raw files: in data/raw/, then in the mirror, then by download.

A source is a dict from the config. It has a `path`; or `files`, perhaps with their `sha256` and
`urls`; or several `parts`, each a source. Fetching it leaves a record of what was found.
"""

import json
import logging
import os
import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypedDict

from warpact.datasets.download import answers, download
from warpact.support.errors import WarpactError
from warpact.support.files import DRAFT, replacing, sha256

RAW = Path("data/raw")
RECORD = "data/networks/{network}.source.json"
NEVER_FETCHED = -1  # the revision of a file that stands in a record's place, and is none

Settings = dict[str, Any]


class SourceRecord(TypedDict):
    files: dict[str, str]  # the path and the SHA-256 of each file
    missing: str | None  # why there are none
    has_address: bool  # whether what is missing should have been downloaded
    revision: int


def fetch(name: str, source: Settings, data: Settings, revision: int = 0) -> SourceRecord:
    """Obtain a source's files. One of several parts is available only if all of them are."""
    files: dict[str, str] = {}
    for part in parts_of(source):
        problems = _obtain_files(part, data)
        found = _available_files(part, data)
        if not found:
            missing = _describe_missing(name, part, problems)
            if _is_required(name, data):
                reason = f"The config lists {listed_as(name)} under data.required."
                raise WarpactError(f"{missing}\n  {reason}")
            has_address = bool(part.get("urls"))
            return SourceRecord(
                files={}, missing=missing, has_address=has_address, revision=revision
            )
        for problem in problems:
            logging.getLogger("warpact").warning(f"{problem}; another copy of {name} is used")
        files |= found
    return SourceRecord(files=files, missing=None, has_address=False, revision=revision)


def parts_of(source: Settings) -> list[Settings]:
    return source.get("parts", [source])


def listed_as(name: str) -> str:
    """Under data.required, `alliances` stands for alliances.pacts and that study's other files."""
    return name.partition(".")[0]


def _is_required(name: str, data: Settings) -> bool:
    return listed_as(name) in data["required"]


def _describe_missing(name: str, source: Settings, problems: list[str]) -> str:
    if "path" in source:
        lines = [f"{name} is not available: there is no file {source['path']}"]
    else:
        lines = [f"{name} is not available: put {' or '.join(source['files'])} in {RAW}/"]
    if source.get("origin"):
        lines.append(f"  from {source['origin']}")
    elif source.get("urls"):
        lines.append(f"  from {source['urls'][0]}")
    lines += [f"  - {problem}" for problem in problems]
    return "\n".join(lines)


# Reading the records.


def why_missing(record: Path) -> str | None:
    return _read_record(record)["missing"]


def check_downloads(records: Iterable[Path]) -> None:
    """Fail if a file is missing that has an address."""
    reasons = []
    for path in records:
        record = _read_record(path)
        if record["has_address"]:
            reasons.append(str(record["missing"]))
    if reasons:
        raise WarpactError("\n".join(["some raw files could not be downloaded.", *reasons]))


def revisions(
    sources: dict[str, Settings], records: str, data: Settings, ask_servers: bool
) -> dict[str, int]:
    """Each record's revision, plus one if a new fetch would change the record.

    As a parameter of the rule, this makes Snakemake fetch again, and nothing need be deleted.
    """

    def revision(name: str) -> int:
        path = Path(records.format(network=name))
        if not path.exists():
            return 0
        try:
            record = _read_record(path)
        except WarpactError:
            return NEVER_FETCHED
        if _is_outdated(record, name, sources[name], data, ask_servers):
            return record["revision"] + 1
        return record["revision"]

    # With a thread for each source, all the servers that hang cost only one time-out.
    with ThreadPoolExecutor(len(sources)) as pool:
        return dict(zip(sources, pool.map(revision, sources), strict=True))


def _read_record(path: Path) -> SourceRecord:
    """Earlier versions did not write the last two keys."""
    try:
        content = json.loads(path.read_bytes())
        return SourceRecord(
            files=content["files"],
            missing=content["missing"],
            has_address=content.get("has_address", False),
            revision=content.get("revision", 0),
        )
    except (ValueError, KeyError, TypeError, IsADirectoryError):
        raise WarpactError(f"{path} is not a record that the workflow wrote: move it") from None


def _is_outdated(
    record: SourceRecord, name: str, source: Settings, data: Settings, ask_servers: bool
) -> bool:
    files: dict[str, str] = {}
    for part in parts_of(source):
        found = _available_files(part, data)
        if not found:
            has_gone = bool(record["files"])
            return has_gone or _is_required(name, data) or _is_obtainable(part, data, ask_servers)
        files |= found
    return files != record["files"]


# Where the files are.


def files_read(source: Settings, data: Settings) -> list[Path]:
    """Every file that fetching may read, whether or not it exists."""
    if "path" in source:
        return [Path(source["path"]).expanduser()]
    paths = []
    for file in source["files"]:
        paths += [RAW / file, *_mirrored(file, data)]
    return paths


def files_rejected(source: Settings) -> list[Path]:
    """The files that fetching would move aside, because their hash is wrong."""
    if "sha256" not in source:
        return []
    paths = [RAW / file for file in source["files"]]
    return [path for path in paths if path.is_file() and sha256(path) != source["sha256"]]


def _available_files(source: Settings, data: Settings) -> dict[str, str]:
    if "path" in source:
        paths = [Path(source["path"]).expanduser()]
    else:
        paths = [_place_of(file, source, data) for file in source["files"]]
    return {str(path): sha256(path) for path in paths if path.is_file()}


def _place_of(file: str, source: Settings, data: Settings) -> Path:
    """A file without a known hash cannot be checked, so it is read in the mirror, not copied."""
    copies = _mirrored(file, data)
    if copies and "sha256" not in source and not (RAW / file).is_file():
        return copies[0]
    return RAW / file


def _mirrored(file: str, data: Settings) -> list[Path]:
    """The mirror's copy of a file, as a list of one or none."""
    mirror = os.environ.get("WARPACT_MIRROR", data["mirror"])
    if not mirror:
        return []
    path = Path(mirror, file).expanduser()
    return [path] if path.is_file() else []


def _is_offline() -> bool:
    return os.environ.get("WARPACT_OFFLINE", "") not in ("", "0")


def _is_obtainable(source: Settings, data: Settings, ask_servers: bool) -> bool:
    for file in source.get("files", []):
        if any(sha256(copy) == source.get("sha256") for copy in _mirrored(file, data)):
            return True
    if not ask_servers or _is_offline():
        return False
    return any(answers(url, data["timeout"]) for url in source.get("urls", []))


# Putting a file with a known hash into data/raw/.


def _obtain_files(source: Settings, data: Settings) -> list[str]:
    """Returns what went wrong on the way."""
    problems = []
    if "sha256" in source:
        for file in source["files"]:
            problems += _obtain(file, source, data)
    return problems


def _obtain(file: str, source: Settings, data: Settings) -> list[str]:
    """Leave the right file in data/raw/, or none. Returns what went wrong on the way."""
    path = RAW / file
    path.parent.mkdir(parents=True, exist_ok=True)
    problems = []

    if path.is_file():
        try:
            _check_hash(path, source["sha256"])
            return []
        except WarpactError as error:
            # It is not deleted, since it may be the user's only copy of something else.
            aside = path.replace(path.with_name(f"{path.name}.rejected-{sha256(path):.8}"))
            problems.append(f"{path}: {error}; moved to {aside}")

    for copy in _mirrored(file, data):
        try:
            _copy_if_right(copy, path, source["sha256"])
            return problems
        except WarpactError as error:
            problems.append(f"{copy}: {error}")

    urls = source.get("urls", [])
    if urls and _is_offline():
        return [*problems, "WARPACT_OFFLINE forbids downloads"]
    for url in urls:
        try:
            with TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
                copy = download(url, path.name, Path(folder), data["timeout"])
                _copy_if_right(copy, path, source["sha256"])
            return problems
        except WarpactError as error:
            problems.append(f"{url}: {error}")
    return problems


def _copy_if_right(copy: Path, path: Path, expected_hash: str) -> None:
    _check_hash(copy, expected_hash)
    with replacing(path) as draft:
        shutil.copyfile(copy, draft)


def _check_hash(file: Path, expected: str) -> None:
    found = sha256(file)
    if found != expected:
        raise WarpactError(f"wrong SHA-256 {found:.12}…, not {expected:.12}…")
