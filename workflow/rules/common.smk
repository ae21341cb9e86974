# What the rules share. The logic is in the package; these functions only name files.

import atexit
import os
import sys
from pathlib import Path

ROOT = Path(workflow.basedir)
ENV = str(ROOT / "envs" / "linux-64.yaml")
STEP = str(ROOT / "workflow" / "scripts" / "step.py")

if (ROOT / "src").is_dir():
    # A checkout runs its own code, whichever warpact is installed.
    sys.path.insert(0, str(ROOT / "src"))
    jobs_path = filter(None, [sys.path[0], os.getenv("PYTHONPATH")])
    os.environ.update(PYTHONPATH=os.pathsep.join(jobs_path))

from warpact.errors import WarpactError
from warpact.paper import notices, sources
from warpact.paper.published import departures, papers_networks
from warpact.paper.code import code_of
from warpact.paper.config import check_config
from warpact.paper.home import PUBLISHED

PAPERS_NUMBERS = sorted([*PUBLISHED.glob("*.csv"), PUBLISHED / "settings.yaml"])


wildcard_constraints:
    network=r"\w+",
    rule=r"[A-Z]{2}",
    first=r"\d+",
    last=r"\d+",


def prepare_run():
    """Check the config, and retry the networks that could not be had before."""
    try:
        check_config(config, ROOT / "workflow" / "schemas" / "config.schema.yaml")
    except WarpactError as error:
        sys.exit(f"Error in the config: {error}")
    if workflow.is_main_process:
        sources.forget_outdated(config["networks"], config["data"])
        # Snakemake's own handlers stay silent when there is nothing to do, and do not speak last.
        atexit.register(notices.closing_words, Path.cwd(), list(config["networks"]))


def source_records():
    return [sources.RECORD.format(network=name) for name in config["networks"]]


def available():
    """The networks that could be had. Known only once the fetch checkpoints have run."""
    records = {name: checkpoints.fetch.get(network=name).output[0] for name in config["networks"]}
    return [name for name, record in records.items() if not sources.why_missing(Path(record))]


def for_available(pattern, among=None):
    among = config["networks"] if among is None else among
    return lambda wildcards: expand(pattern, network=[n for n in available() if n in among])


def settings(section, *keys):
    return {key: config[section][key] for key in keys}


def batches(batch_rule, realizations):
    """The files, one a job, that hold the realizations numbered from 0."""
    pattern, size = batch_rule.output[0], config["batch_size"]
    return [
        pattern.replace("{first}-{last}", f"{first}-{min(first + size, realizations)-1}")
        for first in range(0, realizations, size)
    ]


def batch(wildcards):
    return [int(wildcards.first), int(wildcards.last) + 1]


def network_setting(key):
    return lambda wildcards: config["networks"][wildcards.network][key]


def titles():
    """Pairs, not a mapping, so that a change of order counts as a change."""
    return [[name, network.get("title", name)] for name, network in config["networks"].items()]


def paper_figures():
    return [f"fig{i}" for i in range(1, 6) if i != 2 or notices.has_graph_tool()]


def caption(name):
    return str(ROOT / "workflow" / "report" / f"{name}.rst")


def reported(path, category):
    """Mark a file for `snakemake --report`."""
    name = Path(path).stem
    return report(path, caption=caption(name), category=category, labels={"name": name})


def figure(name):
    return [f"figures/{name}.pdf", reported(f"figures/{name}.png", "Figures")]
