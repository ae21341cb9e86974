# What the rules share. The logic is in the package; these functions only name files.

import re

from warpact.datasets import histories, sources
from warpact.datasets.bundled import BUNDLED
from warpact.datasets.survey import members
from warpact.models.catalogue import DEFAULT_MODELS, MECHANISMS
from warpact.pipeline.config import all_sources, recipes_of, sources_of
from warpact.studies.paper.published import departures, papers_networks
from warpact.support.home import PUBLISHED, commit

BUNDLED_NETWORKS = config["rivals"]["bundled"]
PAPERS_NUMBERS = sorted([*PUBLISHED.glob("*.csv"), PUBLISHED / "settings.yaml"])


wildcard_constraints:
    network=r"[\w.-]+",
    rule=r"[A-Z]{2}",
    first=r"\d+",
    last=r"\d+",


def one_of(names):
    """A wildcard's constraint that allows only these names."""
    if not names:
        return "(?!)"  # This matches nothing.
    return "|".join(re.escape(name) for name in names)


def settings(section, *keys):
    return {key: config[section][key] for key in keys}


# Which data are there? That is known only once the checkpoint `fetch` has run.


def source_record(name):
    return sources.RECORD.format(network=name)


def source_records(names):
    return [source_record(name) for name in names]


def available(names):
    """Those of the sources that are available."""
    records = {name: checkpoints.fetch.get(network=name).output[0] for name in names}
    return [name for name, record in records.items() if not sources.why_missing(Path(record))]


def for_available(pattern, among=None, more=()):
    """An input function that fills a pattern with each available network, and then with `more`."""

    def files(wildcards):
        names = available(config["networks"])
        if among is not None:
            names = [name for name in names if name in among]
        return expand(pattern, network=[*names, *more])

    return files


def edges_of(wildcards):
    if wildcards.network in BUNDLED:
        return f"data/networks/bundled/{wildcards.network}.csv"
    return f"data/networks/{wildcards.network}.csv"


def alliance_sources():
    return [name for name in sources_of(config) if name.startswith("alliances.")]


def alliance_records():
    return {name.removeprefix("alliances."): source_record(name) for name in alliance_sources()}


def with_alliances(*files):
    """An input function for files of the study of alliances, which may be out or lack its data."""

    def files_if_available(wildcards):
        names = alliance_sources()
        if names and available(names) == names:
            return list(files)
        return []

    return files_if_available


def history_sources():
    """For each record of the histories, the sources that it needs."""
    needs = {name: [member.source_key] for name, member in HISTORIES.items()}
    if alliance_sources() and histories.is_wanted("alliances", config):
        needs["alliances"] = alliance_sources()
    return needs


def recorded():
    """The records of the histories that are available."""
    needs = history_sources()
    needed = [name for names in needs.values() for name in names]
    found = set(available(needed))
    return [record for record, names in needs.items() if found.issuperset(names)]


def survey_sources():
    keys = [member.source_key for member in SURVEY if member.source_key]
    return list(dict.fromkeys(keys))


def for_surveyed(pattern):
    """An input function that fills a pattern with each available network of the survey."""

    def files(wildcards):
        found = available(survey_sources())
        keys = []
        for member in SURVEY:
            is_bundled = member.source_key is None
            if is_bundled or member.source_key in found:
                keys.append(member.key)
        return expand(pattern, network=keys)

    return files


# Realizations are numbered from 0, and each job makes a batch of them.


def batches(pattern, realizations):
    """The file of each batch. The pattern's other wildcards stay as they are."""
    files = []
    for first in range(0, realizations, config["batch_size"]):
        last = min(first + config["batch_size"], realizations) - 1
        files.append(pattern.replace("{first}-{last}", f"{first}-{last}"))
    return files


def batch(wildcards):
    """A job's realizations, as the arguments of `range`."""
    return [int(wildcards.first), int(wildcards.last) + 1]


def fit_tables(study, network):
    """The files of one network's fit."""
    tables = ["ranking", "parameters", "summaries", "statistics"]
    return {table: f"results/parts/{study}/{network}.{table}.csv" for table in tables}


# Figures and tables.


def titles(more=()):
    """Each network's name and title. They are pairs so that a change of order reruns a rule."""
    own = [[name, network.get("title", name)] for name, network in config["networks"].items()]
    bundled = [[name, BUNDLED[name].title] for name in more]
    return own + bundled


def paper_figures():
    if RUN.jobs_have_graph_tool:
        return ["fig1", "fig2", "fig3", "fig4", "fig5"]
    return ["fig1", "fig3", "fig4", "fig5"]


def caption(name):
    return str(ROOT / "workflow" / "report" / f"{name}.rst")


def reported(path, category):
    """Mark a file for `snakemake --report`."""
    name = Path(path).stem
    return report(path, caption=caption(name), category=category, labels={"name": name})


def drawn(*names):
    return expand("figures/{name}.{format}", name=names, format=["pdf", "png"])


def figure(name):
    """A figure's two files, of which the PNG goes into `snakemake --report`."""
    return [f"figures/{name}.pdf", reported(f"figures/{name}.png", "Figures")]
