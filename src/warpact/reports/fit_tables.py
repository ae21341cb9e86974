"""A fit's results as tables for people, in the terminal and on its page."""

from warpact.inference.ranking import KINDS
from warpact.inference.result import Fit
from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS
from warpact.reports.markup import Table


def ranking_tables(fit: Fit) -> list[Table]:
    """One for each kind of model, since those that borrow have an unfair start."""
    header = ["Rank", "Model", "Too high", "Too low", "Mean", "95% interval", "p"]
    tables = []
    for kind, title in KINDS.items():
        ranking = fit.ranking[fit.ranking["kind"] == kind]
        rows = [
            [
                f"{row.rank}{'=' * (list(ranking['rank']).count(row.rank) > 1)}",
                row.model,
                _missed(fit, row.model, "too high"),
                _missed(fit, row.model, "too low"),
                f"{row.mean:.3f}",
                f"{row.ci_low:.3f} to {row.ci_high:.3f}",
                f"{row.p_value:.3f}",
            ]
            for row in ranking.itertuples()
        ]
        if rows:
            tables.append(
                Table(f"{title}, by {MEASURE_NAMES[fit.measure]}", header, rows, text_columns=4)
            )
    return tables


def statistics_table(fit: Fit) -> Table:
    """The network's values, then each model's median, in bold where its range misses them."""
    models = dict(list(fit.statistics.groupby("model", sort=False)))
    first = next(iter(models.values()))
    labels = [STATISTICS[key] for key in first["statistic"]]
    values = [
        ("The network", first["network"]),
        *((m, rows["median"]) for m, rows in models.items()),
    ]
    rows = [[name, *(a.show(b) for a, b in zip(labels, row, strict=True))] for name, row in values]
    bold = {
        (i, j)
        for i, ranges in enumerate(models.values(), start=1)
        for j, miss in enumerate(ranges["miss"], start=1)
        if miss
    }
    return Table("", ["", *(label.symbol for label in labels)], rows, bold)


def _missed(fit: Fit, model: str, miss: str) -> str:
    rows = fit.statistics[(fit.statistics["model"] == model) & (fit.statistics["miss"] == miss)]
    return " ".join(STATISTICS[key].symbol for key in rows["statistic"])
