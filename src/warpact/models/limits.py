"""The sizes that we accept. It is light to import, so that a config is checked at once."""

from warpact.support.errors import UnreachableError, WarpactError, check_whole
from warpact.support.size_limit import MAX_SIZE

# A p-value rests on at most so many realizations, since its cost grows with their square.
POOL = 200


def edges_for(n: int, mean_degree: float) -> int:
    return round(n * mean_degree / 2)


def check_size(n: int, m: int) -> None:
    check_whole("n", n, least=2)
    check_whole("m", m, least=1)
    if max(n, m) > MAX_SIZE:
        raise WarpactError(f"n = {n:,} and m = {m:,}: the limit for each is {MAX_SIZE:,}")


def check_start(n: int, m: int, start: str) -> int:
    """The number of nodes in the war pact model's start, which must be at least `n`."""
    start_nodes = m + 1 if start == "tree" else 2 * m
    if n > start_nodes:
        formula = "m + 1" if start == "tree" else "2m"
        raise UnreachableError(
            f"n = {n} nodes are too many for m = {m} edges: the war pact model only merges "
            f"nodes, and its {start} start has {formula} = {start_nodes}"
        )
    return start_nodes
