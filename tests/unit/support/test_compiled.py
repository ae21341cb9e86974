import os
import subprocess
import sys

import numba
import pytest

import warpact
from systems import needs_posix

WORK = "import warpact; print(warpact.generate('KK', 50, 200, seed=1).edges.tolist())"


def start(cache, before=""):
    env = {**os.environ, "NUMBA_CACHE_DIR": str(cache)}
    return subprocess.Popen(
        [sys.executable, "-c", before + WORK], env=env, stdout=subprocess.PIPE, text=True
    )


@pytest.mark.slow
def test_jobs_that_start_together_share_a_cache(tmp_path):
    expected = f"{warpact.generate('KK', 50, 200, seed=1).edges.tolist()}\n"
    assert {job.communicate()[0] for job in [start(tmp_path) for _ in range(4)]} == {expected}
    written = {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.nb?")}
    assert written
    assert start(tmp_path).communicate()[0] == expected
    assert written == {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.nb?")}


@pytest.mark.slow
def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert start(tmp_path / "file" / "cache").communicate()[0].startswith("[[")


@pytest.mark.slow
@needs_posix
def test_a_cache_that_fills_the_disk_is_done_without(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); "
    assert start(tmp_path, before=limit).communicate()[0].startswith("[[")
    assert not list(tmp_path.rglob("*.nbc"))


def test_each_kernel_has_one_signature():
    """Two jobs that each saved another could cross them in the cache."""
    for start_network in ("random", "tree"):
        network = warpact.generate("KI", 200, 300, seed=1, start=start_network, weight="size")
    warpact.fit(network, ["KR", "WS", "HK", "COPY"], realizations=2)
    modules = [module for name, module in sys.modules.items() if name.startswith("warpact.")]
    kernels = {
        kernel
        for module in modules
        for kernel in vars(module).values()
        if isinstance(kernel, numba.core.registry.CPUDispatcher) and kernel.stats.cache_path
    }
    assert len(kernels) > 5
    assert not [(kernel, kernel.signatures) for kernel in kernels if len(kernel.signatures) > 1]
