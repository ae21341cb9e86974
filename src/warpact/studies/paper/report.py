"""The report: verdicts, figures, tables and provenance. The words are in report.html."""

import re
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import Template

from warpact.datasets.sources import RawFiles, listed_as
from warpact.measures.catalogue import STATISTICS
from warpact.plots import fig3, fig4, fig5
from warpact.plots.style import Figure
from warpact.reports.markup import Table
from warpact.reports.pages import render, versions
from warpact.studies.alliances.finding import report_section
from warpact.studies.audit import ledger
from warpact.studies.audit.newer_models import standing_of_kr
from warpact.studies.audit.topics import FIGURES, TOPICS
from warpact.studies.audit.verdicts import DIFFERS, NOT_CHECKED, REPRODUCED, UNDECIDED
from warpact.studies.paper.published import departures, papers_networks, published
from warpact.studies.paper.tables import NOT_AVAILABLE, Titles, cells_of, symbols
from warpact.studies.rivals import beside_the_network, tally, wins_table

# The audit's checks of the paper's main claim. A network's name goes between the braces.
MAIN_CLAIM = "claim.best_model.{}"
MAIN_CLAIM_BY_METHOD = {
    "The paper's method": MAIN_CLAIM,
    "Exact sizes": "choice.exact.{}.classical",
    "Distinct edges": "choice.simple.{}.classical",
    "Energy score": "choice.score.{}.classical",
}
CLAIM_WORDS = {
    REPRODUCED: "holds",
    DIFFERS: "does not hold",
    UNDECIDED: "undecided",
    NOT_CHECKED: "not checked",
}
# It stands where a network has no parallel edges, so that they cannot matter.
DOES_NOT_APPLY = "–"


def plot_overlays(
    points: pd.DataFrame,
    realizations: pd.DataFrame,
    networks: list[str],
    titles: Titles,
    d_measure_on: list[str],
) -> dict[str, Figure]:
    """Fig 3 from the paper's values, and our Figs 4 and 5 with the paper's values over them.

    `networks` names those that are the paper's. No other gets the paper's values, and one that
    the run lacks gets them alone.
    """
    papers_fig3 = fig3.plot(
        degree=published("fig3_degree"),
        clustering=published("fig3_clustering").rename(columns={"plotted": "c_k"}),
        distance=published("fig3_distance").rename(columns={"d_label": "d"}),
    )

    papers_points = published("fig4").rename(columns={"value": "published"})
    both_fig4 = fig4.plot(points.merge(papers_points, how="left"))

    papers_curves = published("fig5")
    papers_curves = papers_curves[papers_curves["network"].isin(networks)]
    both_fig5 = fig5.plot(realizations, titles, d_measure_on, papers_curves)
    return {"fig3": papers_fig3, "fig4": both_fig4, "fig5": both_fig5}


def page(
    audit: pd.DataFrame,
    table1: pd.DataFrame,
    table2: pd.DataFrame,
    rivals: pd.DataFrame,
    statistics: pd.DataFrame,
    figures: list[Path],
    overlays: list[Path],
    captions: list[Path],
    alliances: pd.DataFrame,
    alliances_figure: list[Path],
    raw: dict[str, RawFiles],
    config: dict[str, Any],
    commit: str | None,
    titles: Titles,
) -> str:
    verdicts = dict(zip(audit["id"], audit["verdict"], strict=True))
    papers_titles = _papers_titles(titles)
    comparable = papers_networks(config)
    titled_audit = _with_titles(audit, papers_titles)
    return render(
        Path(__file__).with_suffix(".html"),
        main_claim=_networks_by_verdict(verdicts, papers_titles),
        main_claim_by_method=_main_claim_by_method(verdicts, papers_titles),
        main_claim_notes=_notes_on_the_main_claim(titled_audit, papers_titles),
        topics={figure: _topics_of(figure, titled_audit) for figure in FIGURES},
        captions={file.stem: _caption(file, config) for file in captions},
        figures={file.stem: file.read_bytes() for file in [*figures, *alliances_figure]},
        overlays={file.stem: file.read_bytes() for file in overlays},
        tables={
            "table1": _beside_the_papers("table1", table1, titles, comparable, verdicts),
            "table2": _beside_the_papers(
                "table2", _of_the_papers_model(table2, config), titles, comparable, verdicts
            ),
        },
        rivals=tally(rivals),
        standing_of_kr=standing_of_kr(rivals),
        wins=wins_table(rivals),
        beside=beside_the_network(rivals, statistics, titles),
        alliances=None if alliances.empty else report_section(alliances),
        seed=config["seed"],
        commit=commit,
        config=yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None),
        versions=versions("snakemake"),
        hashes=_hashes(raw, titles),
    )


def _topics_of(figure: str, audit: pd.DataFrame) -> list[dict[str, Any]]:
    counts = ledger.counts(audit)
    return [
        {
            "key": key,
            "topic": topic,
            "overall": ledger.overall(counts.loc[key]),
            "counts": {verdict: count for verdict, count in counts.loc[key].items() if count},
            "cases": ledger.topic_table(audit, key),
        }
        for key, topic in TOPICS.items()
        if topic.figure == figure
    ]


