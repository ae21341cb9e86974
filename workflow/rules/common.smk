# What the rules share. The logic is in the package; these functions only name files.

import os
import re
import sys
from pathlib import Path

ROOT = Path(workflow.current_basedir).parents[1]
ENV = str(ROOT / "envs" / "linux-64.yaml")
STEP = str(ROOT / "workflow" / "scripts" / "step.py")

if (ROOT / "src").is_dir():
    # A checkout runs its own code, whichever warpact is installed.
    sys.path.insert(0, str(ROOT / "src"))
    jobs_path = filter(None, [sys.path[0], os.getenv("PYTHONPATH")])
    os.environ.update(PYTHONPATH=os.pathsep.join(jobs_path))

from warpact.models.catalogue import BY_SIZE, DEFAULT_MODELS, RULES
from warpact.support.optional import has_graph_tool
from warpact.datasets import histories, sources
from warpact.datasets.bundled import BUNDLED, installed
from warpact.datasets.survey import members
from warpact.pipeline.config import all_sources, recipes_of, sources_of
from warpact.support.home import PUBLISHED
from warpact.studies.paper.published import departures, papers_networks
from warpact.pipeline.start import Run, config_files, with_defaults

MECHANISMS = [model for model in DEFAULT_MODELS if model in BY_SIZE]
PAPERS_NUMBERS = sorted([*PUBLISHED.glob("*.csv"), PUBLISHED / "settings.yaml"])


wildcard_constraints:
    network=r"[\w.-]+",
    rule=r"[A-Z]{2}",
    first=r"\d+",
    last=r"\d+",


def source_records(names):
    return [sources.RECORD.format(network=name) for name in names]


def available(names):
    """Those of the sources that are available. Known only once the fetch checkpoints have run."""
    records = {name: checkpoints.fetch.get(network=name).output[0] for name in names}
    return [name for name, record in records.items() if not sources.why_missing(Path(record))]


def for_available(pattern, among=None, more=()):
    def files(wildcards):
        names = [name for name in available(config["networks"]) if among is None or name in among]
        return expand(pattern, network=[*names, *more])

    return files


def alliance_sources():
    return [name for name in sources_of(config) if name.startswith("alliances.")]


def alliance_records():
    return {name.partition(".")[2]: source_records([name])[0] for name in alliance_sources()}


def with_alliances(*files):
    """These files of the study of alliances, unless it is taken out or lacks its records."""
    names = alliance_sources()
    return lambda wildcards: list(files) if names and available(names) == names else []


def history_sources():
    """For each record of the histories, the sources that it needs."""
    needs = {name: [member.source_key] for name, member in HISTORIES.items()}
    if alliance_sources() and histories.is_wanted("alliances", config):
        needs["alliances"] = alliance_sources()
    return needs


def recorded():
    """The records that are available."""
    needs = history_sources()
    found = set(available([name for names in needs.values() for name in names]))
    return [record for record, names in needs.items() if found.issuperset(names)]


def survey_sources():
    return list(dict.fromkeys(member.source_key for member in SURVEY if member.source_key))


def surveyed():
    """The survey's networks that are available."""
    found = {None, *available(survey_sources())}
    return [member for member in SURVEY if member.source_key in found]


def for_surveyed(pattern):
    return lambda wildcards: expand(pattern, network=[member.key for member in surveyed()])


def bundled():
    return installed(config["rivals"]["bundled"])


def edges_of(wildcards):
    folder = "data/networks/bundled" if wildcards.network in BUNDLED else "data/networks"
    return f"{folder}/{wildcards.network}.csv"


def settings(section, *keys):
    return {key: config[section][key] for key in keys}


def without_prefix(parts_rule):
    """A rule's output. In a module, Snakemake adds the prefix to it again."""
    return "".join(parts_rule.output[0].rpartition("results/parts/")[1:])


def batches(batch_rule, realizations):
    """The files, one a job, that hold the realizations numbered from 0."""
    pattern, step = without_prefix(batch_rule), config["batch_size"]
    return [
        pattern.replace("{first}-{last}", f"{first}-{min(first + step, realizations)-1}")
        for first in range(0, realizations, step)
    ]


def batch(wildcards):
    return [int(wildcards.first), int(wildcards.last) + 1]


def titles(more=()):
    """Pairs, not a mapping, so that a change of order counts as a change."""
    own = [[name, network.get("title", name)] for name, network in config["networks"].items()]
    return own + [[name, BUNDLED[name].title] for name in more]


def paper_figures():
    return [f"fig{i}" for i in range(1, 6) if i != 2 or has_graph_tool()]


def caption(name):
    return str(ROOT / "workflow" / "report" / f"{name}.rst")


def reported(path, category):
    """Mark a file for `snakemake --report`."""
    name = Path(path).stem
    return report(path, caption=caption(name), category=category, labels={"name": name})


def drawn(*names):
    return expand("figures/{name}.{format}", name=names, format=["pdf", "png"])


def figure(name):
    return [f"figures/{name}.pdf", reported(f"figures/{name}.png", "Figures")]


def fit_tables(study, network):
    """The files of one network's fit."""
    tables = ["ranking", "parameters", "summaries", "statistics"]
    return {table: f"results/parts/{study}/{network}.{table}.csv" for table in tables}
