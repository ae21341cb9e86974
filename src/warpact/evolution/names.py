"""Matches the names of nodes, once, over all the inputs of a record."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.names import INTEGER
from warpact.network import Integers, Network
from warpact.support.errors import WarpactError

Names = NDArray[Any]
LEADING_ZEROS = re.compile(r"^0+(?=\d+$)")


def names_of(network: Network) -> Names:
    """The nodes of a network without names are named by their numbers."""
    return np.arange(network.n) if network.names is None else network.names


def pooled(lists: Sequence[Names]) -> tuple[list[Integers], Names]:
    """Number the names of all the lists, in sorted order, and give each number's name.

    Names are compared as text, since one file's 7 is another's "7".
    """
    if all(names.dtype.kind == "i" for names in lists):
        numbers, distinct = pd.factorize(np.concatenate(lists), sort=True)
    else:
        spelling_numbers, spellings = pd.factorize(np.concatenate(lists, dtype=object))
        _, firsts, text_numbers = np.unique(
            _sort_keys(spellings), return_index=True, return_inverse=True
        )
        numbers = text_numbers[spelling_numbers]
        distinct = spellings[firsts]
    boundaries = np.cumsum([len(names) for names in lists[:-1]], dtype=np.int64)
    return np.split(numbers.astype(np.int64), boundaries), distinct


def _sort_keys(names: Names) -> Names:
    """Whole numbers sort as such, so that a graph's nodes are in the order of its file's."""
    texts = [str(name) for name in names]
    if all(map(INTEGER.fullmatch, texts)):
        return np.array([int(text) for text in texts], np.int64)
    return np.array(texts, np.dtypes.StringDType())


def same_nodes(names: Names, numbers: Integers, places: Integers) -> Integers:
    """For each name, the number of the name that stands for its node.

    `numbers` are the names as they were met, and `places` say where: in which snapshot, say. Two
    spellings that are met in one place are two nodes. Otherwise 7 is 007, whose zeros a spreadsheet
    has dropped; and whether bern is Bern is for the user to say.
    """
    standing_for = np.arange(len(names))
    if names.dtype.kind == "i":
        return standing_for
    texts = [str(name) for name in names]
    look, _ = pd.factorize(np.array([_folded(text) for text in texts], object))
    has_lookalike = np.bincount(look)[look] > 1
    if not has_lookalike.any():
        return standing_for

    met = pd.DataFrame({"name": numbers, "place": places})[has_lookalike[numbers]]
    met = met.drop_duplicates()
    met["look"] = look[met["name"]]
    told_apart = met.loc[met.duplicated(["look", "place"]), "look"]
    in_doubt = met[~met["look"].isin(told_apart)]
    for spellings in in_doubt.groupby("look")["name"].unique():
        longest, *others = sorted(spellings, key=lambda name: (-len(texts[name]), name))
        if others and not texts[longest].isdigit():
            raise WarpactError(
                f"the names {texts[longest]!r} and {texts[others[0]]!r} differ only in letter "
                "case or form. If they are one node, spell it one way; if not, rename one"
            )
        standing_for[others] = longest
    return standing_for


def _folded(text: str) -> str:
    """The form in which 007 is 7, and in which "Bern", "bern" and "Bern." are alike."""
    plain = unicodedata.normalize("NFKC", text).casefold().removesuffix(".")
    return LEADING_ZEROS.sub("", plain)
