"""What the docs quote from the baseline. As a script (`make baseline`), writes it."""

import pandas as pd

from blocks import fill
from regression import BASELINE
from warpact.inference.ranking import LEVEL
from warpact.measures.catalogue import DISTANCES, STATISTICS
from warpact.reports.markup import Table
from warpact.studies.alliances.finding import finding, rules_table, variants_table
from warpact.studies.audit.ledger import summary, topic_table
from warpact.studies.audit.topics import SECTIONS
from warpact.support.text import listed

# The rows behind each finding of docs/audit.md.
FINDINGS = {
    "lead": r"claim\.(best_model\.|best_rule\..*portrait)",
    "almost_any": r"claim\.almost_any",
    "choices": r"choice\.(simple|.*classical)",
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
    yield "README.md", "verdicts", verdicts(audit)
    yield "README.md", "rivals", rivals()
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
    topics = topics[topics["section"].isin(list(SECTIONS)[:2])]
    rows = [
        [topic.words, topic.overall, f"{topic.reproduced} of {topic.reproduced + topic.differs}"]
        for topic in topics.itertuples()
    ]
    return Table(
        "", ["In the paper", "Verdict", "Cases that agree"], rows, text_columns=2
    ).markdown()


def rivals():
    table = baseline("rivals")
    by_size = table[table["kind"] == "size"]
    first = by_size[by_size["rank"] == 1]
    best = table.groupby(["network", "kind"])["mean"].min().unstack()
    rejected = by_size.groupby("network")["p_value"].max() <= LEVEL
    wins = first["model"].value_counts()
    leaders = listed([f"{model} on {count}" for model, count in wins.head(3).items()])
    return (
        f"On {len(best)} real networks, the nearest of the models given only n and m (ties "
        f"included) is most often {leaders}. All of those models are rejected on {rejected.sum()} "
        "of the networks. Rewiring or a blockmodel, which borrow from the network, comes nearer "
        f"than any of them on {(best['borrowing'] < best['size']).sum()}."
    )


def measure_blocks():
    rows = [[s.name, s.title, s.symbol] for s in STATISTICS.values()]
    table = Table("", ["Name", "Statistic", "Symbol"], rows, text_columns=3)
    yield "docs/method.md", "statistics", table.markdown()
    rows = [[d.name, d.title, d.citation] for d in DISTANCES.values()]
    table = Table("", ["Name", "Distance", "Source"], rows, text_columns=3)
    yield "docs/method.md", "distances", table.markdown()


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
