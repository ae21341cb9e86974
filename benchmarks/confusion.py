"""Does `fit` find the model that made a network? Writes the table in docs/fit.md."""

from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from joblib import Parallel, delayed

import warpact
from blocks import fill
from warpact.inference.ranking import LEVEL
from warpact.reports.markup import Table
from warpact.support.seeds import derive_seed

MODELS = ["KK", "KR", "KI", "RR", "ER", "BA", "WS"]
N, M = 1000, 4000
RANKED, TESTED = 30, 150  # trials for each model; a rate of 5% takes more to measure


def trial(model, number):
    with TemporaryDirectory() as folder:
        file = Path(folder, "network.txt")
        warpact.write(warpact.generate(model, N, M, seed=derive_seed(1, model, number)), file)
        network = warpact.read(file, multigraph=True)
    ranking = warpact.fit(
        network, MODELS if number < RANKED else [model], seed=number
    ).ranking.set_index("model")
    return model, number, ranking.index[0], ranking.loc[model, "p_value"] <= LEVEL


if __name__ == "__main__":
    rows = Parallel(-1)(delayed(trial)(*case) for case in product(MODELS, range(TESTED)))
    trials = pd.DataFrame(rows, columns=["true", "number", "first", "rejected"])
    ranked = trials[trials["number"] < RANKED]
    counts = pd.crosstab(ranked["true"], ranked["first"]).reindex(
        MODELS, columns=MODELS, fill_value=0
    )
    counts[f"Rejected, of {TESTED}"] = trials.groupby("true")["rejected"].sum()
    caption = (
        f"The true model came first in {(ranked['true'] == ranked['first']).mean():.1%} of "
        f"{len(ranked)} trials. It was rejected at the 5% level in "
        f"{trials['rejected'].mean():.1%} of {len(trials):,}."
    )
    cells = counts.reset_index().astype(str).to_numpy().tolist()
    table = Table(caption, ["True model", *counts.columns], cells, {(i, i + 1) for i in range(7)})
    fill("docs/fit.md", "confusion", table.markdown())
    print(table.text())
