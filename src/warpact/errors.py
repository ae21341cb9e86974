"""Errors that a user can mend, and so are shown without a traceback."""

from collections.abc import Collection
from numbers import Integral


class WarpactError(ValueError):
    """Bad input. The message names the cause."""


class UnreachableError(WarpactError):
    """A model cannot make a network with this many nodes and edges."""


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in list(choices):
        raise WarpactError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")


def check_whole(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise WarpactError(f"{name} must be a whole number of at least {least}, not {value!r}")
