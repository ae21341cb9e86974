"""Which edits change the digest of a step's code, and so rerun it."""

import pytest

from warpact.pipeline import code

SOURCES = {
    "study.py": """
from warpact.catalogue import MODELS
from warpact.tables import layout

SIZE = 10
CAPTION = "Results"

def simulate():
    "Draw them."
    return _draw(SIZE)  # once

def _draw(n):
    return MODELS[0](n)

def table():
    return layout(CAPTION, MODELS)
""",
    "catalogue.py": 'MODELS = [Model(title="Ring", function="warpact.ring:draw", default=0.5)]',
    "ring.py": """
def draw(n):
    from warpact.plots.style import COLOUR
    return parse(n + 1, format="iso")
""",
    "tables.py": "def layout(*cells): return 'wide'",
    "tables.html": "<table>",
    "plots/style.py": "COLOUR = 'red'",
}


def digests(package, sources, monkeypatch):
    (package / "plots").mkdir(parents=True)
    for name, text in sources.items():
        (package / name).write_text(text)
    monkeypatch.setattr(code, "PACKAGE", package)
    digest = code.code_digest.__wrapped__  # not cached, since the package changes
    return {"simulation": digest("study.simulate", False), "table": digest("study.table", True)}


@pytest.mark.parametrize(
    ("old", "new", "rerun"),
    [
        ("# once", "# twice", set()),
        ("Draw them.", "Sample them.", set()),
        ("n + 1", "n+1", set()),
        ("Results", "Findings", {"table"}),
        ("'wide'", "'narrow'", {"table"}),
        ("<table>", "<div>", {"table"}),
        ("'red'", "'blue'", {"table"}),
        ('"Ring"', '"Cycle"', {"table"}),
        ("SIZE = 10", "SIZE = 11", {"simulation"}),
        ("MODELS[0]", "MODELS[1]", {"simulation"}),
        ("0.5", "0.6", {"simulation", "table"}),
        ("n + 1", "n + 2", {"simulation", "table"}),
        ('"iso"', '"mixed"', {"simulation", "table"}),
    ],
)
def test_an_edit(tmp_path, monkeypatch, old, new, rerun):
    edited = {name: text.replace(old, new) for name, text in SOURCES.items()}
    assert edited != SOURCES
    before = digests(tmp_path / "before", SOURCES, monkeypatch)
    after = digests(tmp_path / "after", edited, monkeypatch)
    assert {step for step in before if before[step] != after[step]} == rerun
