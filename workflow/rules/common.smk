# What the rules share. The logic is in the package; these functions only name files.

import re

from warpact.datasets import histories
from warpact.datasets.bundled import BUNDLED
from warpact.datasets.portraits import made_from, stored_portrait
from warpact.datasets.survey import members
from warpact.models.catalogue import DEFAULT_MODELS, MECHANISMS, MODELS, RULES
from warpact.pipeline.config import recipes_of, sources_of
from warpact.studies.paper.published import PAPERS_MODELS, PAPERS_RULES, departures, papers_networks
from warpact.support.home import PUBLISHED, commit

BUNDLED_NETWORKS = config["rivals"]["bundled"]
PAPERS_NUMBERS = sorted([*PUBLISHED.glob("*.csv"), PUBLISHED / "settings.yaml"])


wildcard_constraints:
    network=r"[\w.-]+",
    rule=r"[\w-]+",
    first=r"\d+",
    last=r"\d+",


def one_of(names):
    """A wildcard's constraint that allows only these names."""
    if not names:
        return "(?!)"  # This matches nothing.
    return "|".join(re.escape(name) for name in names)


# Which data can be had? RUN decides that for each source, once, when the plan first needs to know.


def available(names):
    """Those of the sources that can be had."""
    return [name for name, found in RUN.find(names).items() if not found.missing]


def raw_of(name):
    return RUN.find([name])[name].raw_files


def raw_by_source(names):
    return {name: found.raw_files for name, found in RUN.find(names).items()}


def reasons_for_missing(names):
    """For each of the sources that cannot be had, one line that says so."""
    return [found.missing.splitlines()[0] for found in RUN.find(names).values() if found.missing]


def hashes_of(names):
    """The hash of each file of these sources."""
    hashes = {}
    for found in RUN.find(names).values():
        hashes.update(found.files)
    return hashes


def kept_files(names):
    """The files of these sources that belong in data/raw/, which `local` keeps a prefix off.

    A user's own file is known by its hash alone. As an input, its name could hold a wildcard's
    braces, or be taken for the output of a rule.
    """
    return [local(file) for name in available(names) for file in RUN.sources.kept_files(name)]


def all_raw_files(wildcards):
    RUN.insist_on_downloads(sources_of(config))
    return kept_files(sources_of(config))


def source_of(wildcards):
    return RECIPES[wildcards.network].source_key


def raw_files_of_network(wildcards):
    """A rule that takes `edges_or_portrait` needs these too.

    A cluster's job reads the Snakefile again, and asks no server. It makes the same choice between
    the two only if the raw file is really there.
    """
    return kept_files([source_of(wildcards)])


def public_networks():
    networks = config["networks"]
    return [name for name in networks if networks[name].get("source", {}).get("sha256")]


def for_available(pattern, among=None, more=()):
    """An input function that fills a pattern with each network whose edges can be had, and `more`."""

    def files(wildcards):
        names = available(config["networks"])
        if among is not None:
            names = [name for name in names if name in among]
        return expand(pattern, network=[*names, *more])

    return files


def for_portrayed(pattern):
    """As `for_available`, with the networks that have only a stored portrait too."""

    def files(wildcards):
        with_edges = available(config["networks"])
        names = []
        for name, entry in config["networks"].items():
            if name in with_edges or stored_portrait(entry):
                names.append(name)
        return expand(pattern, network=names)

    return files


def edges_or_portrait(wildcards):
    portrait = stored_portrait(config["networks"][wildcards.network])
    if portrait and missing_files(wildcards):
        return str(portrait)
    return edges_of(wildcards)


def missing_files(wildcards):
    return list(RUN.find([wildcards.network])[wildcards.network].missing_files)


def edges_of(wildcards):
    if wildcards.network in BUNDLED:
        return f"data/networks/bundled/{wildcards.network}.csv"
    return f"data/networks/{wildcards.network}.csv"


def alliance_sources():
    return [name for name in sources_of(config) if name.startswith("alliances.")]


def raw_of_alliances():
    """The arguments `states`, `pacts` and `disputes` of a step."""
    parts = config["alliances"]["sources"]
    return {part: lambda wildcards, part=part: raw_of(f"alliances.{part}") for part in parts}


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


def all_history_sources():
    return [name for names in history_sources().values() for name in names]


def source_of_history(wildcards):
    return HISTORIES[wildcards.network].source_key


def recorded():
    """The records of the histories that are available."""
    found = set(available(all_history_sources()))
    return [record for record, names in history_sources().items() if found.issuperset(names)]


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


# Fig 5's built-in models share their jobs. Each model of the user's has jobs of its own, so that an
# edit of it reruns no other. No model's name begins with an underscore.
BUILT_IN = "_built_in"


def group_of(model):
    return BUILT_IN if model in MODELS else model


def models_in_group(wildcards):
    return [model for model in config["fig5"]["models"] if group_of(model) == wildcards.group]


def fig5_batches(models):
    """The files of these models' batches. The wildcard `network` stays as it is."""
    groups = dict.fromkeys(group_of(model) for model in models)
    patterns = [FIG5_BATCH.replace("{group}", group) for group in groups]
    return [file for each in patterns for file in batches(each, config["fig5"]["realizations"])]


def fit_tables(study, network):
    """The files of one network's fit."""
    tables = ["ranking", "parameters", "summaries", "statistics"]
    return {table: f"results/parts/{study}/{network}.{table}.csv" for table in tables}


# The audit is about the paper's models alone.


def audited_rules(figure):
    return [rule for rule in config[figure]["rules"] if rule in PAPERS_RULES]


def audited_models():
    """The paper's models in Fig 5, each with its options."""
    models = [model for model in config["fig5"]["models"] if model in PAPERS_MODELS]
    return {model: config["fig5"]["options"].get(model) or {} for model in models}


# Figures and tables.


def titles(more=()):
    """Each network's name and title. They are pairs so that a change of order reruns a rule."""
    own = [[name, network.get("title", name)] for name, network in config["networks"].items()]
    bundled = [[name, BUNDLED[name].title] for name in more]
    return own + bundled


def fig5_titles():
    """Those of the networks that have a panel, in the order chosen."""
    title_of = dict(titles())
    return [[name, title_of[name]] for name in config["fig5"]["networks"] or title_of]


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


OTHER_FORMATS = [name for name in config["figures"]["formats"] if name != "png"]


def figure_files(*names):
    """A PNG is always made, since the pages show it."""
    return expand("figures/{name}.{format}", name=names, format=[*OTHER_FORMATS, "png"])


def figure(name):
    """A figure's files, of which the PNG goes into `snakemake --report`."""
    *others, png = figure_files(name)
    return [*others, reported(png, "Figures")]
