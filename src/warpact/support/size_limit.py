"""The largest network that we make or take in."""

from warpact.support.errors import WarpactError

MAX_SIZE = 100_000_000  # nodes or edges; a war pact network that large needs about 10 GB


def check_declared(count: int, what: str, subject: str = "it") -> int:
    if count > MAX_SIZE:
        raise WarpactError(f"{subject} declares {count:,} {what}, and the limit is {MAX_SIZE:,}")
    return count
