"""graph-tool is optional, since pip cannot install it."""

import re
import warnings
from importlib.util import find_spec
from types import ModuleType

from warpact.support.errors import UnreachableError


def has_graph_tool() -> bool:
    return find_spec("graph_tool") is not None


def graph_tool() -> ModuleType:
    if not has_graph_tool():
        raise UnreachableError("it needs graph-tool, which conda-forge has as graph-tool-base")
    with warnings.catch_warnings(action="ignore"):  # It warns of missing drawing libraries.
        import graph_tool.all  # Its parts alone import each other in a circle.

    check_graph_tool_version(graph_tool.__version__)
    return graph_tool.all


def check_graph_tool_version(version: str) -> None:
    """2.80, 2.97 and 2.98 are known to work. We use a private setting, so 3 is not trusted."""
    numbers = [int(number) for number in re.findall(r"\d+", version)]
    if not [2, 80] <= numbers < [3]:
        raise UnreachableError(
            f"it needs graph-tool 2.80 or a later 2.x, not {version.split()[0]}: "
            "install conda-forge's graph-tool-base=2.98"
        )
