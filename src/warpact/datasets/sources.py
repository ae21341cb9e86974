"""Finds the raw files: in data/raw/, then in the mirror, then by download."""

import json
import logging
import os
import shutil
from collections import ChainMap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from warpact.datasets.download import answers, download
from warpact.support.errors import WarpactError
from warpact.support.files import DRAFT, replacing, sha256

RAW = Path("data/raw")
RECORD = "data/networks/{network}.source.json"

Settings = dict[str, Any]


def fetch(name: str, source: Settings, data: Settings, revision: int = 0) -> Settings:
    """A record of the available files, with their hashes, or of why there are none.

    A source of several `parts` is available only if all of them are.
    """
    if "parts" in source:
        found: Settings = {}
        for part in source["parts"]:
            if (record := fetch(name, part, data, revision))["missing"]:
                return record
            found |= record["files"]
        return record | {"files": found}
    problems: list[str] = []
    if "sha256" in source:
        for file in source["files"]:
            problems += _obtain(RAW / file, source, data)
    files = _available_files(source, data)
    if files:
        for problem in problems:
            logging.getLogger("warpact").warning(f"{problem}; another copy of {name} is used")
        return {"files": files, "missing": None, "revision": revision}
    origin = source.get("origin") or next(iter(source.get("urls", [])), None)
    missing = f"{name} is not available: " + (
        f"there is no file {source['path']}"
        if "path" in source
        else f"put {' or '.join(source['files'])} in {RAW}/"
    )
    missing += f"\n  from {origin}" if origin else ""
    missing += "".join(f"\n  - {problem}" for problem in problems)
    if listed_as(name) in data["required"]:
        raise WarpactError(f"{missing}\n  The config lists {listed_as(name)} under data.required.")
    return {"files": {}, "missing": missing, "revision": revision}


def parts_of(source: Settings) -> list[Settings]:
    return source.get("parts", [source])


def listed_as(name: str) -> str:
    """Under data.required, `alliances` stands for alliances.pacts and that study's other files."""
    return name.partition(".")[0]


def why_missing(record: Path) -> str | None:
    return json.loads(record.read_bytes())["missing"]


def revisions(
    sources: dict[str, Settings], records: str, data: Settings, ask_servers: bool
) -> dict[str, int]:
    """Each record's revision, plus one if a new fetch would change the record.

    As a parameter of the rule, this makes Snakemake fetch again, and nothing need be deleted.
    """

    def revision(name: str) -> int:
        path, source = Path(records.format(network=name)), sources[name]
        if not path.exists():
            return 0
        record = json.loads(path.read_bytes())
        found = [_available_files(part, data) for part in parts_of(source)]
        lacking = [part for part, files in zip(parts_of(source), found, strict=True) if not files]
        outdated = record["files"] != ({} if lacking else dict(ChainMap(*found)))
        if lacking and not outdated:
            required = listed_as(name) in data["required"]
            outdated = required or _obtainable(lacking[0], data, ask_servers)
        return record.get("revision", 0) + int(outdated)

    with ThreadPoolExecutor(len(sources)) as pool:  # servers that hang then cost one time-out
        return dict(zip(sources, pool.map(revision, sources), strict=True))


def files_read(source: Settings, data: Settings) -> list[Path]:
    """Every file that fetching may read, whether or not it exists."""
    if "path" in source:
        return [Path(source["path"]).expanduser()]
    return [path for file in source["files"] for path in (RAW / file, *_mirrored(file, data))]


def files_rejected(source: Settings) -> list[Path]:
    """The files that fetching would move aside, because their hash is wrong."""
    files = [RAW / file for file in source["files"]] if "sha256" in source else []
    return [file for file in files if file.is_file() and sha256(file) != source["sha256"]]


def _mirrored(file: str, data: Settings) -> list[Path]:
    mirror = os.environ.get("WARPACT_MIRROR", data["mirror"])
    path = Path(mirror or "", file).expanduser()
    return [path] if mirror and path.is_file() else []


def _offline() -> bool:
    return os.environ.get("WARPACT_OFFLINE", "") not in ("", "0")


def _available_files(source: Settings, data: Settings) -> dict[str, str]:
    """A file without a known hash cannot be checked, so it is read in place, not copied."""
    places = [[Path(source["path"]).expanduser()]] if "path" in source else []
    for file in source.get("files", []):
        places.append([RAW / file, *([] if "sha256" in source else _mirrored(file, data))])
    found = (next(filter(Path.is_file, candidates), None) for candidates in places)
    return {str(path): sha256(path) for path in found if path}


def _obtainable(source: Settings, data: Settings, ask_servers: bool) -> bool:
    copies = (path for file in source.get("files", []) for path in _mirrored(file, data))
    if any(sha256(path) == source.get("sha256") for path in copies):
        return True
    urls = source.get("urls", []) if ask_servers and not _offline() else []
    return any(answers(url, data["timeout"]) for url in urls)


def _obtain(path: Path, source: Settings, data: Settings) -> list[str]:
    """Leave the right file at `path`, or none. Returns what went wrong on the way."""
    problems = []

    def is_right(candidate: Path, origin: object) -> bool:
        if (found := sha256(candidate)) != source["sha256"]:
            problems.append(f"{origin}: wrong SHA-256 {found:.12}…, not {source['sha256']:.12}…")
        return found == source["sha256"]

    def keep(candidate: Path, origin: object) -> bool:
        if right := is_right(candidate, origin):
            with replacing(path) as draft:
                shutil.copyfile(candidate, draft)
        return right

    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_file():
        if is_right(path, path):
            return problems
        # It may be the user's only copy of something else.
        aside = path.replace(path.with_name(f"{path.name}.rejected-{sha256(path):.8}"))
        problems[-1] += f"; moved to {aside}"
    if any(keep(copy, copy) for copy in _mirrored(path.relative_to(RAW).as_posix(), data)):
        return problems
    if _offline() and source.get("urls"):
        return [*problems, "WARPACT_OFFLINE forbids downloads"]
    for url in source.get("urls", []):
        with TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
            try:
                copy = download(url, path.name, Path(folder), data["timeout"])
            except WarpactError as error:
                problems.append(f"{url}: {error}")
                continue
            if keep(copy, url):
                break
    return problems
