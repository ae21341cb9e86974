"""What the docs quote from the baseline. As a script (`make baseline`), writes it."""

import pandas as pd

from blocks import fill
from regression import BASELINE
from warpact.measures.catalogue import DISTANCES, STATISTICS
from warpact.models.catalogue import MODELS
from warpact.reports.markup import Table
from warpact.studies.alliances.finding import finding, rules_table, variants_table
from warpact.studies.audit.ledger import (
    CONCLUSIONS,
    NUMBERS,
    SECTIONS,
    summary,
    topic_table,
    totals,
)
from warpact.support.text import listed

NETWORKS = {"war": "wars", "trade": "trade", "internet": "the Internet"}
# The rows behind each finding of docs/audit.md.
FINDINGS = {
    "lead": r"claim\.(best_model\.|best_rule\..*portrait)",
    "almost_any": r"claim\.almost_any",
    "choices": r"choice\.(simple|score|.*classical)",
    "structure": r"claim\.(scale_free|communities)",
    "start": r"claim\.start",
    "distance": r"claim\.distance|(fig3|cause)\.distance\.matching\.KI",
    "clustering": r"(fig3|cause)\.clustering\.matching\.K[KR]",
    "modularity": r"table2\..*modularity|cause\.modularity",
    "fig5": r"fig5\.mean|cause\.ba",
    "small": r"table1\.war\.assortativity|claim\.sparser\.KK",
}


def baseline(name):
    return pd.read_csv(BASELINE / f"{name}.csv")


def blocks():
    audit = baseline("audit")
    yield "README.md", "paper", paper(audit)
    yield "docs/audit.md", "verdicts", verdicts(audit)
    yield "docs/fit.md", "models", models()
    yield "docs/theory.md", "agreement", agreement()
    yield from alliance_blocks(baseline("alliances"))
    yield from measure_blocks()
    for name, pattern in FINDINGS.items():
        rows = audit[audit["id"].str.match(pattern) & (audit["verdict"] != "not checked")]
        yield (
            "docs/audit.md",
            name,
            topic_table(rows.assign(case=rows["id"], topic=name), name).markdown(),
        )


def alliance_blocks(fits):
    yield "docs/alliances.md", "finding", finding(fits)
    yield "docs/alliances.md", "rules", rules_table(fits).markdown()
    yield "docs/alliances.md", "variants", variants_table(fits).markdown()


def verdicts(audit):
    topics = summary(audit)
    topics = topics.loc[[*SECTIONS[CONCLUSIONS], *SECTIONS[NUMBERS]]]
    rows = [
        [topic.words, topic.overall, f"{topic.reproduced} of {topic.reproduced + topic.differs}"]
        for topic in topics.itertuples()
    ]
    return Table(
        "", ["In the paper", "Verdict", "Cases that agree"], rows, text_columns=2
    ).markdown()


def paper(audit):
    numbers = totals(audit, NUMBERS)
    outcomes = audit.set_index("id")["verdict"]
    best = baseline("rivals").query("best")
    wins = (best["model"] == "KR").sum()

    def standing(pattern):
        found = {title: outcomes.get(pattern.format(name)) for name, title in NETWORKS.items()}
        parts = [
            f"{words} for {listed(names)}"
            for verdict, words in [("reproduced", "holds"), ("differs", "fails")]
            if (names := [name for name in found if found[name] == verdict])
        ]
        return ", and ".join(parts)

    return (
        f"Of the {numbers.checked} published values and curves that we could "
        f"check, {numbers.reproduced} agree; most of the rest seem to come from two slips in "
        "plotting Fig 3. The main claim, that rule KR comes nearer to real networks than three "
        f"classical models do, {standing('claim.best_model.{}')}. Against newer models, KR is best "
        f"on {wins or 'none'} of {len(best)} real networks."
    )


def measure_blocks():
    rows = [[s.name, s.title, s.symbol] for s in STATISTICS.values()]
    table = Table("", ["Name", "Statistic", "Symbol"], rows, text_columns=3)
    yield "docs/method.md", "statistics", table.markdown()
    rows = [[d.name, d.title, d.citation] for d in DISTANCES.values()]
    table = Table("", ["Name", "Distance", "Source"], rows, text_columns=3)
    yield "docs/method.md", "distances", table.markdown()


def models():
    def described(parameter):
        if not parameter.tuning_range:
            return f"{parameter.name} ({parameter.default})"
        low, high = parameter.tuning_range
        scale = "" if parameter.scale == "linear" else f" ({parameter.scale} scale)"
        return f"{parameter.name} {low:g} to {high:g}{scale}"

    rows = [
        [model.name, f"{model.title}: {model.help}", ", ".join(map(described, model.parameters))]
        for model in MODELS.values()
    ]
    header = ["Name", "Model", "Parameters: the range that is tuned, or the default"]
    return Table("", header, rows, text_columns=3).markdown()


def agreement():
    degree = baseline("theory_degree")
    gaps = (degree["simulated"] - degree["predicted"]).abs().groupby(degree["rule"]).max()
    points = baseline("fig4").query("sweep == 'degree'").astype({"mean_degree": float})
    points = points.merge(baseline("theory_sweep"))
    lcc, clustering = (points[points["metric"] == key] for key in ("lcc", "clustering"))
    lcc_gaps = (lcc["value"] - lcc["lcc"]).abs().groupby(lcc["rule"]).max()
    ratios = (clustering["clustering"] / clustering["value"]).groupby(clustering["rule"])
    rows = [
        [
            rule,
            f"{gaps[rule]:.4f}",
            f"{lcc_gaps[rule]:.4f}",
            "none" if pd.isna(low) else f"{low:.2f} to {high:.2f}",
        ]
        for rule, (low, high) in ratios.agg(["min", "max"]).iterrows()
    ]
    header = [
        "Rule",
        "Largest gap in the distribution function",
        "In LCC",
        "⟨C⟩, theory over simulation",
    ]
    return Table("", header, rows).markdown()


if __name__ == "__main__":
    for block in blocks():
        fill(*block)
