"""A fit's results as tables for people, in the terminal and on its page."""

import math
import textwrap

import pandas as pd

from warpact.inference.ranking import LEVEL, NULL_MODELS, groups
from warpact.inference.result import Fit
from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS, STRUCTURE
from warpact.reports.markup import Table
from warpact.reports.verdict import (
    OFF,
    TITLES,
    estimate_text,
    p_text,
    paragraphs,
    shows_probabilities,
    summary_text,
    title_of,
)
from warpact.support.text import signed

SHORT = 5  # the models in a short ranking
LINE_WIDTH = 100
ARROWS = {"": "", "too high": " ↑", "too low": " ↓"}


def as_text(fit: Fit, details: bool = False) -> str:
    """What the terminal shows. With `details`, every model and all that was compared."""
    parts = [textwrap.fill(text, LINE_WIDTH) for text in paragraphs(fit, with_rivals=False)]
    parts += [table.text() for table in ranking_tables(fit, None if details else SHORT)]
    parts.append(textwrap.fill(legend(fit), LINE_WIDTH))
    for model, reason in fit.unreachable.items():
        parts.append(textwrap.fill(f"{model} is left out: {reason}.", LINE_WIDTH))
    if details:
        tables = [settings_table(fit), summaries_table(fit), statistics_table(fit)]
        parts += [table.text() for table in tables]
    return "\n\n".join(parts)


def legend(fit: Fit) -> str:
    """What the columns of the ranking mean."""
    score = score_meaning(fit.measure)
    sentences = [f"The score ranks the models, and lower is better: it is {score}, ± its error."]
    if shows_probabilities(fit):
        sentences.append("The probability is that of being the best among these models.")
    sentences.append("The misfit is the typical difference from the network's summary statistics.")
    sentences.append(f"A model is rejected if p is {LEVEL} or less.")
    if (fit.ranking["p_value"] <= fit.ranking["p_floor"]).any():
        sentences.append("“≤” means that the model has too few realizations to show a lower p.")
    return " ".join(sentences)


def score_meaning(measure: str) -> str:
    if measure == STRUCTURE:
        return "minus the log marginal likelihood"
    return f"the energy score by the {MEASURE_NAMES[measure]}"


def ranking_tables(fit: Fit, most: int | None = None) -> list[Table]:
    """The first `most` models, and apart from them the null models, which have an advantage."""
    tables = []
    for heading, ranking in groups(fit.ranking).items():
        shown = ranking[:most]
        columns = _ranking_columns(fit, shown, has_probabilities(fit, heading))
        rows = [list(cells) for cells in zip(*columns.values(), strict=True)]
        bold = {(0, 0)} if fit.best in set(shown["model"]) else set()
        caption = heading_of_part(heading, len(shown), len(ranking))
        tables.append(Table(caption, list(columns), rows, bold, text_columns=2))
    return tables


def heading_of_part(heading: str, shown: int, total: int) -> str:
    return heading if shown == total else f"{heading}: the first {shown} of {total}"


def has_probabilities(fit: Fit, heading: str) -> bool:
    """Whether to show them for a group of the ranking. A null model is no explanation."""
    return shows_probabilities(fit) and heading != NULL_MODELS


def _ranking_columns(
    fit: Fit, ranking: pd.DataFrame, with_probabilities: bool
) -> dict[str, list[str]]:
    rows = list(ranking.itertuples())
    rank_width = len(str(len(rows)))
    decimals = 1 if fit.measure == STRUCTURE else 3  # The energy scores all lie between 0 and 1.

    columns = {
        "Model": [f"{row.rank:>{rank_width}}. {row.model}" for row in rows],
        "Name": [title_of(fit, row.model) for row in rows],
        "Score": [
            f"{signed(row.score, decimals)} ± {signed(row.score_error, decimals)}" for row in rows
        ],
    }
    if with_probabilities:
        columns["Probability"] = [signed(row.probability) for row in rows]
    columns["Misfit"] = [signed(row.misfit) for row in rows]
    columns["p"] = [p_text(row.p_value, row.p_floor) for row in rows]
    return columns


