"""The mark of tests that cannot run on Windows."""

import sys

import pytest

needs_posix = pytest.mark.skipif(
    sys.platform == "win32", reason="needs POSIX: signals, pipes, links, permissions or a shell"
)
