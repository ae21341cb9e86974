"""Two hashes of the package's files, by which an edit of the code reruns the rules.

Each hash is the name of an empty file in .snakemake/, which the rules take as an input. That place
has a second use. Snakemake notices changed settings by its records there, so if the folder is lost,
the files are made anew, are newer than every result, and all results are made again.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from warpact.support.files import check_writable
from warpact.support.home import HOME, PACKAGE

STATE = Path(".snakemake/warpact")
# A wheel keeps the workflow in _home/, and Snakemake watches that itself.
NOT_CODE = {"__pycache__", "_home"}
SHIPPED_DATA = "data/portraits/*.json"  # They count as code, since an installation may date them.
PRESENTING_PACKAGES = {"plots", "reports", "cli"}


def computing_code() -> Path:
    """The file that stands for all the code that a number can depend on."""
    files = [file for file in _package_files() if not _only_presents(file)]
    return _file_named(f"computing-code-{_hash_of(files)}")


def all_code() -> Path:
    """The file that stands for the whole package, with its plots, reports and templates."""
    return _file_named(f"all-code-{_hash_of(_package_files())}")


def renew_dates(files: Iterable[str]) -> None:
    """Make these files newer than every result, so that no job is taken on trust.

    Snakemake then reruns each job that it has no record of. It reruns no other job, since it knows
    that the content of their inputs is the same.
    """
    for file in files:
        Path(file).touch()


def _package_files() -> list[Path]:
    """Their paths are relative to the package, so that it does not matter where it is."""
    files = []
    for path in sorted(PACKAGE.rglob("*")):
        file = path.relative_to(PACKAGE)
        is_hidden = any(part.startswith(".") for part in file.parts)
        if path.is_file() and not is_hidden and NOT_CODE.isdisjoint(file.parts):
            files.append(file)
    return files


def _only_presents(file: Path) -> bool:
    return file.parts[0] in PRESENTING_PACKAGES or file.suffix == ".html"


def _hash_of(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        content = (PACKAGE / file).read_bytes()
        digest.update(bytes(file))
        digest.update(hashlib.sha256(content).digest())
    for file in sorted(HOME.glob(SHIPPED_DATA)):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _file_named(name: str) -> Path:
    path = STATE / name
    if not path.exists():
        check_writable(STATE)
        STATE.mkdir(parents=True, exist_ok=True)
        path.touch()
    return path
