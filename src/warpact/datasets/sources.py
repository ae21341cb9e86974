"""Finds the raw files: in data/raw/, then in the mirror, then by download."""

import gzip
import hashlib
import json
import logging
import os
import shutil
import tarfile
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from warpact.support.errors import WarpactError
from warpact.support.files import DRAFT, replacing

RAW = Path("data/raw")
RECORD = "data/networks/{network}.source.json"

Settings = dict[str, Any]


def fetch(name: str, source: Settings, data: Settings) -> Settings:
    """A record of the files at hand, with their hashes, or of why there are none."""
    setbacks: list[str] = []
    if "sha256" in source:
        for file in source["files"]:
            setbacks += _obtain(RAW / file, source, data)
    files = _at_hand(source, data)
    if files:
        for setback in setbacks:
            logging.getLogger("warpact").warning(f"{setback}; another copy of {name} is used")
        return {"files": files, "missing": None}
    origin = source.get("origin") or next(iter(source.get("urls", [])), None)
    missing = f"{name} is not available: " + (
        f"there is no file {source['path']}"
        if "path" in source
        else f"put {' or '.join(source['files'])} in {RAW}/"
    )
    missing += f"\n  from {origin}" if origin else ""
    missing += "".join(f"\n  - {setback}" for setback in setbacks)
    if name in data["required"]:
        raise WarpactError(f"{missing}\n  The config lists {name} under data.required.")
    return {"files": {}, "missing": missing}


def why_missing(record: Path) -> str | None:
    return json.loads(record.read_bytes())["missing"]


def forget_outdated(sources: dict[str, Settings], data: Settings) -> None:
    """Delete each record that a new fetch would change, so that Snakemake makes it again."""

    def forget(name: str) -> None:
        path, source = Path(RECORD.format(network=name)), sources[name]
        if not path.exists():
            return
        files = json.loads(path.read_bytes())["files"]
        retry = not files and (name in data["required"] or _within_reach(source, data))
        if retry or files != _at_hand(source, data):
            path.unlink()

    with ThreadPoolExecutor(len(sources)) as pool:  # servers that hang then cost one time-out
        list(pool.map(forget, sources))


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _mirrored(file: str, data: Settings) -> list[Path]:
    mirror = os.environ.get("WARPACT_MIRROR", data["mirror"])
    path = Path(mirror or "", file).expanduser()
    return [path] if mirror and path.is_file() else []


def _offline() -> bool:
    return os.environ.get("WARPACT_OFFLINE", "") not in ("", "0")


def _at_hand(source: Settings, data: Settings) -> dict[str, str]:
    """A file without a known hash cannot be vetted, so it is read where it lies, not copied."""
    places = [[Path(source["path"]).expanduser()]] if "path" in source else []
    for file in source.get("files", []):
        places.append([RAW / file, *([] if "sha256" in source else _mirrored(file, data))])
    found = (next(filter(Path.is_file, candidates), None) for candidates in places)
    return {str(path): _sha256(path) for path in found if path}


def _within_reach(source: Settings, data: Settings) -> bool:
    copies = (path for file in source.get("files", []) for path in _mirrored(file, data))
    if any(_sha256(path) == source.get("sha256") for path in copies):
        return True
    return not _offline() and any(_answers(url, data["timeout"]) for url in source.get("urls", []))


def _answers(url: str, timeout: float) -> bool:
    import requests

    try:
        with requests.get(url, timeout=timeout, stream=True) as response:
            return response.ok
    except requests.RequestException:
        return False


def _obtain(path: Path, source: Settings, data: Settings) -> list[str]:
    """Leave the right file at `path`, or none. Returns what went wrong on the way."""
    setbacks = []

    def is_right(candidate: Path, origin: object) -> bool:
        if (found := _sha256(candidate)) != source["sha256"]:
            setbacks.append(f"{origin}: wrong SHA-256 {found:.12}…, not {source['sha256']:.12}…")
        return found == source["sha256"]

    def keep(candidate: Path, origin: object) -> bool:
        if right := is_right(candidate, origin):
            with replacing(path) as draft:
                shutil.copyfile(candidate, draft)
        return right

    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_file():
        if is_right(path, path):
            return setbacks
        # It may be the user's only copy of something else.
        aside = path.replace(path.with_name(f"{path.name}.rejected-{_sha256(path):.8}"))
        setbacks[-1] += f"; moved to {aside}"
    if any(keep(copy, copy) for copy in _mirrored(path.name, data)):
        return setbacks
    if _offline() and source.get("urls"):
        return [*setbacks, "WARPACT_OFFLINE forbids downloads"]
    for url in source.get("urls", []):
        with TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
            try:
                download = _download(url, path.name, Path(folder), data["timeout"])
            except WarpactError as error:
                setbacks.append(f"{url}: {error}")
                continue
            if keep(download, url):
                break
    return setbacks


def _download(url: str, name: str, folder: Path, timeout: float) -> Path:
    """The file `name`, from an address that serves it plain, gzipped or in an archive."""
    import pooch
    import requests

    unpackers = {".zip": pooch.Unzip(), ".tar.gz": pooch.Untar(), ".gz": pooch.Decompress("gzip")}
    unpacker = next((unpack for end, unpack in unpackers.items() if url.endswith(end)), None)
    downloader = pooch.HTTPDownloader(timeout=timeout)
    try:
        # The hash is of the unpacked file, since archives of one file differ.
        files = pooch.retrieve(url, None, name, folder, unpacker, downloader)
    except requests.HTTPError as error:
        raise WarpactError(str(error).partition(" for url")[0]) from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise WarpactError("the download was cut short") from error
    except requests.RequestException as error:
        raise WarpactError("the server does not answer") from error
    except (tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise WarpactError("the archive is damaged") from error
    if isinstance(files, str):
        return Path(files)
    for file in map(Path, files):
        if file.name == name:
            return file
    raise WarpactError(f"the archive holds no {name}")
