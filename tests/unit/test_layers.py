"""Imports point one way."""

from pathlib import Path

import pytest

from warpact.pipeline.code import used_by
from warpact.support.home import PACKAGE

LAYERS = [
    {"support"},
    {"network"},
    {"models"},
    {"measures"},
    {"io", "theory"},
    {"shrinking", "simulation"},
    {"inference"},
    {"plots", "reports"},
    {"datasets"},
    {"studies"},
    {"pipeline"},
    {"cli"},
]
MODULES = [file.relative_to(PACKAGE) for file in sorted(PACKAGE.rglob("[a-z]*.py"))]


def layer(path):
    return next(i for i, names in enumerate(LAYERS) if Path(path.parts[0]).stem in names)


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_no_module_imports_a_later_layer(module):
    used = used_by(PACKAGE / module)
    assert max(layer(file.relative_to(PACKAGE)) for file in used) == layer(module)
