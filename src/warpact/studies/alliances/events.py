"""The merges and splits between one year's alliances and the next year's."""

from typing import NamedTuple

import pandas as pd


class Merge(NamedTuple):
    nodes: tuple[int, ...]  # this year's alliances that give states to one of the next year
    whole: bool  # none of them splits at the same time


class Changes(NamedTuple):
    merges: list[Merge]
    splits: int


def changes(before: pd.Series, after: pd.Series) -> Changes:
    """From each state's alliance in two years. Only the states that exist in both count."""
    moves = pd.concat({"old": before, "new": after}, axis=1, join="inner").drop_duplicates()
    splitting = set(moves.loc[moves.duplicated("old"), "old"])
    merging = moves[moves.duplicated("new", keep=False)].groupby("new")["old"]
    merges = [Merge(tuple(sorted(old)), splitting.isdisjoint(old)) for _, old in merging]
    return Changes(merges, len(splitting))
