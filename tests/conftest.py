import os

import pytest
from hypothesis import settings

from regression import SLOW_RIVALS
from runs import ROOT, SMALL, Folder, copy_of_example, default_config, require, with_own_survey
from warpact.datasets.sources import listed_as
from warpact.pipeline.config import sources_of

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a thousand jobs would each compile the package
os.environ["WARPACT_OFFLINE"] = "1"
os.environ["no_proxy"] = "127.0.0.1"

COSTLY_FIXTURES = ["full_run", "small_survey", "small_histories", "extended", "example"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests that share a costly run go to one process, which then makes it only once."""
    for item in items:
        for name in set(COSTLY_FIXTURES) & set(getattr(item, "fixturenames", [])):
            item.add_marker(pytest.mark.xdist_group(name))


@pytest.fixture(scope="session")
def raw_files():
    """The folder that `make test` fetched the real networks into."""
    folder = ROOT / "data" / "raw"
    for name, source in sources_of(default_config()).items():
        file = source["files"][0]
        if listed_as(name) in REAL_DATA:
            require(
                (folder / file).is_file(), f"{file} is not in data/raw/: `make test` fetches it"
            )
    return folder


REAL_DATA = ["war", "trade", "internet", "bitcoin_alpha", "alliances"]


@pytest.fixture(scope="session")
def full_run(tmp_path_factory, raw_files):
    """The default target at the default config, but for the slowest rivals. Tests only read it."""
    quick = [name for name in default_config()["rivals"]["bundled"] if name not in SLOW_RIVALS]
    config = {"data": {"required": REAL_DATA}, "rivals": {"bundled": quick}}
    folder = Folder(tmp_path_factory.mktemp("full"), config)
    folder.run(env={"WARPACT_MIRROR": str(raw_files)})
    return folder


@pytest.fixture(scope="session")
def small_run(tmp_path_factory, worker_id):
    """The default target at the small config, made once for all processes. Tests only read it."""
    fcntl = pytest.importorskip("fcntl", reason="the workflow does not run on Windows")
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent
    with (shared / "small.log").open("a+") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        folder = Folder(shared / "small", SMALL)
        log.seek(0)
        if not (output := log.read()):
            log.write(output := folder.run())
    folder.output = output
    return folder


@pytest.fixture(scope="session")
def small_survey(tmp_path_factory):
    """The survey in miniature. Tests only read it."""
    folder = with_own_survey(tmp_path_factory.mktemp("survey"))
    folder.output = folder.run("survey")
    return folder


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The follow-up study in examples/, run with no raw data. Tests only read it."""
    folder = copy_of_example(tmp_path_factory.mktemp("example"))
    folder.run("paper")
    return folder


@pytest.fixture
def finished(small_run, tmp_path):
    """A copy of the small run, to change."""
    return small_run.copy(tmp_path / "run")
