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
from warpact.studies.audit.newer_models import standing_of_kr
from warpact.studies.audit.topics import TOPICS, Kind
from warpact.studies.paper.tables import shown_table
from warpact.support.text import listed

# The prose of the README and of docs/paper.md says these things in words that no script renews.
VERDICTS_IN_PROSE = {
    "claim.best_model.trade": "reproduced",
    "claim.best_model.internet": "reproduced",
    "claim.best_model.war": "undecided",
    "fig5.mean.war.portrait.KR": "differs",
    "fig5.mean.war.portrait.ER": "reproduced",
    "fig5.mean.war.portrait.BA": "reproduced",
    "cause.swap.ER": "reproduced",
    "cause.swap.BA": "reproduced",
    "claim.best_rule.war.portrait": "differs",
    "claim.best_rule.internet.portrait": "differs",
    "table2.trade.modularity": "differs",
    "table2.bitcoin.modularity": "differs",
    "table2.internet.modularity": "differs",
}


def baseline(name):
    return pd.read_csv(BASELINE / f"{name}.csv")


def blocks():
    """The page, the name and the text of each block."""
    yield "README.md", "paper", paper_in_brief()
    yield "docs/paper.md", "table1", papers_table("table1")
    yield "docs/paper.md", "table2", papers_table("table2")
    yield "docs/paper.md", "numbers", audit_table(Kind.NUMBERS, "The paper's numbers")
    yield "docs/paper.md", "claims", audit_table(Kind.CLAIM, "The paper says (and where)")
    yield "docs/paper.md", "rivals", rivals_in_brief()
    yield "docs/paper.md", "statistics", keys_of_statistics()
    yield "docs/models.md", "models", models()
    yield "docs/accuracy.md", "agreement", agreement()
    yield "docs/networks.md", "alliances", finding(baseline("alliances"))


def paper_in_brief():
    audit = baseline("audit")
    verdicts = audit.set_index("id")["verdict"]
    for check, verdict in VERDICTS_IN_PROSE.items():
        assert verdicts[check] == verdict, f"{check} has changed: rewrite the prose on it"
    counts = ledger.counts(audit)

    def agreeing(*topics):
        cases = counts.loc[list(topics)].drop(columns="not checked").sum()
        if cases["reproduced"] == cases.sum():
            return f"all {cases.sum()}"
        return f"{cases['reproduced']} of {cases.sum()}"

    table2 = counts.loc["table2"]
    items = [
        f"**Fig 3.** We reproduce {agreeing('fig3.degree')} degree distributions and "
        f"{agreeing('fig3.exponent')} exponents. The plots of clustering and distance differ, but "
        f"{agreeing('cause.clustering', 'cause.distance')} of their curves agree once we "
        "undo what seem to be two slips in plotting.",
        f"**Fig 4.** We reproduce {agreeing('fig4')} curves.",
        "**Fig 5.** As the paper says, rule KR comes nearer than three classical models to trade "
        "and to the Internet. On war, KR ties with the random graph ER: we reproduce the paper's "
        "curve for ER there, but not its curve for KR, and we know no cause. On trade, two of its "
        "labels seem to be swapped, which does not affect its conclusion.",
        "**Tables.** We chose our recipes for the networks so that they give Table 1, which is "
        f"therefore no test. Of Table 2's statistics, {table2['reproduced']} agree, "
        f"{table2['differs']} (all modularities) differ, and {table2['undecided']} are undecided, "
        "since a random graph would agree too.",
        f"**Beyond the paper.** {standing_of_kr(baseline('rivals'))}",
    ]
    return "\n".join(f"- {item}" for item in items)


def papers_table(name):
    networks = default_config()["networks"]
    titles = [(network, settings["title"]) for network, settings in networks.items()]
    return shown_table(baseline(name), titles).markdown()


def audit_table(kind, heading):
    keys = [key for key, topic in TOPICS.items() if topic.kind == kind]
    return ledger.counts_table(baseline("audit"), keys, heading).markdown()


def rivals_in_brief():
    ranking = baseline("rivals")
    tally = rivals.tally(ranking)
    return (
        f"{standing_of_kr(ranking)} Even the best model is rejected on {tally.rejected} of the "
        f"{tally.networks} networks."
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
