"""What happens before Snakemake plans any job."""

import atexit
import shlex
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path

from warpact.datasets.sources import forget_outdated
from warpact.pipeline.code import HISTORY
from warpact.pipeline.config import Config, check_config, source_of
from warpact.pipeline.notices import closing_words
from warpact.support.errors import WarpactError, error_message
from warpact.support.files import check_writable
from warpact.support.home import HOME

OUTPUT_FOLDERS = ["results", "figures", "data/networks"]


def prepare(config: Config, is_main_process: bool) -> None:
    """A cluster's jobs read the Snakefile too, and only need the config put in order."""
    try:
        check_config(config, HOME / "workflow" / "schemas" / "config.schema.yaml")
    except WarpactError as error:
        sys.exit(f"Error in the config: {error}")
    try:
        _link_python()
        if not is_main_process:
            return
        for folder in [*map(Path, OUTPUT_FOLDERS), HISTORY.parent]:
            check_writable(folder)
        if not HISTORY.exists():
            HISTORY.touch()
        sources = {name: source_of(network) for name, network in config["networks"].items()}
        forget_outdated(sources, config["data"])
    except OSError as error:
        sys.exit(f"Error: {error_message(error)}")
    # Snakemake's own handlers stay silent when there is nothing to do, and do not speak last.
    atexit.register(closing_words, Path.cwd(), list(sources), time.time())


def _link_python() -> None:
    """Snakemake does not quote Python's path, so one with spaces needs a plainer name."""
    python = Path(sys.executable)
    if shlex.quote(sys.executable) != sys.executable:
        environment = python.parents[1]
        link = HISTORY.with_name(f"python-{zlib.crc32(bytes(environment)):08x}")
        link.parent.mkdir(exist_ok=True)
        with suppress(FileExistsError):
            link.symlink_to(environment)
        sys.executable = str(link / python.relative_to(environment))
