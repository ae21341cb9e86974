"""Chooses the config files to read, and says where one is malformed, as Snakemake does not."""

import sys
from pathlib import Path
from typing import Any

import yaml
from snakemake.common.configfile import load_configfile
from snakemake.utils import update_config
from snakemake_interface_common.exceptions import WorkflowError

from warpact.pipeline.config import Config
from warpact.pipeline.schema import Schema
from warpact.support.errors import WarpactError

NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
FOLDERS_CONFIG = Path("config.yaml")
# Any other program's config may have these keys too.
COMMON_KEYS = {"seed", "threads", "batch_size", "data", "models", "figures"}


def files_to_read(defaults: Path, has_configfile_option: bool) -> list[Path]:
    """The defaults, and then the working folder's own config, which overrides the keys it names."""
    _content_of(defaults)  # In a checkout, users edit this one.
    if not FOLDERS_CONFIG.is_file() or FOLDERS_CONFIG.samefile(defaults):
        return [defaults]
    content = _content_of(FOLDERS_CONFIG)
    if content is None:  # It has only comments, and Snakemake would refuse it.
        return [defaults]
    if has_configfile_option and _is_another_programs(content):
        print(f"{FOLDERS_CONFIG} is not read, since its keys are not warpact's.", file=sys.stderr)
        return [defaults]
    if not isinstance(content, dict):
        raise WarpactError(f"{FOLDERS_CONFIG} must hold lines of the form `key: value`")
    return [defaults, FOLDERS_CONFIG]


def with_defaults(config: Config, defaults: Path) -> Config:
    """A module's config: the defaults, and then only what the caller hands it."""
    merged = load_configfile(defaults)
    update_config(merged, config)
    return merged


def _is_another_programs(content: Any) -> bool:
    """It has keys that we do not know, and none that only we would have, such as `fig5`."""
    if not isinstance(content, dict):
        return True
    keys = set(content) - COMMON_KEYS
    return bool(keys) and keys.isdisjoint(Schema.model_fields)


def _content_of(path: Path) -> Any:
    try:
        return load_configfile(path)
    except UnicodeDecodeError:
        raise WarpactError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    except WorkflowError:
        return _parsed_as_yaml(path)


def _parsed_as_yaml(path: Path) -> Any:
    try:
        return yaml.safe_load(path.read_bytes())
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        fault = f"{path}, line {line}: not valid YAML: {error.problem}"
        if NO_BREAK_SPACE.encode() in path.read_bytes():
            fault += ". The file has no-break spaces, as copied text may: replace them by spaces"
        raise WarpactError(fault) from None
    except yaml.YAMLError as error:
        raise WarpactError(f"{path}: not valid YAML: {error}") from None
