"""Runs of the workflow, each in a folder of its own."""

import os
import re
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import networkx
import pandas as pd
import pytest
import yaml
from snakemake.utils import update_config

import warpact

ROOT = Path(__file__).parents[1]
SMALL = yaml.safe_load((ROOT / "tests/data/small.yaml").read_bytes())
EXAMPLE = ROOT / "examples/common-enemy"
REPRODUCE = [sys.executable, "-m", "warpact", "reproduce", "--cores", "1"]


def default_config():
    return yaml.safe_load((ROOT / "config.yaml").read_bytes())


def changed(config, changes):
    config = deepcopy(config)
    update_config(config, changes)
    return config


def published(name):
    return pd.read_csv(ROOT / "data" / "published" / f"{name}.csv")


def require(condition, reason):
    """Skip a test that cannot run here; in CI, all must run."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def copy_of_project(path):
    """A checkout to plant changes in. Files keep their dates."""
    for part in ["src", "workflow", "envs", "data/portraits", "data/published"]:
        shutil.copytree(ROOT / part, path / part)
    for file in ["Snakefile", "config.yaml", "data/survey.csv", "data/histories.csv"]:
        shutil.copy2(ROOT / file, path / file)
    return path


def plant(project, module, old, new):
    file = project / "src" / "warpact" / module
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def with_own_survey(path):
    """A folder whose survey has one merged network of the user's, and a group of two grown ones."""
    (path / "mine/grown").mkdir(parents=True)
    merged = warpact.generate("KR", 150, 500, seed=1).simple()
    warpact.write(merged, path / "mine/<b>merged & more.txt")
    for seed, name in enumerate(["first", "second"]):
        warpact.write(warpact.generate("BA", 150, 450, seed=seed), path / f"mine/grown/{name}.csv")
    (path / "mine/.DS_Store").write_bytes(b"\0")
    return Folder(path, changed(SMALL, {"survey": {"folder": "mine"}}))


def copy_of_example(path):
    """The follow-up study, without what a run in the checkout may have left there."""
    path.mkdir(parents=True, exist_ok=True)
    for file in EXAMPLE.iterdir():
        if file.is_file():
            shutil.copy(file, path)
    return Folder(path, yaml.safe_load((EXAMPLE / "config.yaml").read_bytes()))


class Folder:
    def __init__(self, path, config, project=ROOT):
        self.path, self.config, self.project = path, config, project
        if "toy" in config.get("networks", {}) and not (path / "toy.txt").exists():
            path.mkdir(parents=True, exist_ok=True)
            networkx.write_edgelist(networkx.les_miserables_graph(), path / "toy.txt")

    def __truediv__(self, name):
        return self.path / name

    def copy(self, path):
        return Folder(shutil.copytree(self.path, path), self.config, self.project)

    def change(self, **changes):
        self.config = changed(self.config, changes)

    def write_config(self):
        self.path.mkdir(parents=True, exist_ok=True)
        (self / "config.yaml").write_text(yaml.safe_dump(self.config, sort_keys=False))

    def command(self, *arguments, cores=2):
        self.write_config()
        where = ["--snakefile", self.project / "Snakefile", "--directory", self.path]
        return [sys.executable, "-m", "snakemake", *where, "--cores", str(cores), *arguments]

    def run(self, *arguments, cores=2, fails=False, env=(), under=()):
        done = subprocess.run(
            [*under, *self.command(*arguments, cores=cores)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env={**os.environ, "WARPACT_MIRROR": "", **dict(env)},
        )
        assert bool(done.returncode) == fails, done.stdout[-5000:]
        return done.stdout

    def reproduce(self, *arguments, env=None):
        self.write_config()
        return subprocess.run(
            [*REPRODUCE, *arguments], cwd=self.path, env=env, capture_output=True, text=True
        )

    def rules_run(self, *arguments, **options):
        """Run, and name the rules that had work to do."""
        started = re.findall(r"^(?:local)?rule (\w+):", self.run(*arguments, **options), re.M)
        return set(started) - {"all", "paper"}

    def rules_due(self):
        """As `rules_run`, without running them."""
        return self.rules_run("--dry-run")

    def table(self, name):
        return pd.read_csv(self / f"results/{name}.csv")

    def tables(self):
        """The bytes of every table."""
        files = (
            file for end in ("csv", "md", "tex") for file in self.path.glob(f"results/*.{end}")
        )
        return {file.name: file.read_bytes() for file in files}
