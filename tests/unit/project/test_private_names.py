"""The private names of libraries that we use. A test here fails if one goes."""

import numpy as np
import pytest
from joblib.externals.loky import process_executor

from warpact.support import compiled


def test_joblib_still_has_the_limit_that_the_workers_lift():
    assert "_MAX_MEMORY_LEAK_SIZE" in process_executor._process_worker.__code__.co_names


def test_numba_still_uses_the_cache_that_a_kernel_is_given(tmp_path, monkeypatch):
    def double(x):
        return 2 * x

    monkeypatch.setattr(compiled, "_cache_folder", lambda source: tmp_path)
    assert compiled.kernel(double)(2) == 4
    assert list(tmp_path.rglob("*.nbc"))


def test_numba_still_counts_no_references_in_an_in_place_kernel():
    def make_array():
        return np.zeros(1)

    with pytest.raises(Exception, match=r"NRT required|returning of array"):
        compiled.in_place_kernel(make_array)()
