"""All randomness comes from here, from an explicit seed."""

import hashlib
import json
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_GLOBAL_GENERATOR = threading.RLock()  # All threads share igraph's generator, so they take turns.


def derive_seed(seed: int, *purpose: object) -> int:
    """A 63-bit seed that depends on `seed` and on what it is for, and on nothing else."""
    text = json.dumps([seed, *purpose], sort_keys=True, default=_plain)
    digest = hashlib.sha256(text.encode()).digest()
    # Without the 64th bit, it fits a signed integer.
    return int.from_bytes(digest[:8]) >> 1


def _plain(number: Any) -> Any:
    """A NumPy number as the Python number of the same value."""
    return number.item()


@contextmanager
def seeded_igraph(seed: int) -> Iterator[None]:
    """Seed Python's `random`, which is igraph's default generator, and restore it afterwards.

    igraph cannot say which generator it has, so replacing it could not be undone. A user who has
    given igraph another one keeps it, and must seed it.
    """
    with _GLOBAL_GENERATOR:
        users_state = random.getstate()
        random.seed(seed)
        try:
            yield
        finally:
            random.setstate(users_state)


@contextmanager
def private_igraph_generator(seed: int) -> Iterator[None]:
    """Give igraph a generator that nothing else draws from, and afterwards its default one.

    This is for results that we promise to repeat. `seeded_igraph` cannot promise that, since igraph
    draws from Python's `random` only in the thread that imported it, and a user's model may have
    given it another generator.
    """
    import igraph

    with _GLOBAL_GENERATOR:
        igraph.set_random_number_generator(random.Random(seed))
        try:
            yield
        finally:
            igraph.set_random_number_generator(random)
