"""A fit's results as tables for people, in the terminal and on its page."""

import math
import textwrap

from warpact.inference.ranking import groups
from warpact.inference.result import Fit
from warpact.inference.scores import LEVEL
from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS, STRUCTURE
from warpact.reports.markup import Table
from warpact.reports.verdict import estimate_text


def as_text(fit: Fit) -> str:
    notes = [f"{model} is left out: {why}." for model, why in fit.unreachable.items()]
    tables = [table.text() for table in [settings_table(fit), *ranking_tables(fit)]]
    return "\n\n".join([*tables, *(textwrap.fill(text, 100) for text in [*notes, fit.verdict])])


def ranking_tables(fit: Fit) -> list[Table]:
    """The models, and apart from them the baselines, which have an unfair start."""
    header = ["Rank", "Model", "Beaten by", "Too high", "Too low", "Score", "p"]
    tables = []
    for title, ranking in groups(fit.ranking).items():
        rows = [
            [
                f"{row.rank}=" if list(ranking["rank"]).count(row.rank) > 1 else str(row.rank),
                row.model,
                row.beaten_by,
                _missed(fit, row.model, "too high"),
                _missed(fit, row.model, "too low"),
                f"{row.score:z.{2 if fit.measure == STRUCTURE else 3}f}",
                f"{row.p_value:.3f}",
            ]
            for row in ranking.itertuples()
        ]
        bold = {(i, 1) for i, model in enumerate(ranking["model"]) if model == fit.best}
        caption = f"{title}, by {MEASURE_NAMES[fit.measure]}"
        tables.append(Table(caption, header, rows, bold, text_columns=5))
    return tables


def settings_table(fit: Fit) -> Table:
    """What each model was given, and the size that its draws came out at."""
    fixed, rows = {candidate.name: candidate.fixed for candidate in fit.candidates}, []
    for size in fit.sizes.itertuples():
        tuned = fit.parameters[fit.parameters["model"] == size.model].itertuples()
        words = [f"{p.parameter} {estimate_text(p.estimate, p.low, p.high)}" for p in tuned]
        words += [f"{name} {value} (fixed)" for name, value in fixed[size.model].items()]
        given = f"{size.requested_n:,}, {size.requested_m:,}"
        rows.append([size.model, ", ".join(words), given, f"{size.n:,.0f}, {size.m:,.0f}"])
    header = ["Model", "Parameters (90% interval)", "Given n, m", "Mean n, m"]
    return Table("What each model was given", header, rows, text_columns=2)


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


def starred(score: float, p: float) -> str:
    """A score for a grid: with a star if the model is not rejected, a dash if it has none."""
    if math.isnan(score):
        return "–"
    text = f"{score:z.{2 if score < 0.995 else 1 if score < 9.95 else 0}f}"
    return f"{text}*" if p > LEVEL else text
