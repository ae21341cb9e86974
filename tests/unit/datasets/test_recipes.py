import pytest

from warpact import WarpactError
from warpact.datasets.recipes import build


@pytest.fixture
def raw(tmp_path):
    """Two candidates, in the form of the Bitcoin files."""
    (tmp_path / "a.txt").write_text("7\t8\t100\n8\t7\t101\n9\t9\t102\n")
    (tmp_path / "b.txt").write_text("7\t8\t100\n8\t9\t101\n9\t8\t102\n")
    return {"missing": None, "files": {str(tmp_path / f"{name}.txt"): "" for name in "ab"}}


def test_the_file_with_the_right_counts_is_taken(raw):
    edges = build(raw, {"name": "distinct_pairs", "counts": {"n": 3, "m": 2}})
    assert edges.to_numpy().tolist() == [[0, 1], [1, 2]]


def test_other_counts_are_shown(raw):
    with pytest.raises(WarpactError, match=r"a.txt gives n = 2 and m = 1.*b.txt gives n = 3"):
        build(raw, {"name": "distinct_pairs", "counts": {"n": 1288, "m": 6236}})
