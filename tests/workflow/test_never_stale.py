"""After any sequence of changes, a run stops with the cause or gives the bytes of a fresh run.

A run takes seconds, so the suite tries one sequence. To try more:

    WARPACT_SEQUENCES=20 .venv/bin/pytest tests/workflow/test_never_stale.py
"""

import io
import os
import random
import shutil
from pathlib import Path

import networkx
import pandas as pd
import pytest

from runs import SMALL, Folder, changed, default_config
from warpact.datasets import portraits, recipes
from warpact.pipeline import step
from warpact.studies.paper import fig1, tables
from warpact.support.files import write_table

SEQUENCES = int(os.environ.get("WARPACT_SEQUENCES", 1))
TARGETS = ["results/table1.csv", "results/fig1.csv"]
INTERNET = default_config()["networks"]["internet"]
RAW_FILE = "data/raw/as19980101.txt"
LONG_AGO = (1e9, 1e9)
BROKEN = "1 2\n3\n4 5\n"


class Study:
    """A folder, the changes that a user may make to it, and what they should lead to."""

    def __init__(self, path, raw_files, rng):
        # Fig 1's n and m are 5 and 4, so a seed of 4 or 5 adds no new value to its settings.
        config = changed(SMALL, {"seed": 4, "tables": {"leiden_runs": 1}})
        config["networks"] |= {"internet": INTERNET, "bitcoin": None}
        self.folder = Folder(path, config)
        self.raw_files = raw_files
        self.rng = rng
        self.edits = {}  # the bytes that each edited result had
        self.is_broken = False

    def change_the_seed(self):
        self.folder.change(seed=9 - self.folder.config["seed"])

    def add_or_drop_a_network(self):
        (self.folder / "ring.txt").write_text("1 2\n2 3\n3 4\n4 1\n")
        has_it = self.folder.config["networks"].get("ring")
        self.folder.change(networks={"ring": None if has_it else {"path": "ring.txt"}})

    def move_in_an_old_input(self):
        graph = networkx.gnm_random_graph(20, 40, seed=self.rng.randrange(1000))
        networkx.write_edgelist(graph, self.folder / "toy.txt", data=False)
        os.utime(self.folder / "toy.txt", LONG_AGO)
        self.is_broken = False

    def make_a_job_fail(self):
        """The run is repeated, since a failed job leaves no output that could be out of date."""
        (self.folder / "toy.txt").write_text(BROKEN)
        os.utime(self.folder / "toy.txt", LONG_AGO)
        self.is_broken = True
        self.run_and_check()
        self.run_and_check()
        self.move_in_an_old_input()

    def give_or_take_the_data(self):
        file = self.folder / RAW_FILE
        if file.exists():
            file.unlink()
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.raw_files / file.name, file)
            os.utime(file, LONG_AGO)

    def edit_a_result_and_restore_it(self):
        name = self.rng.choice(["data/networks/toy.csv", "results/parts/table1/toy.csv"])
        file = self.folder / name
        if not file.exists():
            return
        self.edits[name] = file.read_bytes()
        file.write_bytes(self.edits[name].replace(b"1", b"2"))
        self.run_and_check()
        file.write_bytes(self.edits.pop(name))

    def touch(self):
        forced = self.rng.choice([[], ["--forceall"]])
        done = self.folder.reproduce("--touch", *forced, "--", *TARGETS)
        assert done.returncode == 0 or "settings or data have changed" in done.stderr, done.stderr

    def build_only_a_part(self):
        assert self.folder.reproduce("data/networks/toy.csv").returncode == 0

    def run_and_check(self):
        done = self.folder.reproduce(*TARGETS)
        if done.returncode == 0:
            assert not self.is_broken
            assert self.results() == self.expected()
        else:
            causes = [*self.edits, *(["toy.txt: line 2"] if self.is_broken else [])]
            assert any(cause in done.stderr for cause in causes), done.stderr

    def results(self):
        return [(self.folder / target).read_text() for target in TARGETS]

    def expected(self):
        """The steps, called one after another with no workflow to decide which of them to skip."""
        config = self.folder.config
        settings = {"seed": config["seed"], "leiden_runs": 1, "pairs": "all"}
        networks = {name: entry for name, entry in config["networks"].items() if entry}
        order = [name for name in default_config()["networks"] | networks if name in networks]
        rows = []
        for name in order:
            entry = networks[name]
            file = self.folder / entry.get("path", RAW_FILE)
            if file.exists():
                raw = {"files": [file], "missing": None}
                real = recipes.build(raw, entry.get("recipe", {"name": "any_file"}))
                missing_files = []
            else:
                real = step.read(portraits.stored_portrait(entry))
                missing_files = [file.name]
            rows.append(tables.table1_row(real, name, missing_files, **settings))
        titles = [(name, name) for name in order]
        table1 = tables.table1(pd.concat(rows), titles, leiden_runs=1, pairs="all")["csv"]
        example = fig1.simulate(seed=config["seed"], **default_config()["fig1"])
        return [as_text(table1), as_text(example)]


CHANGES = [
    Study.change_the_seed,
    Study.add_or_drop_a_network,
    Study.move_in_an_old_input,
    Study.make_a_job_fail,
    Study.give_or_take_the_data,
    Study.give_or_take_the_data,
    Study.edit_a_result_and_restore_it,
    Study.touch,
    Study.touch,
    Study.build_only_a_part,
]


def as_text(table):
    text = io.StringIO()
    write_table(table, text)
    return text.getvalue()


@pytest.mark.parametrize("seed", range(SEQUENCES))
def test_a_random_sequence_of_changes(tmp_path, raw_files, monkeypatch, seed):
    """Every kind of change is made, in a random order, and some of them with no run in between."""
    monkeypatch.setenv("WARPACT_MIRROR", "")
    rng = random.Random(seed)
    study = Study(tmp_path / "run", raw_files, rng)
    study.run_and_check()
    for change in rng.sample(CHANGES, len(CHANGES)):
        print(change.__name__)
        change(study)
        if rng.random() < 0.6:
            study.run_and_check()
    study.run_and_check()

    fresh = Path(tmp_path / "fresh")
    made = shutil.ignore_patterns(".snakemake", "results", "networks")
    shutil.copytree(study.folder.path, fresh, ignore=made)
    Folder(fresh, study.folder.config).run(*TARGETS)
    assert [(fresh / target).read_text() for target in TARGETS] == study.results()


def test_a_job_that_has_failed_is_tried_again(finished):
    (finished / "toy.txt").write_text(BROKEN)
    for _ in range(2):
        assert "toy.txt: line 2" in finished.run("results/table1.csv", fails=True)


def test_touch_vouches_for_dates_and_not_for_settings(finished):
    finished.run("--touch", "--forceall", "results/fig1.csv")
    finished.change(fig1={"n": 6})
    assert "results/fig1.csv" in finished.run("--touch", "results/fig1.csv", fails=True)
    assert finished.rules_run("results/fig1.csv") == {"fig1"}
