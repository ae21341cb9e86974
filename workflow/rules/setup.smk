# Finds the package, reads the config, and defines the constants that every rule uses.

import sys
from pathlib import Path

RULES_FOLDER = Path(workflow.current_basedir.get_path_or_uri(secret_free=True))
if not RULES_FOLDER.is_dir():
    sys.exit(
        "Error: as a module, warpact needs a local copy. Install it and use "
        "warpact.pipeline.SNAKEFILE, or clone it and give the path of its Snakefile."
    )
ROOT = RULES_FOLDER.parents[1]
ENV = str(ROOT / "envs" / "linux-64.yaml")
STEP = str(ROOT / "workflow" / "scripts" / "step.py")

# A checkout runs its own code, whichever warpact is installed.
if (ROOT / "src").is_dir():
    sys.path.insert(0, str(ROOT / "src"))

from warpact.pipeline.run import WorkflowRun

RUN = WorkflowRun(workflow)

if RUN.is_module:
    config = RUN.with_defaults(config, ROOT / "config.yaml")

else:
    for path in RUN.config_files(ROOT / "config.yaml"):

        configfile: path


RUN.prepare(config)


def code_input(file):
    """An input function for the file. `local` keeps a module's prefix off its path."""

    def path(wildcards):
        RUN.before_planning()
        return local(file)

    return path


# Snakemake does not see what a script imports, so each rule takes one of these files as an input.
# A file's name is a hash of the package: without the plots and the reports, or with them.
COMPUTING_CODE = code_input(RUN.computing_code)
ALL_CODE = code_input(RUN.all_code)
