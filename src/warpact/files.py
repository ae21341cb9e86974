"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write to, which takes the place of `path` only if all goes well."""
    try:
        with TemporaryDirectory(prefix=".draft-", dir=path.resolve().parent) as folder:
            draft = Path(folder, path.name)
            yield draft
            draft.replace(path.resolve())
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, f"cannot write {path}: {os.strerror(error.errno)}") from error
