"""Does `fit` find the model that made a network? Writes the table in docs/fit.md."""

from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from joblib import Parallel, delayed

import warpact
from blocks import fill
from warpact.fitting.ranking import LEVEL
from warpact.markup import Table
from warpact.seeds import derive_seed

MODELS = ["KK", "KR", "KI", "RR", "ER", "BA", "WS"]
N, M, TRIALS = 1000, 4000, 30


def trial(model, number):
    with TemporaryDirectory() as folder:
        file = Path(folder, "network.txt")
        warpact.write(warpact.generate(model, N, M, seed=derive_seed(1, model, number)), file)
        network = warpact.read(file, multigraph=True)
    ranking = warpact.fit(network, MODELS, seed=number).ranking.set_index("model")
    return model, ranking.index[0], ranking.loc[model, "p_value"] <= LEVEL


if __name__ == "__main__":
    rows = Parallel(-1)(delayed(trial)(*case) for case in product(MODELS, range(TRIALS)))
    trials = pd.DataFrame(rows, columns=["true", "first", "rejected"])
    counts = pd.crosstab(trials["true"], trials["first"]).reindex(
        MODELS, columns=MODELS, fill_value=0
    )
    counts["True model rejected"] = trials.groupby("true")["rejected"].sum()
    caption = (
        f"Of {len(trials)} trials, {(trials['true'] == trials['first']).mean():.1%} put the true "
        f"model first, and {trials['rejected'].mean():.1%} rejected it at the 5% level."
    )
    cells = counts.reset_index().astype(str).to_numpy().tolist()
    table = Table(caption, ["True model", *counts.columns], cells, {(i, i + 1) for i in range(7)})
    fill("docs/fit.md", "confusion", table.markdown())
    print(table.text())
