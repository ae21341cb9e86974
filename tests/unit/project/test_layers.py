"""Imports point one way."""

import ast
import graphlib
from pathlib import Path

import pytest

from warpact.support.home import PACKAGE

LAYERS = [
    {"support", "costs"},
    {"network"},
    {"models"},
    {"io"},
    {"measures", "theory", "own_models"},
    {"shrinking", "simulation"},
    {"inference", "evolution"},
    {"plots", "reports"},
    {"datasets"},
    {"studies"},
    {"pipeline"},
    {"cli"},
]
MODULES = [file.relative_to(PACKAGE) for file in sorted(PACKAGE.rglob("[a-z]*.py"))]


def used_by(file):
    """The package's files that a module imports, or names as in "warpact.models.hub:hub"."""
    names = set()
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module)
            names.update(f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Constant) and ":" in str(node.value):
            names.add(str(node.value).partition(":")[0])
    files = set()
    for name in names:
        if name.startswith("warpact."):
            path = PACKAGE.joinpath(*name.split(".")[1:])
            files.update([path.with_suffix(".py"), path / "__init__.py"])
    return {file for file in files if file.is_file()}


def layer(path):
    return next(i for i, names in enumerate(LAYERS) if Path(path.parts[0]).stem in names)


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_no_module_imports_a_later_layer(module):
    later = {file.relative_to(PACKAGE) for file in used_by(PACKAGE / module)}
    later = {file.parts[0] for file in later if layer(file) > layer(module)}
    assert later <= ({"plots", "reports"} if module.name == "result.py" else set())


def test_imports_are_written_out():
    """A result shows itself with a later layer, by an import that the test above can see."""
    hidden = [file for file in MODULES if "import_module(" in (PACKAGE / file).read_text("utf-8")]
    assert {file.parts[0] for file in hidden} <= {"cli", "pipeline", "support"}


def test_the_modules_of_network_form_no_cycle():
    files = set(PACKAGE.glob("network/[a-z]*.py"))
    imports = {file: used_by(file) & files - {file} for file in files}
    assert set(graphlib.TopologicalSorter(imports).static_order()) == files
