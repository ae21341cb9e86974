"""How KR does among the rivals, most of which have the advantage of being tuned."""

import pandas as pd

from warpact.support.text import counted, listed


def standing_of_kr(ranking: pd.DataFrame) -> str:
    """Two sentences from the table of results/rivals.csv, or none if KR was not among others."""
    # The null models are left out, as they are from the choice of the best model.
    fits = ranking[ranking["kind"].isin(["size", "tuned"])]
    fits = fits[fits["network"].isin(fits.loc[fits["model"] == "KR", "network"])]
    others = fits[fits["model"] != "KR"]
    if others.empty:
        return ""
    # A model that is tuned on some networks only, as KK may be, counts as tuned.
    tuned = others.loc[others["kind"] == "tuned", "model"].unique()
    networks = counted(fits["network"].nunique(), "real network")
    sentences = [
        f"Against {counted(others['model'].nunique(), 'other model')}, {len(tuned)} of them tuned "
        f"to each network, KR is best on {_wins_of_kr(fits)} of {networks}."
    ]
    untuned = fits[~fits["model"].isin(tuned)]
    names = sorted(untuned["model"].unique())
    if len(tuned) and len(names) > 1:
        sentences.append(
            f"Among the models with nothing to tune ({listed(names)}), it is best on "
            f"{_wins_of_kr(untuned)}."
        )
    return " ".join(sentences)


def _wins_of_kr(fits: pd.DataFrame) -> str:
    winners = fits.sort_values("rank").drop_duplicates("network")
    return str((winners["model"] == "KR").sum() or "none")
