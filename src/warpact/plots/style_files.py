"""A user's matplotlib style, read strictly and laid over ours."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib.style
from matplotlib import rc_params_from_file
from matplotlib.font_manager import FontProperties, findfont

from warpact.support.errors import WarpactError, error_message

OUR_STYLE = Path(__file__).with_name("style.mplstyle")
# These keep their proportion to font.size, unless the user's style sets them too.
TEXT_SIZES = [
    "axes.titlesize",
    "axes.labelsize",
    "xtick.labelsize",
    "ytick.labelsize",
    "legend.fontsize",
    "figure.titlesize",
]
# It comes with matplotlib, and has the signs that most fonts lack, such as the brackets of ⟨k⟩.
FALLBACK_FONT = "DejaVu Sans"


def settings_of(style: str | None) -> dict[str, Any]:
    """Our settings of matplotlib, with those of `style` over them."""
    ours: dict[Any, Any] = dict(rc_params_from_file(OUR_STYLE, use_default_template=False))
    if style is None:
        return ours
    theirs = _read(style)
    if theirs.get("text.usetex"):
        raise WarpactError(
            f"figures.style: {style} sets text.usetex, but the labels are not written in LaTeX. "
            "Remove that line, and choose the fonts with font.family and mathtext.fontset."
        )
    scale = theirs.get("font.size", ours["font.size"]) / ours["font.size"]
    scaled = {key: scale * ours[key] for key in TEXT_SIZES}
    return ours | scaled | theirs


def with_installed_fonts(settings: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The settings with only the fonts that this machine has, and the names of the others."""
    families = settings["font.family"]
    with matplotlib.style.context(["default", settings]):
        missing = [family for family in families if not _is_installed(family)]
    installed = [family for family in families if family not in missing]
    with_fallback = list(dict.fromkeys([*installed, FALLBACK_FONT]))
    # A family such as "serif" stands for a list of fonts, and those are what the user can install.
    names = [name for family in missing for name in settings.get(f"font.{family}", [family])]
    return settings | {"font.family": with_fallback}, names


def _is_installed(family: str) -> bool:
    try:
        findfont(FontProperties(family=[family]), fallback_to_default=False)
    except ValueError:
        return False
    return True


def _read(style: str) -> dict[Any, Any]:
    if Path(style).is_file():
        return _read_file(Path(style))
    if style == "default":  # Ours is laid over that one already.
        return {}
    if style in matplotlib.style.available:
        return dict(matplotlib.style.library[style])
    raise WarpactError(
        f"figures.style: there is no file {style}, and matplotlib has no style of that name"
    )


def _read_file(path: Path) -> dict[Any, Any]:
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise WarpactError(f"figures.style: {path} is not text in UTF-8") from None
    except OSError as error:
        raise WarpactError(f"figures.style: {error_message(error)}") from None
    # Matplotlib would take a byte order mark for a part of the first key, so it reads a copy.
    with TemporaryDirectory() as folder, _complaints_of_matplotlib() as complaints:
        copy = Path(folder) / path.name
        copy.write_text(text, "utf-8")
        settings = rc_params_from_file(copy, use_default_template=False)
        faults = [complaint.getMessage().strip() for complaint in complaints]
    # Where a key is repeated, the last line counts.
    faults = [fault for fault in faults if not fault.startswith("Duplicate key")]
    if faults:
        fault = faults[0].splitlines()[0]
        for mention in (repr(copy), str(copy)):
            fault = fault.replace(mention, str(path))
        raise WarpactError(f"figures.style: {fault}")
    return dict(settings)


@contextmanager
def _complaints_of_matplotlib() -> Iterator[list[logging.LogRecord]]:
    """Matplotlib only logs a faulty line of a style, and goes on without it."""
    handler = BufferingHandler(capacity=10**9)
    handler.setLevel(logging.WARNING)
    logger = logging.getLogger("matplotlib")
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
