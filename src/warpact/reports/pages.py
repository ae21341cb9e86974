"""Self-contained HTML pages. Whatever is put into them stays text."""

from base64 import b64encode
from importlib.metadata import version
from pathlib import Path
from platform import python_version
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from warpact.support.optional import has_graph_tool
from warpact.support.text import (
    counted,
    listed,
    p_value_text,
    percent,
    signed,
    significant,
    with_interval,
)

# The packages whose versions a page names, since its numbers and figures depend on them.
PACKAGES = ["warpact", "numpy", "scipy", "numba", "igraph", "leidenalg", "pandas", "matplotlib"]


def png_address(image: bytes) -> str:
    """An address that holds the image itself, so that the page needs no other file."""
    return f"data:image/png;base64,{b64encode(image).decode()}"


def without_backticks(sentence: str) -> str:
    """Drop the marks around an option or a command, which are meant for a terminal."""
    return sentence.replace("`", "")


# A template writes `{{ share | percent }}`, or `{{ estimate | with_interval(low, high) }}`.
FILTERS: dict[str, Any] = {
    "png": png_address,
    "without_backticks": without_backticks,
    "counted": counted,
    "listed": listed,
    "p_value_text": p_value_text,
    "percent": percent,
    "signed": signed,
    "significant": significant,
    "with_interval": with_interval,
}


def render(template: Path, **content: Any) -> str:
    """Fill a template, which may use pages.html and table.html of this folder."""
    environment = Environment(
        loader=FileSystemLoader([template.parent, Path(__file__).parent]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(FILTERS)
    return environment.get_template(template.name).render(content)


def versions(*more_packages: str) -> dict[str, str]:
    """The version of Python, of each of PACKAGES and `more_packages`, and of graph-tool."""
    found = {"Python": python_version()}
    for package in [*PACKAGES, *more_packages]:
        found[package] = version(package)
    if has_graph_tool():
        import graph_tool

        # The number is followed by the commit that it was built from.
        found["graph-tool"] = graph_tool.__version__.split()[0]
    return found
