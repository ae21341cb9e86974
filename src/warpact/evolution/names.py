"""Matches the names of nodes, once, over all the inputs of a record."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.evolution.change_table import ChangeTable
from warpact.io.names import INTEGER, whole_number
from warpact.network import Integers, Network
from warpact.support.errors import WarpactError

Names = NDArray[Any]
DIGITS = re.compile(r"-?[0-9]+")
LEADING_ZEROS = re.compile(r"^0+(?=\d+$)")
COMMA_AND_ZEROS = re.compile(r",00?$")  # Three zeros would be thousands.


class Sightings(NamedTuple):
    """Where nodes were met. They are counted through all the networks, one after another."""

    nodes: Integers
    places: Integers  # a number for each, such as that of its snapshot


class Matched(NamedTuple):
    """All the inputs, with one number for each node's name."""

    names: Names  # of each number
    nodes: list[Integers]  # for each network, the number of each of its nodes
    changes: pd.DataFrame  # for each recorded change, the numbers of its `node` and of `into`


def match_names(
    networks: list[Network], sightings: Sightings, changes: ChangeTable | None
) -> Matched:
    changed_names = np.empty(0, np.int64)
    if changes is not None:
        changed_names = np.column_stack([changes.olds, changes.successors]).ravel()
    numbers, names = _pooled([*map(names_of, networks), changed_names])
    *nodes, changed = numbers

    # Each change is a place of its own, so that only a renaming can tell bern from Bern. But one
    # row may write a number as 7.0 and as 7, so each number is a place of its own.
    change_places = np.arange(len(changed))
    is_word = np.array([not _is_number(name) for name in changed_names.tolist()], bool)
    change_places[is_word] -= change_places[is_word] % 2
    change_places += sightings.places.max(initial=0) + 1
    met = np.concatenate([np.concatenate(nodes)[sightings.nodes], changed])
    places = np.concatenate([sightings.places, change_places])
    standing_for = _same_nodes(names, met, places)
    return Matched(
        names=names,
        nodes=[standing_for[own] for own in nodes],
        changes=pd.DataFrame(standing_for[changed].reshape(-1, 2), columns=["node", "into"]),
    )


def names_of(network: Network) -> Names:
    """The nodes of a network without names are named by their numbers."""
    return np.arange(network.n) if network.names is None else network.names


def _pooled(lists: Sequence[Names]) -> tuple[list[Integers], Names]:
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


def _same_nodes(names: Names, numbers: Integers, places: Integers) -> Integers:
    """For each name, the number of the name that stands for its node.

    `numbers` are the names as they were met, and `places` say where: in which snapshot, say. Two
    spellings that are met in one place are two nodes. Otherwise 7 is 007, whose zeros a spreadsheet
    has dropped, and 7.0, as pandas writes it; and whether bern is Bern is for the user to say.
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
        # The longest spelling in plain digits stands for the others, so 007 keeps its zeros.
        preferred, *others = sorted(
            spellings, key=lambda name: (not DIGITS.fullmatch(texts[name]), -len(texts[name]), name)
        )
        if others and not _is_number(texts[preferred]):
            raise WarpactError(
                f"the names {texts[preferred]!r} and {texts[others[0]]!r} differ only in letter "
                "case or form. If they are one node, spell it one way; if not, rename one"
            )
        standing_for[others] = preferred
    return standing_for


def _is_number(name: Any) -> bool:
    return isinstance(name, int) or _folded(str(name)).removeprefix("-").isdigit()


def _folded(text: str) -> str:
    """The form in which 007, 7.0 and 7,0 are 7, and "Bern", "bern" and "Bern." are alike."""
    plain = unicodedata.normalize("NFKC", text).casefold().removesuffix(".")
    number = whole_number(COMMA_AND_ZEROS.sub("", plain))
    return LEADING_ZEROS.sub("", plain) if number is None else str(number)
