"""Each output's checksum is kept beside it, to tell our files from a user's own."""

from pathlib import Path

from warpact.support.files import sha256


def record_checksum(output: Path, content: Path) -> None:
    """`content` is the draft that is about to become the output."""
    record = _record_of(output)
    record.parent.mkdir(exist_ok=True)
    record.write_text(sha256(content), "ascii")


def is_unchanged(output: Path) -> bool:
    record = _record_of(output)
    return output.is_file() and record.is_file() and record.read_text("ascii") == sha256(output)


def _record_of(output: Path) -> Path:
    # It is not in .snakemake/, which users delete. With a file for each output, jobs need no lock.
    return output.parent / ".checksums" / f"{output.name}.sha256"
