"""The report: verdicts, figures, tables and provenance on one page."""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import Template

from warpact.measures.catalogue import STATISTICS
from warpact.reports.markup import Table
from warpact.reports.pages import render, versions
from warpact.studies.alliances.finding import report_section
from warpact.studies.audit.ledger import summary, topic_table
from warpact.studies.audit.topics import SECTIONS
from warpact.studies.audit.verdicts import DIFFERS
from warpact.studies.paper.published import papers_networks, published
from warpact.studies.paper.tables import Titles, cells_of
from warpact.studies.rivals import beside_the_network, conclusion

OTHER_CHOICES = {
    "If parallel edges count once, in the network and the draws": "choice.simple.{}.classical",
    "By a score that does not favour models whose draws vary little": "choice.score.{}.classical",
}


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
    records: list[Path],
    config: dict[str, Any],
    commit: str | None,
    titles: Titles,
) -> str:
    topics = summary(audit)
    papers = papers_networks(config)
    return render(
        Path(__file__).with_suffix(".html"),
        sections=SECTIONS,
        topics=topics.to_dict("index"),
        totals=topics.groupby("section").sum(numeric_only=True).to_dict("index"),
        details={topic: topic_table(_with_titles(audit, titles), topic) for topic in topics.index},
        standings=_standings(audit, "claim.best_model.{}", titles),
        other_standings={
            condition: _standings(audit, pattern, titles)
            for condition, pattern in OTHER_CHOICES.items()
        },
        # The same captions serve `snakemake --report`, and so expect its `snakemake` object.
        captions={
            file.stem: Template(file.read_text("utf-8")).render(snakemake={"config": config})
            for file in captions
        },
        figures={file.stem: file.read_bytes() for file in [*figures, *alliances_figure]},
        overlays={file.stem: file.read_bytes() for file in overlays},
        tables={
            name: _beside_the_papers(name, table, titles, papers, audit)
            for name, table in {"table1": table1, "table2": table2}.items()
        },
        rivals=conclusion(rivals),
        beside=beside_the_network(rivals, statistics, titles),
        alliances=None if alliances.empty else report_section(alliances),
        seed=config["seed"],
        commit=commit,
        config=yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None),
        versions=versions("powerlaw", "snakemake"),
        hashes=_hashes(records, titles),
    )


def _with_titles(audit: pd.DataFrame, titles: Titles) -> pd.DataFrame:
    """The audit has a network's short name, and the page calls it by its title throughout."""
    title_of = {
        name: title for name, title in titles if name in set(published("table1")["network"])
    }

    def titled(text: str) -> str:
        return re.sub(r"\w+\b(?! pact)", lambda word: title_of.get(word[0], word[0]), text)

    return audit.assign(**{key: audit[key].fillna("").map(titled) for key in ("case", "note")})


def _standings(audit: pd.DataFrame, pattern: str, titles: Titles) -> dict[str, list[str]]:
    """The networks on which a claim gets each verdict."""
    verdicts = audit.set_index("id")["verdict"]
    standings: dict[str, list[str]] = {}
    for name in published("table1")["network"]:
        if verdict := verdicts.get(pattern.format(name)):
            standings.setdefault(verdict, []).append(dict(titles).get(name, name))
    return standings


def _beside_the_papers(
    name: str, table: pd.DataFrame, titles: Titles, papers: list[str], audit: pd.DataFrame
) -> Table:
    printed = published(name).set_index("network")
    differing = set(audit.loc[audit["verdict"] == DIFFERS, "id"])
    rows, bold = [], set()
    for (network, title), row in zip(titles, table.to_dict("records"), strict=True):
        rows.append([title, "ours", *cells_of(row)])
        if network in papers:
            rows.append(["", "paper", *cells_of(printed.loc[network])])
            bold |= {
                (len(rows) - 1, column)
                for column, key in enumerate(STATISTICS, start=2)
                if f"{name}.{network}.{key}" in differing
            }
    header = ["Network", "", *(label.symbol for label in STATISTICS.values())]
    return Table("", header, rows, bold, text_columns=2)


def _hashes(records: list[Path], titles: Titles) -> Table:
    rows = []
    for record in records:
        name, files = record.name.split(".")[0], json.loads(record.read_bytes())["files"]
        name = dict(titles).get(name, name)
        found = [[name, Path(file).name, digest] for file, digest in files.items()]
        rows += found or [[name, "not available"]]
    return Table("", ["Data", "File", "SHA-256"], rows, text_columns=3)
