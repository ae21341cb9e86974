"""The largest network that we make or take in."""

from warpact.support.errors import WarpactError

# This is a number of nodes or of edges. A war pact network that large needs about 10 GB.
MAX_SIZE = 100_000_000


def check_declared(count: int, what: str, subject: str = "it") -> int:
    """Return a count that a file declares, unless it is past the limit."""
    if count > MAX_SIZE:
        raise WarpactError(f"{subject} declares {count:,} {what}, and the limit is {MAX_SIZE:,}")
    return count
