"""Errors that a user can fix, and so are shown without a traceback."""

from collections.abc import Collection
from math import inf
from numbers import Integral


class WarpactError(ValueError):
    """Bad input. The message names the cause.

    Parameters
    ----------
    message : str
        What is wrong, and how to fix it.

    Examples
    --------
    >>> try:
    ...     warpact.Network(2, [(0, 0)])
    ... except warpact.WarpactError as error:
    ...     print(error)
    node 0 has a self-edge
    """


class UnreachableError(WarpactError):
    """A model cannot make a network of this size, or needs a package that is not installed.

    A model of your own may raise it, and `fit` then leaves that model out.

    Parameters
    ----------
    message : str
        Why the model cannot make the network.

    Examples
    --------
    >>> try:
    ...     warpact.generate("KR", n=11, m=5, seed=1)
    ... except warpact.UnreachableError:
    ...     print("Five edges cannot touch eleven nodes.")
    Five edges cannot touch eleven nodes.
    """


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    # The value may be a list, which cannot be looked up in a dict.
    if value not in list(choices):
        raise WarpactError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")


def check_whole(name: str, value: object, least: int, most: float = inf) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise WarpactError(f"{name} must be a whole number of at least {least}, not {value!r}")
    if int(value) > most:
        raise WarpactError(f"{name} is {value:,}, and the limit is {most:,}")


def error_message(error: Exception) -> str:
    """An error's message, without the number that the system puts before its own."""
    if isinstance(error, OSError) and error.strerror:
        if error.filename:
            return f"{error.strerror}: {error.filename}"
        return error.strerror
    if isinstance(error, MemoryError):
        return "this needs more memory than there is"
    return str(error)
