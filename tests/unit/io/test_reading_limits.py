"""A small file or object that claims to be huge is refused, or read, within a cap on memory."""

import gzip
import io
import json
import subprocess
import sys
import zipfile

import pandas as pd
import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")]

# The cap is on what reading adds, since the libraries' own size differs between machines.
READER = r"""
import json, re, resource, sys
from pathlib import Path
import openpyxl, scipy.io, scipy.sparse, warpact
from warpact.io.conversion import as_network

def outcome(work, *arguments):
    try:
        return repr(work(*arguments))
    except (warpact.WarpactError, MemoryError) as error:
        return repr(error)

def sparse(*shape):
    return as_network(scipy.sparse.coo_array(([1], ([0], [1])), shape))

warpact.read("small.txt")
used = int(re.search(r"VmSize:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
resource.setrlimit(resource.RLIMIT_AS, (used + 2**28,) * 2)
outcomes = {name: outcome(warpact.read, name) for name in sys.argv[1:]}
outcomes["square"] = outcome(sparse, 10**9, 10**9)
outcomes["oblong"] = outcome(sparse, 2, 10**9)
outcomes["allowed"] = outcome(sparse, 10**8, 10**8)
print(json.dumps(outcomes))
"""
SHEET = "xl/worksheets/sheet1.xml"


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "readme" else None)
    return buffer.getvalue()


def workbook(rows, top=""):
    """A sheet of two edges, and then these rows."""
    pd.DataFrame({"source": [1, 2], "target": [2, 3]}).to_excel(buffer := io.BytesIO(), index=False)
    with zipfile.ZipFile(buffer) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = members[SHEET].replace("</sheetData>", f"{rows}</sheetData>")
    return zipped(members | {SHEET: top + sheet[sheet.index("<worksheet") :]})


def repetitive(megabytes):
    return b"1 2\n" * (megabytes * 2**18)


def entities(root):
    nested = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    return f'<!DOCTYPE {root} [<!ENTITY e0 "abcdefghij">{nested}]>'


def own_keys(count):
    links = [{"source": 0, "target": 1, f"key{i}": 1} for i in range(count)]
    return json.dumps({"nodes": [0, 1], "links": links})


def labels(count):
    return "".join(f",n{i}" for i in range(count)) + "\n"


FILES = {
    "a.txt.gz": (lambda: gzip.compress(repetitive(4)) * 200, "unpacks to over"),
    "a.zip": (lambda: zipped({"a.txt": repetitive(20)}), "unpacks to over"),
    # Each layer alone is within the limit.
    "twice.zip.gz": (
        lambda: gzip.compress(zipped({"a.txt": repetitive(20), "readme": bytes(2**20)})),
        "unpacks to over",
    ),
    "long.xlsx": (lambda: workbook("<row/>" * 2**22), "unpacks to over"),
    "far.xlsx": (lambda: workbook(f'<row r="{10**9}"><c><v>1</v></c></row>'), "more than"),
    "wide.xlsx": (
        lambda: workbook('<row><c r="XFD1"><v>1</v></c></row>' * 1500),
        "unpacks to over",
    ),
    "entities.xlsx": (
        lambda: workbook("<row><c><v>&e9;</v></c></row>", entities("worksheet")),
        "damaged",
    ),
    "entities.gexf": (lambda: entities("gexf") + "<gexf>&e9;</gexf>", "entities"),
    "deep.json": (lambda: '{"nodes": ' + "[" * 10**6 + "]" * 10**6 + "}", "not valid JSON"),
    "keys.json": (lambda: own_keys(20_000), "uneven"),
    "labels.csv": (
        lambda: labels(20_000) + "n0,0,1\n" + "".join(f"n{i},0\n" for i in range(1, 20_000)),
        "uneven",
    ),
    "wide.csv": (lambda: "source,target\n" + "1,2\n" * 50_000 + "2,3" + ",4" * 50_000, "uneven"),
    "many.net": (lambda: "*Vertices 100000000\n*Edges\n1 2\n", "Network(n=100000000, m=1)"),
    "more.col": (lambda: "p edge 100000001 1\ne 1 2\n", "limit"),
    "more.metis": (lambda: "100000001 1\n2\n1\n", "limit"),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    (folder / "small.txt").write_text("1 2\n2 3\n")
    for name, (make, _) in FILES.items():
        content = make()
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    command = [sys.executable, "-c", READER, *FILES]
    return json.loads(subprocess.check_output(command, cwd=folder))


@pytest.mark.parametrize("name", FILES)
def test_a_file(outcomes, name):
    assert FILES[name][1] in outcomes[name]


def test_a_sparse_matrix(outcomes):
    assert "the limit is 100,000,000" in outcomes["square"]
    assert "the limit is 100,000,000" in outcomes["oblong"]
    assert outcomes["allowed"] == "Network(n=100000000, m=1)"
