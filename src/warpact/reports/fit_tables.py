"""A fit's results as tables for people, in the terminal and on its page."""

import math
import textwrap

from warpact.inference.ranking import LEVEL, groups
from warpact.inference.result import Fit
from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS, STRUCTURE
from warpact.reports.markup import Table
from warpact.reports.verdict import OFF, TITLES, estimate_text, number_text, paragraphs
from warpact.support.text import counted

SHORT = 5  # models in a short ranking


def as_text(fit: Fit, details: bool = False) -> str:
    """The verdict and a short ranking; with `details`, every model and what it was given."""
    tables = ranking_tables(fit, None if details else SHORT)
    notes = [
        legend(fit),
        *(f"{model} is left out: {why}." for model, why in fit.unreachable.items()),
    ]
    more = [settings_table(fit), summaries_table(fit), statistics_table(fit)] if details else []
    return "\n\n".join(
        [
            *(textwrap.fill(text, 100) for text in paragraphs(fit)),
            *(table.text() for table in tables),
            *(textwrap.fill(text, 100) for text in notes),
            *(table.text() for table in more),
        ]
    )


def legend(fit: Fit) -> str:
    score = "Probability: among these models, even if none fits. Score: minus the log evidence"
    if fit.measure != STRUCTURE:
        score = f"Score: the energy score by the {MEASURE_NAMES[fit.measure]}"
    return (
        f"Misfit: the typical gap from the network's summaries. p: at {LEVEL} or less the model is "
        f"rejected. {score}, ± its Monte Carlo error; lower is better."
    )


def ranking_tables(fit: Fit, most: int | None = None) -> list[Table]:
    """The models, and apart from them the baselines, which have an unfair start."""
    by_evidence, tables = fit.measure == STRUCTURE, list[Table]()
    digits = 1 if by_evidence else 3
    for title, ranking in groups(fit.ranking).items():
        rows = [
            [
                f"{row.rank:>{len(str(len(ranking[:most])))}}. {row.model}",
                *[f"{row.probability:.2f}"] * by_evidence,
                f"{row.misfit:.2f}",
                f"{row.p_value:.3f}",
                f"{row.score:z.{digits}f} ± {row.score_error:.{digits}f}".replace("-", "−"),
            ]
            for row in ranking[:most].itertuples()
        ]
        if rest := len(ranking) - len(rows):
            title += f": the first {len(rows)}, of {counted(len(rows) + rest, 'model')}"
        header = ["Model", *["Probability"] * by_evidence, "Misfit", "p", "Score"]
        tables.append(Table(title, header, rows, set() if tables else {(0, 0)}))
    return tables


def settings_table(fit: Fit) -> Table:
    """What each model was given, and the size that its draws came out at."""
    rows = []
    for size in fit.sizes.itertuples():
        words = [
            f"{p.parameter} {estimate_text(p.estimate, p.low, p.high)}{'†' * p.at_end}"
            for p in fit.parameters[fit.parameters["model"] == size.model].itertuples()
        ]
        fixed = fit.entries[size.model].candidate.fixed
        words += [f"{name} {value} (fixed)" for name, value in fixed.items()]
        given = f"{size.requested_n:,}, {size.requested_m:,}"
        rows.append([size.model, ", ".join(words), given, f"{size.n:,.0f}, {size.m:,.0f}"])
    header = ["Model", "Parameters (90% interval)", "Given n, m", "Mean n, m"]
    return Table(
        "What each model was given. †: at the end of its range", header, rows, text_columns=2
    )


def summaries_table(fit: Fit) -> Table:
    own = fit.summaries[fit.summaries["model"] == fit.best]
    rows = [
        [
            TITLES[row.summary],
            number_text(row.network),
            number_text(row.mean),
            f"{row.z:z.1f}".replace("-", "−"),
        ]
        for row in own.itertuples()
    ]
    bold = {(i, 3) for i, z in enumerate(own["z"]) if abs(z) > OFF}
    caption = f"The summaries. z: the network less {fit.best}, in standard deviations of its draws"
    return Table(caption, ["Summary", "Network", fit.best, "z"], rows, bold)


def statistics_table(fit: Fit) -> Table:
    """The network's values, then each model's median, marked where its range misses them."""
    models = dict(list(fit.statistics.groupby("model", sort=False)))
    first = next(iter(models.values()))

    def shown(key: str, value: float, miss: str = "") -> str:
        text = STATISTICS[key].show(value) if key in STATISTICS else number_text(value)
        return text + {"": "", "too high": " ↑", "too low": " ↓"}[miss]

    rows = [["The network", *map(shown, first["statistic"], first["network"])]]
    rows += [
        [name, *map(shown, r["statistic"], r["median"], r["miss"])] for name, r in models.items()
    ]
    bold = {
        (i, j) for i, row in enumerate(rows) for j, cell in enumerate(row) if j and cell[-1] in "↑↓"
    }
    symbols = [
        STATISTICS[key].symbol if key in STATISTICS else str(key) for key in first["statistic"]
    ]
    key = ", ".join(
        f"{s.symbol}: {s.title.lower()}"
        for s in STATISTICS.values()
        if s.symbol in symbols and s.label != s.title
    )
    caption = f"Each model's median. ↑, ↓: too high or too low in 97.5% of its draws. {key}"
    return Table(caption, ["", *symbols], rows, bold)


def shown_column(measure: str) -> str:
    """What a grid of many networks shows. The evidence does not compare between networks."""
    return "misfit" if measure == STRUCTURE else "score"


def meaning(measure: str) -> str:
    if measure == STRUCTURE:
        return (
            "Each model's misfit: the gap between its summaries and the network's. Lower is nearer."
        )
    return f"Each model's energy score by the {MEASURE_NAMES[measure]}. Lower is nearer."


def starred(value: float, p: float) -> str:
    """A number for a grid: with a star if the model is not rejected, a dash if it has none."""
    return "–" if math.isnan(value) else f"{value:z.2f}{'*' if p > LEVEL else ''}"
