"""Which source files a step of the workflow depends on."""

import ast
from functools import cache
from pathlib import Path

from warpact.support.home import PACKAGE

# Snakemake notices a changed setting by its records in .snakemake/. This file is made with them,
# so if they are lost it is newer than every result, and none is taken on trust.
HISTORY = Path(".snakemake/warpact-history")


def code_of(module: str) -> list[str]:
    """The files of `module` and of all that it imports from this package.

    Snakemake does not see imports. With these files as a rule's input, an edit reruns the steps
    that it can affect, and no others.
    """
    found: set[Path] = set()
    waiting = {*_files_of(f"warpact.{module}"), *_files_of("warpact.pipeline.step")}
    while waiting:
        found.add(file := waiting.pop())
        waiting |= used_by(file) - found
    return [str(HISTORY), *sorted(map(str, found))]


def _files_of(name: str) -> list[Path]:
    """The file of a module, if `name` is one of ours."""
    package, *parts = name.split(".")
    if package != "warpact" or not parts:
        return []
    path = PACKAGE.joinpath(*parts)
    return [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]


@cache
def used_by(file: Path) -> set[Path]:
    if file.suffix != ".py":
        return set()
    # A module's own data, such as a style or a template, goes by the module's name.
    used = set(file.parent.glob(f"{file.stem}.*"))
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                used.update(_files_of(f"{node.module}.{alias.name}") or _files_of(str(node.module)))
        elif isinstance(node, ast.Import):
            used.update(file for alias in node.names for file in _files_of(alias.name))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and ":" in node.value:
            used.update(_files_of(node.value.partition(":")[0]))  # a declared "module:function"
    return used
