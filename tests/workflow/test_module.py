"""The workflow as a module of someone else's."""

import re
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from runs import ROOT, SMALL, Folder

DOCUMENTED = re.search(
    r"(?s)```snakemake\n(.*?module warpact.*?)```", (ROOT / "docs/workflow.md").read_text()
)[1]


def caller(path, snakefile=DOCUMENTED):
    folder = Folder(path, SMALL, project=path)
    folder.config = {"own_setting": 1, "warpact": SMALL}
    (path / "Snakefile").write_text(snakefile)
    return folder


def test_the_documented_module_gives_our_tables_under_its_prefix(small_run, tmp_path):
    folder = caller(tmp_path)
    folder.run("--config", "another=2", "--", "summary.txt", "paper/results/fig4.csv")
    assert (folder / "summary.txt").read_bytes() == (small_run / "results/table2.md").read_bytes()
    assert (folder / "paper/results/fig4.csv").read_bytes() == small_run.tables()["fig4.csv"]
    assert not (folder / "results").exists()
    assert not folder.rules_due()

    (folder / "toy.txt").write_text("1 2\n2 3\n")
    assert "warpact_network" in folder.rules_due()
    (folder / "paper/results/table1.csv").write_text("edited")
    assert "changed since:\n  paper/results/table1.csv" in folder.run(fails=True)
    assert (folder / "paper/results/table1.csv").read_text() == "edited"

    (folder / "paper/results/table1.csv").rename(folder / "paper/results/fig1.csv")
    assert "changed since:\n  paper/results/fig1.csv" in folder.run(fails=True)


def test_a_remote_module_is_told_to_get_a_local_copy(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=ROOT)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/Snakefile"
        snakefile = f'module warpact:\n    snakefile: "{address}"\nuse rule * from warpact\n'
        output = caller(tmp_path, snakefile).run("--dry-run", fails=True)
        server.shutdown()
    assert "needs a local copy" in output


@pytest.mark.parametrize("use", ["use rule * from warpact", "use rule * from warpact as w_*"])
def test_a_module_with_no_settings_leaves_the_callers_files_alone(tmp_path, use):
    snakefile = f'''
module warpact:
    snakefile: "{ROOT / "Snakefile"}"
{use}
rule mine:
    output: "results/mine.txt"
    shell: "touch {{output}}"
'''
    folder = caller(tmp_path, snakefile)
    (folder / "results").mkdir()
    (folder / "results/mine.txt").write_text("mine")
    assert "fig1" in " ".join(folder.rules_run("--dry-run", "figures/fig1.pdf"))
