"""A pytest plugin: the examples in docstrings run in an empty folder, with `warpact` imported."""

import pytest

import warpact


@pytest.fixture(autouse=True)
def _docstring_example(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("doctest_namespace")["warpact"] = warpact
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
