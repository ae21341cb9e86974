"""Decides which raw files can be had, and fetches them: from the mirror, or else by download.

A source is a dict from the config. It has a `path`; or `files`, perhaps with their `sha256` and
`urls`; or several `parts`, each a source. A file with a known hash is kept in data/raw/.
"""

import logging
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from os.path import lexists
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypedDict

from warpact.datasets.download import check_reachable, download
from warpact.support.drafts import DRAFT
from warpact.support.errors import WarpactError
from warpact.support.files import replacing, sha256

RAW = Path("data/raw")
GO_ON_WITHOUT = "To go on without the files that must be downloaded, set WARPACT_OFFLINE=1."

Settings = dict[str, Any]


class RawFiles(TypedDict):
    """What a step is told of a source. It is the same before and after the files are fetched."""

    files: dict[str, str]  # the path and the SHA-256 of each file
    missing: str | None  # if there are none: what to put where


@dataclass(frozen=True)
class Availability:
    """Whether a source can be had in this run."""

    files: dict[str, str] = field(default_factory=dict)
    missing: str | None = None
    missing_files: tuple[str, ...] = ()
    obstacles: tuple[str, ...] = ()  # why neither the mirror nor a server can give them
    has_address: bool = False  # whether what is missing could have been downloaded

    @property
    def raw_files(self) -> RawFiles:
        return RawFiles(files=self.files, missing=self.missing)

    @property
    def explanation(self) -> str:
        return "\n  ".join([str(self.missing), *self.obstacles])


class Sources:
    """The config's sources. Each is looked for once, and only if the run's targets need it."""

    def __init__(
        self, sources: dict[str, Settings], data: Settings, may_ask_servers: Callable[[], bool]
    ) -> None:
        self._sources = sources
        self._data = data
        self._may_ask_servers = may_ask_servers
        self.sought: dict[str, Availability] = {}
        # The files with a known hash that are not in data/raw/, each with its part of a source.
        self.absent: dict[str, Settings] = {}
        for source in sources.values():
            for part in parts_of(source):
                for file in _files_with_a_hash(part):
                    if not lexists(RAW / file):
                        self.absent.setdefault(file, part)

    def find(self, names: Iterable[str]) -> dict[str, Availability]:
        """Raises an error for a file with the wrong hash, and for a required one that is absent."""
        wanted = list(names)
        new = [name for name in dict.fromkeys(wanted) if name not in self.sought]
        if new:
            # With a thread for each source, all the servers that hang cost only one time-out.
            with ThreadPoolExecutor(len(new)) as pool:
                self.sought.update(zip(new, pool.map(self._look_for, new), strict=True))
        return {name: self.sought[name] for name in wanted}

    def kept_files(self, name: str) -> list[str]:
        """The source's files with a known hash: each is in data/raw/, or a job puts it there."""
        parts = parts_of(self._sources[name])
        with_a_hash = {str(RAW / file) for part in parts for file in _files_with_a_hash(part)}
        return [path for path in self.find([name])[name].files if path in with_a_hash]

    def _look_for(self, name: str) -> Availability:
        """A source of several parts is available only if all of them are."""
        files: dict[str, str] = {}
        for part in parts_of(self._sources[name]):
            obstacles: list[str] = []
            if "sha256" in part:
                found = self._first_obtainable(part, obstacles)
            else:
                found = _files_without_a_hash(part, self._data)
            if not found:
                return self._unavailable(name, part, obstacles)
            files |= found
        return Availability(files)

    def _first_obtainable(self, part: Settings, obstacles: list[str]) -> dict[str, str]:
        expected = part["sha256"]
        for file in part["files"]:
            if file not in self.absent:
                _check_users_copy(RAW / file, expected)
                return {str(RAW / file): expected}
        for file in part["files"]:
            if _right_copy_in_mirror(file, expected, self._data, obstacles):
                return {str(RAW / file): expected}
        if self._a_server_answers(part.get("urls", []), obstacles):
            return {str(RAW / part["files"][0]): expected}
        return {}

    def _a_server_answers(self, urls: list[str], obstacles: list[str]) -> bool:
        if urls and _is_offline():
            obstacles.append("WARPACT_OFFLINE forbids downloads.")
            return False
        if not self._may_ask_servers():
            return False
        for url in urls:
            try:
                check_reachable(url, self._data["timeout"])
                return True
            except WarpactError as error:
                obstacles.append(str(error))
        return False

    def _unavailable(self, name: str, part: Settings, obstacles: list[str]) -> Availability:
        found = Availability(
            missing=_what_to_put_where(name, part),
            missing_files=tuple(part.get("files") or [part["path"]]),
            obstacles=tuple(obstacles),
            has_address=bool(part.get("urls")),
        )
        if listed_as(name) in self._data["required"]:
            reason = f"The config lists {listed_as(name)} under data.required."
            raise WarpactError(f"{found.explanation}\n  {reason}")
        return found