def _papers_titles(titles: Titles) -> dict[str, str]:
    """The title of each of the paper's networks, or its name if the config has taken it out."""
    title_of = dict(titles)
    return {name: title_of.get(name, name) for name in published("table1")["network"]}


def _caption(file: Path, config: dict[str, Any]) -> str:
    """The same captions serve `snakemake --report`, and so expect its `snakemake` object."""
    return Template(file.read_text("utf-8")).render(snakemake={"config": config})


def _with_titles(audit: pd.DataFrame, title_of: dict[str, str]) -> pd.DataFrame:
    """The audit has a network's short name, and the page calls it by its title throughout."""
    # The "war" in "war pact" is no network.
    any_name = re.compile(rf"\b({'|'.join(title_of)})\b(?! pact)")

    def titled(text: str) -> str:
        return any_name.sub(lambda name: title_of[name.group()], text)

    return audit.assign(
        case=audit["case"].fillna("").map(titled), note=audit["note"].fillna("").map(titled)
    )


def _networks_by_verdict(
    verdicts: dict[str, str], title_of: dict[str, str]
) -> dict[str, list[str]]:
    """For each verdict on the main claim, the titles of the networks that get it."""
    networks: dict[str, list[str]] = {}
    for name, title in title_of.items():
        verdict = verdicts[MAIN_CLAIM.format(name)]
        networks.setdefault(verdict, []).append(title)
    return networks


def _notes_on_the_main_claim(audit: pd.DataFrame, title_of: dict[str, str]) -> dict[str, str]:
    """What was measured on each network where the claim was checked and not confirmed."""
    checks = audit.set_index("id")
    notes = {}
    for name, title in title_of.items():
        check = checks.loc[MAIN_CLAIM.format(name)]
        if check["verdict"] == REPRODUCED or pd.isna(check["measured"]):
            continue
        notes[title] = check["note"]
        of_kr = checks.loc[f"fig5.mean.{name}.portrait.KR"]
        if of_kr["verdict"] == DIFFERS:
            notes[title] += f" The paper has KR at {of_kr['published']}. {of_kr['note']}"
    return notes


def _main_claim_by_method(verdicts: dict[str, str], title_of: dict[str, str]) -> Table:
    rows: list[list[str]] = []
    bold = set()
    for name, title in title_of.items():
        row = [title]
        for check in MAIN_CLAIM_BY_METHOD.values():
            verdict = verdicts.get(check.format(name))
            if verdict == DIFFERS:
                bold.add((len(rows), len(row)))
            row.append(CLAIM_WORDS[verdict] if verdict else DOES_NOT_APPLY)
        rows.append(row)
    header = ["Network", *MAIN_CLAIM_BY_METHOD]
    return Table("", header, rows, bold, text_columns=len(header))


def _of_the_papers_model(table2: pd.DataFrame, config: dict[str, Any]) -> pd.DataFrame:
    """Table 2's rows for KR. A table of several models has a column that says which is which."""
    if "table2.model" in departures(config):
        return table2[:0]
    if "model" in table2:
        # A network that is not available has one row, which names no model.
        return table2[table2["model"].fillna("KR") == "KR"]
    return table2


def _beside_the_papers(
    name: str, table: pd.DataFrame, titles: Titles, comparable: list[str], verdicts: dict[str, str]
) -> Table:
    """Table 1 or 2, with the paper's row under ours for each of the `comparable` networks.

    The paper's values that the audit does not reproduce are bold.
    """
    printed = published(name).set_index("network")
    title_of = dict(titles)
    labels = ["Network", ""]
    rows = []
    bold = set()
    for record in table.to_dict("records"):
        network = record["network"]
        rows.append([title_of[network], "ours", *cells_of(record)])
        # A row without numbers is its note already.
        if pd.notna(record["n"]) and pd.notna(record["note"]):
            rows.append(["", "", record["note"]])
        if network not in comparable:
            continue
        for column, statistic in enumerate(STATISTICS, start=len(labels)):
            if verdicts.get(f"{name}.{network}.{statistic}") == DIFFERS:
                bold.add((len(rows), column))
        rows.append(["", "paper", *cells_of(printed.loc[network])])
    return Table("", [*labels, *symbols()], rows, bold, text_columns=len(labels))


def _hashes(raw: dict[str, RawFiles], titles: Titles) -> Table:
    """The raw files that the run used."""
    title_of = dict(titles)
    rows = []
    for source, found in raw.items():
        name = listed_as(source)
        title = title_of.get(name, name)
        files = found["files"]
        for file, digest in files.items():
            rows.append([title, Path(file).name, digest])
        if not files:
            rows.append([title, NOT_AVAILABLE])
    return Table("", ["Data", "File", "SHA-256"], rows, text_columns=3)
