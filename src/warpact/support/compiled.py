"""Compiles kernels with numba, into a cache that is never stale and that jobs can share.

numba tells versions of a file by date and size, and keeps the code for all processors under one
index, which jobs that start together can cross. So each version of a file gets a folder for each
kind of processor. Whoever writes there writes the same, and numba replaces files atomically.
This relies on each kernel having one signature, and calling only kernels of its own file.
"""

import hashlib
import inspect
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding
from numba.core.caching import FunctionCache
from numba.extending import register_jitable
from platformdirs import user_cache_path

# With these, numba counts no references, makes no entry point for C, and lets x / 0 pass.
IN_PLACE = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """Compile a function on its first call, or load it from the cache."""
    dispatcher = numba.njit(function, nogil=True, **options)
    folder = _cache_folder(inspect.getfile(function))
    if os.access(folder, os.W_OK) and not numba.config.DISABLE_JIT:
        # This is what `cache=True` does, but numba has no argument for the folder or the class.
        with _numba_caching_in(folder):
            dispatcher._cache = _OptionalCache(function)
    return dispatcher


@contextmanager
def _numba_caching_in(folder: Path) -> Iterator[None]:
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        yield
    finally:
        numba.config.CACHE_DIR = users_folder


class _OptionalCache(FunctionCache):
    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(OSError):  # On a full disk, the next process compiles again.
            super().save_overload(signature, code)


def inlined(function: Callable[..., Any]) -> Any:
    """A part of the kernels in its file."""
    # numba's own inlining counts references to each array at each call, which doubles the time.
    return numba.njit(function, forceinline=True)


def in_place_kernel(function: Callable[..., Any]) -> Any:
    """A kernel that makes no array. It counts no references, so it compiles and runs faster."""
    return kernel(function, **IN_PLACE)


def in_place_part(function: Callable[..., Any]) -> Any:
    """A part of the in-place kernels in its file. Python cannot call it."""
    return register_jitable(forceinline=True, **IN_PLACE)(function)


@cache
def _cache_folder(source: str) -> Path:
    """The folder for this version of a source file, on this kind of processor."""
    features = binding.get_host_cpu_features().flatten()
    target = (numba.__version__, binding.get_host_cpu_name(), features)
    digest = hashlib.sha256(Path(source).read_bytes() + repr(target).encode()).hexdigest()
    root = Path(numba.config.CACHE_DIR or user_cache_path("warpact"))
    folder = root / digest[:16]
    with suppress(OSError):  # Without the folder, each process compiles for itself.
        folder.mkdir(parents=True, exist_ok=True)
    return folder