def settings_table(fit: Fit) -> Table:
    """What each model was given, and the size that its realizations came out at."""
    rows = []
    for size in fit.sizes.itertuples():
        given = f"{size.requested_n:,}, {size.requested_m:,}"
        realized = f"{size.n:,.0f}, {size.m:,.0f}"
        rows.append([size.model, _parameters_text(fit, size.model), given, realized])
    caption = "What each model was given. †: at the end of its range"
    header = ["Model", "Parameters (90% interval)", "Given n, m", "Mean n, m"]
    return Table(caption, header, rows, text_columns=2)


def _parameters_text(fit: Fit, model: str) -> str:
    parts = []
    for row in fit.parameters[fit.parameters["model"] == model].itertuples():
        mark = "†" if row.at_end else ""
        parts.append(f"{row.parameter} {estimate_text(row.estimate, row.low, row.high)}{mark}")
    for name, value in fit.models[model].candidate.fixed.items():
        parts.append(f"{name} {value} (fixed)")
    return ", ".join(parts)


def summaries_table(fit: Fit) -> Table:
    """The network's summaries beside the best model's."""
    summaries = fit.summaries[fit.summaries["model"] == fit.best]
    header = ["Summary", "Network", fit.best, "z"]
    rows: list[list[str]] = []
    bold = set()
    for row in summaries.itertuples():
        if abs(row.z) > OFF:
            bold.add((len(rows), len(header) - 1))
        z = signed(row.z, decimals=1)
        rows.append([TITLES[row.summary], summary_text(row.network), summary_text(row.mean), z])
    caption = (
        f"The summary statistics. z is the network's value minus the mean of {fit.best}, in "
        "standard deviations of its realizations"
    )
    return Table(caption, header, rows, bold)


def statistics_table(fit: Fit) -> Table:
    """The network's values, then each model's median, marked where its range misses them."""
    of_network = fit.statistics.drop_duplicates("statistic")
    names = list(of_network["statistic"])
    rows = [["The network", *map(_statistic_text, names, of_network["network"])]]
    bold = set()
    for model, statistics in fit.statistics.groupby("model", sort=False):
        cells = [str(model)]
        for row in statistics.itertuples():
            if row.miss:
                bold.add((len(rows), len(cells)))
            cells.append(_statistic_text(row.statistic, row.median) + ARROWS[row.miss])
        rows.append(cells)

    header = [""]
    meanings = []
    for name in names:
        statistic = STATISTICS.get(name)
        header.append(statistic.symbol if statistic else str(name))
        if statistic and statistic.label != statistic.title:
            meanings.append(f"{statistic.symbol}: {statistic.title.lower()}")
    caption = "Each model's median. ↑ and ↓ mean too high and too low in 97.5% of realizations. "
    return Table(caption + ", ".join(meanings), header, rows, bold)


def _statistic_text(name: str, value: float) -> str:
    return STATISTICS[name].show(value) if name in STATISTICS else summary_text(value)


def shown_column(measure: str) -> str:
    """What a grid of many networks shows. The evidence does not compare between networks."""
    return "misfit" if measure == STRUCTURE else "score"


def meaning(measure: str) -> str:
    if measure == STRUCTURE:
        return (
            "Each model's misfit, the typical difference between its summary statistics and the "
            "network's. Lower is nearer."
        )
    return f"Each model's energy score by the {MEASURE_NAMES[measure]}. Lower is nearer."


def starred(value: float, p: float) -> str:
    """A number for a grid: with a star if the model is not rejected, a dash if it has none."""
    if math.isnan(value):
        return "–"
    star = "*" if p > LEVEL else ""
    return f"{value:z.2f}{star}"
