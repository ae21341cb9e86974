"""What the docs quote from the baseline. As a script (`make baseline`), writes it."""

import pandas as pd

from blocks import fill
from regression import BASELINE
from runs import default_config
from warpact.measures.catalogue import STATISTICS
from warpact.models.catalogue import MODELS
from warpact.reports.markup import Table
from warpact.studies import rivals
from warpact.studies.alliances.finding import finding
from warpact.studies.audit import ledger
from warpact.studies.paper.tables import shown_table
from warpact.support.text import listed

NETWORKS = {"war": "wars", "trade": "trade", "internet": "the Internet"}


def baseline(name):
    return pd.read_csv(BASELINE / f"{name}.csv")


def blocks():
    """The page, the name and the text of each block."""
    yield "README.md", "paper", paper_in_brief()
    yield "docs/paper.md", "table1", papers_table("table1")
    yield "docs/paper.md", "table2", papers_table("table2")
    yield "docs/paper.md", "claims", claims()
    yield "docs/paper.md", "rivals", rivals_in_brief()
    yield "docs/paper.md", "statistics", keys_of_statistics()
    yield "docs/models.md", "models", models()
    yield "docs/accuracy.md", "agreement", agreement()
    yield "docs/networks.md", "alliances", finding(baseline("alliances"))


def paper_in_brief():
    audit = baseline("audit")
    numbers = ledger.totals(audit, ledger.NUMBERS)
    verdicts = audit.set_index("id")["verdict"]
    networks_where = {"reproduced": [], "differs": []}
    for name, title in NETWORKS.items():
        networks_where[verdicts[f"claim.best_model.{name}"]].append(title)
    tally = rivals.tally(baseline("rivals"))
    return (
        f"Of the {numbers.checked} published values and curves that we could check, "
        f"{numbers.reproduced} agree; most of the rest seem to come from two slips in plotting "
        "Fig 3. The main claim, that rule KR comes nearer to real networks than three classical "
        f"models do, holds for {listed(networks_where['reproduced'])}, and fails for "
        f"{listed(networks_where['differs'])}. Against newer models, KR is best on "
        f"{tally.kr_wins or 'none'} of {tally.networks} real networks."
    )


def papers_table(name):
    networks = default_config()["networks"]
    titles = [(network, settings["title"]) for network, settings in networks.items()]
    return shown_table(baseline(name), titles).markdown()


def claims():
    topics = ledger.summary(baseline("audit"))
    conclusions = topics.loc[list(ledger.SECTIONS[ledger.CONCLUSIONS])]
    rows = [
        [topic.words, f"{topic.reproduced} of {topic.checked}"]
        for topic in conclusions.itertuples()
    ]
    return Table("", ["The paper says", "Cases that agree"], rows).markdown()


def rivals_in_brief():
    tally = rivals.tally(baseline("rivals"))
    return (
        f"Among these rivals, KR is best on {tally.kr_wins or 'none'} of the {tally.networks} "
        f"networks. Even the best model is rejected on {tally.rejected} of them."
    )


def keys_of_statistics():
    keys = [f"`{key}`" for key in STATISTICS]
    return f"In CSV and JSON, the columns of Table 1 are {listed(keys)}."


def models():
    """Models with the same parameters share a row."""
    names_with = {}
    for model in MODELS.values():
        parameters = ", ".join(described(parameter) for parameter in model.parameters)
        names_with.setdefault(parameters or "none", []).append(model.name)
    rows = [[", ".join(names), parameters] for parameters, names in names_with.items()]
    header = ["Model", "Parameters, with the range that fit tunes, or the default"]
    return Table("", header, rows, text_columns=2).markdown()


def described(parameter):
    if not parameter.tuning_range:
        return f"{parameter.name} ({parameter.default})"
    low, high = parameter.tuning_range
    scale = "" if parameter.scale == "linear" else f" ({parameter.scale} scale)"
    return f"{parameter.name} {low:g} to {high:g}{scale}"


def agreement():
    """How far the theory is from the simulations, for each rule."""
    points = baseline("fig4").query("sweep == 'degree'").astype({"mean_degree": float})
    # `value` is simulated, and the columns `lcc` and `clustering` are predicted.
    points = points.merge(baseline("theory_sweep"))
    rows = []
    for rule, degrees in baseline("theory_degree").groupby("rule"):
        lcc = points[(points["rule"] == rule) & (points["metric"] == "lcc")]
        clustering = points[(points["rule"] == rule) & (points["metric"] == "clustering")]
        degree_gap = (degrees["simulated"] - degrees["predicted"]).abs().max()
        lcc_gap = (lcc["value"] - lcc["lcc"]).abs().max()
        ratios = (clustering["clustering"] / clustering["value"]).dropna()
        ratio_range = "none" if ratios.empty else f"{ratios.min():.2f} to {ratios.max():.2f}"
        rows.append([rule, f"{degree_gap:.4f}", f"{lcc_gap:.4f}", ratio_range])
    header = [
        "Rule",
        "Largest gap in the distribution function",
        "In LCC",
        "⟨C⟩, theory over simulation",
    ]
    return Table("", header, rows).markdown()


if __name__ == "__main__":
    for page, name, text in blocks():
        fill(page, name, text)