def parts_of(source: Settings) -> list[Settings]:
    return source.get("parts", [source])


def listed_as(name: str) -> str:
    """Under data.required, `alliances` stands for alliances.pacts and that study's other files."""
    return name.partition(".")[0]


def files_read(part: Settings, data: Settings) -> list[Path]:
    """Every file that the workflow may read for a part of a source, whether or not it exists."""
    if "path" in part:
        return [Path(part["path"]).expanduser()]
    paths = []
    for file in part["files"]:
        paths += [RAW / file, *_mirrored(file, data)]
    return paths


def _what_to_put_where(name: str, part: Settings) -> str:
    if "path" in part:
        return f"{name} is not available: there is no file {part['path']}"
    advice = f"{name} is not available: put {' or '.join(part['files'])} in {RAW}/"
    origins = [part["origin"]] if part.get("origin") else part.get("urls")
    return f"{advice}\n  from {origins[0]}" if origins else advice


def _files_with_a_hash(part: Settings) -> list[str]:
    return part["files"] if "sha256" in part else []


def _files_without_a_hash(part: Settings, data: Settings) -> dict[str, str]:
    """A copy of such a file could not be checked, so it is read where it is, even in the mirror."""
    if "path" in part:
        candidates = [[Path(part["path"]).expanduser()]]
    else:
        candidates = [[RAW / file, *_mirrored(file, data)] for file in part["files"]]
    found = {}
    for places in candidates:
        existing = [path for path in places if path.is_file()]
        if existing:
            found[str(existing[0])] = sha256(existing[0])
    return found


def _check_users_copy(path: Path, expected_hash: str) -> None:
    fault = _wrong_hash(path, expected_hash) if path.is_file() else "is not a file"
    if fault:
        raise WarpactError(f"{path} {fault}. Move it away, so that the right file can be fetched.")


def _right_copy_in_mirror(
    file: str, expected_hash: str, data: Settings, obstacles: list[str]
) -> Path | None:
    for copy in _mirrored(file, data):
        fault = _wrong_hash(copy, expected_hash)
        if not fault:
            return copy
        obstacles.append(f"The mirror's {copy} {fault}.")
    return None


def _wrong_hash(file: Path, expected: str) -> str | None:
    found = sha256(file)
    if found == expected:
        return None
    return f"has the wrong SHA-256 ({found:.12}…, and not {expected:.12}…)"


def _mirrored(file: str, data: Settings) -> list[Path]:
    """The mirror's copy of a file, as a list of one or none."""
    mirror = os.environ.get("WARPACT_MIRROR", data["mirror"])
    if not mirror:
        return []
    path = Path(mirror, file).expanduser()
    return [path] if path.is_file() else []


def _is_offline() -> bool:
    return os.environ.get("WARPACT_OFFLINE", "") not in ("", "0")


def fetch(file: str, part: Settings, data: Settings) -> None:
    """Put a file with a known hash into data/raw/, or raise an error that names each obstacle."""
    obstacles: list[str] = []
    (RAW / file).parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=DRAFT, dir=RAW) as folder:
        copy = _right_copy_in_mirror(file, part["sha256"], data, obstacles)
        if copy is None:
            copy = _right_download(file, part, Path(folder), data["timeout"], obstacles)
        if copy is None:
            lines = [f"{file} could not be fetched into {RAW}/.", *obstacles, GO_ON_WITHOUT]
            raise WarpactError("\n  ".join(lines))
        with replacing(RAW / file) as draft:
            draft.write_bytes(copy.read_bytes())
    for obstacle in obstacles:
        logging.getLogger("warpact").warning(f"{obstacle} Another copy of {file} is used.")


def _right_download(
    file: str, part: Settings, folder: Path, timeout: float, obstacles: list[str]
) -> Path | None:
    urls = [] if _is_offline() else part.get("urls", [])
    for number, url in enumerate(urls):
        try:
            copy = download(url, Path(file).name, folder / str(number), timeout)
        except WarpactError as error:
            obstacles.append(str(error))
            continue
        fault = _wrong_hash(copy, part["sha256"])
        if not fault:
            return copy
        obstacles.append(f"The file at {url} {fault}.")
    return None
