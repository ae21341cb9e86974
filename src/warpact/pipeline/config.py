"""Checks the workflow's config before any job starts."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import product
from typing import Any, NamedTuple, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from warpact.datasets import histories
from warpact.datasets.bundled import BUNDLED
from warpact.datasets.sources import listed_as
from warpact.datasets.survey import members
from warpact.models.catalogue import MODELS
from warpact.models.limits import check_size, check_start, edges_for
from warpact.pipeline.schema import Schema, Section
from warpact.support.errors import WarpactError

Config = dict[str, Any]


def check_config(config: Config) -> None:
    """Give each value its type, in place, or raise an error that names each fault.

    Networks that are set to null are taken out.
    """
    try:
        config.update(Schema.model_validate(config).model_dump(exclude_unset=True))
    except ValidationError as error:
        _refuse(map(_describe, error.errors()))
    config["networks"] = {name: entry for name, entry in config["networks"].items() if entry}
    _refuse(_contradictions(config))


def sources_of(config: Config) -> dict[str, Config]:
    """All that is fetched, by name. No network's name has a dot, so a study's files take one."""
    networks = {
        name: network.get("source") or {"path": network["path"]}
        for name, network in config["networks"].items()
    }
    alliances = config["alliances"]["sources"] if config["alliances"] else {}
    return networks | {f"alliances.{part}": source for part, source in alliances.items()}


def all_sources(config: Config) -> dict[str, Config]:
    """With those of the survey and the histories, which the default target does without."""
    others: list[Any] = [*members(config), *histories.members(config)]
    return sources_of(config) | {each.source_key: each.source for each in others if each.source}


class NetworkRecipe(NamedTuple):
    source_key: str  # the name of the source whose raw file the network is made from
    settings: Config


def recipes_of(config: Config) -> dict[str, NetworkRecipe]:
    """How to make each network that comes from a raw file."""
    recipes = {}
    for name, network in config["networks"].items():
        recipes[name] = NetworkRecipe(name, recipe_of(network))
    for member in members(config):
        if member.options:
            recipes[member.key] = NetworkRecipe(str(member.source_key), member.options)
    return recipes


def recipe_of(network: Config) -> Config:
    options = {key: network[key] for key in network.keys() - {"title", "path", "source", "recipe"}}
    return network.get("recipe") or {"name": "any_file", **dict(sorted(options.items()))}


def _refuse(faults: Iterable[str]) -> None:
    if distinct := dict.fromkeys(faults):
        raise WarpactError("\n  ".join(distinct))


def _describe(error: ErrorDetails) -> str:
    path = [str(part) for part in error["loc"] if part != "[key]"]
    match error["type"]:
        case "extra_forbidden" | "invalid_key":
            key = path.pop()
            fault = f"{key!r} was unexpected"
            for close in get_close_matches(key, _keys_at(path), n=1):
                fault += f" (did you mean {close!r}?)"
        case "missing":
            fault = f"needs {path.pop()!r}"
        case "value_error":
            fault = str(error["ctx"]["error"])
        case _ if error["input"] is None:
            fault = "has no value"
        case "model_type":
            fault = f"{error['input']!r} should be a mapping of keys to values"
        case _:
            _, should, rest = error["msg"].replace(" after validation", "").rpartition("should")
            is_number = error["type"].startswith(("greater", "less", "finite"))  # perhaps as text
            fault = f"{error['input'] if is_number else repr(error['input'])} {should}{rest}"
    return f"{'.'.join(path) or 'top level'}: {fault}"


def _keys_at(path: Sequence[str]) -> list[str]:
    section: type[Section] = Schema
    for key in path:
        if key in section.model_fields:  # otherwise it is a network's name
            section = _section_in(section.model_fields[key].annotation) or section
    return list(section.model_fields)


def _section_in(annotation: Any) -> type[Section] | None:
    if isinstance(annotation, type(Section)):
        return annotation
    return next(filter(None, map(_section_in, get_args(annotation))), None)


def _contradictions(config: Config) -> Iterator[str]:
    for where, n, m, start in _sizes(config):
        try:
            check_size(n, m)
            check_start(n, m, start)
        except WarpactError as error:
            yield f"{where}: {error}"
    if (model := config["table2"]["model"]) not in config["fig5"]["models"]:
        yield f"table2.model: {model} is not among fig5.models, whose realizations Table 2 ranks"
    if MODELS[model].borrows:
        yield f"table2.model: must be a model that takes only n and m, not {model}"
    if (rule := config["fig3"]["power_law"]["rule"]) not in config["fig3"]["rules"]:
        yield f"fig3.power_law.rule: {rule} is not among fig3.rules"
    for section in ("survey", "histories"):
        for model in config[section]["models"] or []:
            if MODELS[model].borrows:
                yield f"{section}.models: {model} borrows from the network, and so is no mechanism"
    for name in sorted(config["histories"]["own"].keys() & set(histories.names())):
        yield f"histories.own.{name}: a public record has that name"
    if not members(config):
        yield "survey.domains: none of the survey's networks is left"
    networks = config["networks"]
    if not networks:
        yield "networks: at least one is needed"
    fetched = {listed_as(name) for name in sources_of(config)}
    for name in sorted(set(config["data"]["required"]) - fetched):
        yield f"data.required: {name} is not among the networks"
    for name in sorted(networks.keys() & BUNDLED.keys()):
        yield f"networks.{name}: a bundled network has that name"


def _sizes(config: Config) -> Iterator[tuple[str, int, int, str]]:
    """Each war pact network that the config asks for: where, n, m and the start."""
    yield "fig1", config["fig1"]["n"], config["fig1"]["m"], "matching"
    fig2, fig3 = config["fig2"], config["fig3"]
    cases = [("fig2", fig2["n"], fig2["mean_degree"], "matching")]
    for name in ("theory", "landscape"):
        cases += [(name, config[name]["n"], config[name]["mean_degree"], "matching")]
    cases += [("fig3", fig3["n"], fig3["mean_degree"], start) for start in fig3["starts"]]
    for name in ("degree_sweep", "size_sweep"):
        sweep = config["fig4"][name]
        cases += product([f"fig4.{name}"], sweep["n"], sweep["mean_degree"], ["matching"])
    for where, n, mean_degree, start in cases:
        yield where, n, edges_for(n, mean_degree), start
