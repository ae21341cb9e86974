"""A figure as the bytes of a file, which hold no date and so are the same on every run."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from typing import Any

from matplotlib.collections import Collection
from matplotlib.figure import Figure

from warpact.support.errors import check_choice

# For each format, the metadata that leaves out the date. EPS has none that does.
UNDATED: dict[str, Any] = {
    "pdf": {"CreationDate": None},
    "png": None,
    "svg": {"Date": None},
    "eps": None,
}


def file_content(figure: Figure, file_format: str) -> bytes:
    check_choice("format of a figure", file_format, UNDATED)
    if file_format != "eps":
        return _saved(figure, file_format)
    with _without_transparency(figure):
        content = _saved(figure, file_format)
    return re.sub(rb"%%CreationDate: .*\n", b"", content, count=1)


def _saved(figure: Figure, file_format: str) -> bytes:
    content = BytesIO()
    figure.savefig(content, format=file_format, metadata=UNDATED[file_format])
    return content.getvalue()


@contextmanager
def _without_transparency(figure: Figure) -> Iterator[None]:
    """EPS would paint a faint band in its full colour, so we give it the tint it has on white."""
    with ExitStack() as restoring:
        for shapes in figure.findobj(Collection):
            alpha = shapes.get_alpha()
            if alpha is None:
                continue
            faces: Any = shapes.get_facecolor()
            edges: Any = shapes.get_edgecolor()
            restoring.callback(shapes.set, alpha=alpha, facecolor=faces, edgecolor=edges)
            tinted_faces = 1 - alpha * (1 - faces[:, :3])
            tinted_edges = 1 - alpha * (1 - edges[:, :3])
            shapes.set(alpha=None, facecolor=tinted_faces, edgecolor=tinted_edges)
        yield
