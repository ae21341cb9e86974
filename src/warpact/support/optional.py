"""graph-tool is optional, since pip cannot install it."""

import warnings
from importlib.util import find_spec
from types import ModuleType

from warpact.support.errors import UnreachableError


def has_graph_tool() -> bool:
    return find_spec("graph_tool") is not None


def graph_tool() -> ModuleType:
    if not has_graph_tool():
        raise UnreachableError("it needs graph-tool, which conda-forge has as graph-tool-base")
    with warnings.catch_warnings(action="ignore"):  # about the drawing libraries
        import graph_tool.all  # its parts alone import each other in a circle

    return graph_tool.all
