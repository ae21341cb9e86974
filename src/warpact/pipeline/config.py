"""Checks the workflow's config before any job starts."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from warpact.datasets.bundled import BUNDLED
from warpact.models.limits import check_size, check_start, edges_for
from warpact.support.errors import WarpactError

Config = dict[str, Any]
RECIPE_SETTINGS = {"alliances": {"period"}, "heavy_rows": {"min_weight"}}


def check_config(config: Config, schema: Path) -> None:
    """Raise an error that names each fault. Networks set to null are taken out of `config`."""
    validator = Draft202012Validator(yaml.safe_load(schema.read_bytes()))
    for error in list(validator.iter_errors(config)):
        _retype(config, error)
    _refuse(map(_describe, validator.iter_errors(config)))
    _whole_numbers(config)
    config["networks"] = {
        name: {"path": entry} if isinstance(entry, str) else entry
        for name, entry in config["networks"].items()
        if entry not in (None, "null")  # --config leaves null as text
    }
    _refuse([*_contradictions(config), *_faulty_networks(config)])


def source_of(network: Config) -> Config:
    return network.get("source") or {"path": network["path"]}


def recipe_of(network: Config) -> Config:
    options = {key: network[key] for key in network.keys() - {"title", "path"}}
    return network.get("recipe") or {"name": "any_file", **dict(sorted(options.items()))}


def _refuse(faults: Iterable[str]) -> None:
    if distinct := dict.fromkeys(faults):
        raise WarpactError("\n  ".join(distinct))


def _retype(config: Config, error: ValidationError) -> None:
    """Snakemake's --config leaves nested values as text, and YAML reads 1e4 as text."""
    if error.validator == "type" and isinstance(error.instance, str) and error.path:
        *sections, key = error.path
        section: Any = config
        for name in sections:
            section = section[name]
        words = {"true": True, "false": False, "null": None}
        section[key] = words.get(error.instance.lower(), error.instance)
        with suppress(ValueError):
            section[key] = (
                float(error.instance) if not error.instance.isdigit() else int(error.instance)
            )


def _whole_numbers(section: Any) -> None:
    """10.0 is 10: it must count as many, and derive the same seeds."""
    for key, value in section.items() if isinstance(section, dict) else enumerate(section):
        if isinstance(value, dict | list):
            _whole_numbers(value)
        elif isinstance(value, float) and value.is_integer():
            section[key] = int(value)


def _describe(error: ValidationError) -> str:
    where = ".".join(map(str, error.absolute_path))
    if error.validator != "additionalProperties":
        return f"{where}: {error.message}" if where else error.message
    known = error.schema["properties"]
    advice = [
        f" (did you mean {close!r}?)"
        for key in error.instance
        if key not in known
        for close in get_close_matches(str(key), known, n=1)
    ]
    return f"{where or 'top level'}: {error.message}{''.join(advice)}"


def _contradictions(config: Config) -> Iterator[str]:
    for where, n, m, start in _sizes(config):
        try:
            check_size(n, m)
            check_start(n, m, start)
        except WarpactError as error:
            yield f"{where}: {error}"
    if (model := config["table2"]["model"]) not in config["fig5"]["models"]:
        yield f"table2.model: {model} is not among fig5.models, whose realizations Table 2 ranks"
    if model in ("REWIRE", "SBM"):
        yield f"table2.model: must be a model that is given only n and m, not {model}"
    if (rule := config["fig3"]["power_law"]["rule"]) not in config["fig3"]["rules"]:
        yield f"fig3.power_law.rule: {rule} is not among fig3.rules"


def _faulty_networks(config: Config) -> Iterator[str]:
    networks = config["networks"]
    for name in set(config["rivals"]["bundled"]) - BUNDLED.keys():
        yield f"rivals.bundled: {name} is not one of {', '.join(BUNDLED)}"
    if not networks:
        yield "networks: at least one is needed"
    for name in set(config["data"]["required"]) - networks.keys():
        yield f"data.required: {name} is not among the networks"
    for name, entry in networks.items():
        if name in BUNDLED:
            yield f"networks.{name}: a bundled network has that name"
        if "source" not in entry:
            if "path" not in entry:
                yield f"networks.{name}: needs a path"
            continue
        if others := entry.keys() - {"title", "source", "recipe"}:
            yield f"networks.{name}: has a source, and so takes no {min(others)}; pick another name"
        recipe = entry["recipe"]
        needed = RECIPE_SETTINGS.get(recipe["name"], set())
        for key in needed ^ (recipe.keys() - {"name", "counts"}):
            verb = "needs" if key in needed else "takes no"
            yield f"networks.{name}.recipe: {recipe['name']} {verb} {key!r}"


def _sizes(config: Config) -> Iterator[tuple[str, int, int, str]]:
    """Each war pact network that the config asks for: where, n, m and the start."""
    yield "fig1", config["fig1"]["n"], config["fig1"]["m"], "matching"
    fig2, fig3 = config["fig2"], config["fig3"]
    cases = [("fig2", fig2["n"], fig2["mean_degree"], "matching")]
    cases += [("theory", config["theory"]["n"], config["theory"]["mean_degree"], "matching")]
    cases += [("fig3", fig3["n"], fig3["mean_degree"], start) for start in fig3["starts"]]
    for name in ("degree_sweep", "size_sweep"):
        sweep = config["fig4"][name]
        cases += product([f"fig4.{name}"], sweep["n"], sweep["mean_degree"], ["matching"])
    for where, n, mean_degree, start in cases:
        yield where, n, edges_for(n, mean_degree), start
