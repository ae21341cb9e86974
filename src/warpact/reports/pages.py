"""Self-contained HTML pages. Whatever is put into them stays text."""

from base64 import b64encode
from importlib.metadata import version
from pathlib import Path
from platform import python_version
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from warpact.support.optional import has_graph_tool
from warpact.support.text import listed

PACKAGES = ["warpact", "numpy", "scipy", "numba", "igraph", "leidenalg", "pandas", "matplotlib"]


def render(template: Path, **content: Any) -> str:
    """Fill a template, which extends pages.html."""
    environment = Environment(
        loader=FileSystemLoader([template.parent, Path(__file__).parent]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["png"] = lambda data: f"data:image/png;base64,{b64encode(data).decode()}"
    environment.filters["listed"] = listed
    return environment.get_template(template.name).render(content)


def versions(*more: str) -> dict[str, str]:
    found = {"Python": python_version(), **{name: version(name) for name in [*PACKAGES, *more]}}
    if has_graph_tool():
        import graph_tool

        found["graph-tool"] = graph_tool.__version__.split()[0]
    return found
