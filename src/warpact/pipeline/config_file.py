"""Says where a config file is malformed. Snakemake's own message names neither file nor line."""

from pathlib import Path

import yaml
from snakemake.common.configfile import load_configfile
from snakemake_interface_common.exceptions import WorkflowError

from warpact.support.errors import WarpactError


def has_settings(path: Path) -> bool:
    """False for a file with only comments, which Snakemake would refuse."""
    try:
        load_configfile(path)
    except UnicodeDecodeError:
        raise WarpactError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    except WorkflowError:
        if _parsed(path) is None:
            return False
        raise WarpactError(f"{path} must hold lines of the form `key: value`") from None
    return True


def _parsed(path: Path) -> object:
    try:
        return yaml.safe_load(path.read_bytes())
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise WarpactError(f"{path}, line {line}: not valid YAML: {error.problem}") from None
    except yaml.YAMLError as error:
        raise WarpactError(f"{path}: not valid YAML: {error}") from None
