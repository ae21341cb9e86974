"""Checks the workflow's config before any job starts, and lists the sources that it names."""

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

    Networks, models and options that are set to null are taken out.
    """
    try:
        checked = Schema.model_validate(config, context={"own_models": _own_model_names(config)})
    except ValidationError as error:
        _refuse(_describe(fault) for fault in error.errors())
    config.update(checked.model_dump(exclude_unset=True))

    config["networks"] = _without_nulls(config["networks"])
    config["models"] = _without_nulls(config["models"])
    config["fig5"]["options"] = _without_nulls(config["fig5"]["options"])
    config["figures"]["colours"] = _without_nulls(config["figures"]["colours"])
    for entry in config["models"].values():
        entry["parameters"] = entry.get("parameters") or {}
    _refuse([*_impossible_sizes(config), *_wrong_models(config), *_wrong_networks(config)])


def _own_model_names(config: Config) -> list[str]:
    """The other sections are checked against these, so the config may still be malformed."""
    section = config.get("models")
    if not isinstance(section, dict):
        return []
    return [str(name) for name in _without_nulls(section)]


def _without_nulls(section: Config | None) -> Config:
    return {name: entry for name, entry in (section or {}).items() if entry}


def definitions_of(config: Config, models: Iterable[str]) -> dict[str, Config]:
    """Those of the models that the config defines. A title is left out: it changes no number."""
    definitions = {}
    for name in models:
        if name in config["models"]:
            entry = config["models"][name]
            definitions[name] = {key: entry[key] for key in entry if key != "title"}
    return definitions


def model_in_words(config: Config, name: str, options: Config | None = None) -> str:
    """A model's title with its fixed parameters, as in "Closed (SHRINK, closure = 0.3)"."""
    entry = config["models"].get(name, {})
    parameters = entry.get("parameters") or options or {}
    details = [entry["model"]] if "model" in entry else []
    details += [f"{key} = {value}" for key, value in parameters.items()]
    title = entry.get("title", name)
    return f"{title} ({', '.join(details)})" if details else title


def sources_of(config: Config) -> dict[str, Config]:
    """All that is fetched, by name. No network's name has a dot, so a study's files take one."""
    sources = {}
    for name, network in config["networks"].items():
        sources[name] = network.get("source") or {"path": network["path"]}
    if config["alliances"]:
        for part, source in config["alliances"]["sources"].items():
            sources[f"alliances.{part}"] = source
    return sources


def all_sources(config: Config) -> dict[str, Config]:
    """With those of the survey and the histories, which the default target does without."""
    sources = sources_of(config)
    for member in [*members(config), *histories.members(config)]:
        if member.source:
            sources[str(member.source_key)] = member.source
    return sources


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
    """A user's file has no recipe of its own, and is read with the options that stand beside it."""
    if network.get("recipe"):
        return network["recipe"]
    reading_options = sorted(network.keys() - {"title", "path", "source", "recipe"})
    return {"name": "any_file"} | {key: network[key] for key in reading_options}


def _refuse(faults: Iterable[str]) -> None:
    distinct = list(dict.fromkeys(faults))
    if distinct:
        raise WarpactError("\n  ".join(distinct))


# Faults of a single key, which pydantic finds.


def _describe(error: ErrorDetails) -> str:
    """One of pydantic's errors, as a path of keys and a fault."""
    path = [str(part) for part in error["loc"] if part != "[key]"]
    if error["type"] in ("extra_forbidden", "invalid_key"):
        key = path.pop()
        fault = _unexpected_key(key, _keys_at(path))
    elif error["type"] == "missing":
        key = path.pop()
        fault = f"needs {key!r}"
    else:
        fault = _wrong_value(error)
    place = ".".join(path) or "top level"
    return f"{place}: {fault}"


def _unexpected_key(key: str, known: list[str]) -> str:
    close = get_close_matches(key, known, n=1)
    if close:
        return f"{key!r} was unexpected (did you mean {close[0]!r}?)"
    return f"{key!r} was unexpected"


def _wrong_value(error: ErrorDetails) -> str:
    value = error["input"]
    if error["type"] == "value_error":  # One of our own validators raised it.
        return str(error["ctx"]["error"])
    if value is None:
        return "has no value"
    if error["type"] in ("model_type", "dict_type"):
        return f"{value!r} should be a mapping of keys to values"
    # pydantic says "Input should be ...", and the value takes the place of its first word.
    message = error["msg"].replace(" after validation", "")
    _, should, demand = message.rpartition("should")
    # A number from --config is still text here, and quotes would suggest that this is the fault.
    is_number = error["type"].startswith(("greater", "less", "finite"))
    shown = str(value) if is_number else repr(value)
    return f"{shown} {should}{demand}"


def _keys_at(path: Sequence[str]) -> list[str]:
    section: type[Section] = Schema
    for key in path:
        if key in section.model_fields:  # Otherwise it is a network's name.
            section = _section_in(section.model_fields[key].annotation) or section
    return list(section.model_fields)


def _section_in(annotation: Any) -> type[Section] | None:
    """The section that a type such as `dict[Name, NetworkEntry | None]` holds."""
    if isinstance(annotation, type(Section)):
        return annotation
    for argument in get_args(annotation):
        section = _section_in(argument)
        if section:
            return section
    return None


# Faults between several keys.


def _impossible_sizes(config: Config) -> Iterator[str]:
    for where, n, m, start in _sizes(config):
        try:
            check_size(n, m)
            check_start(n, m, start)
        except WarpactError as error:
            yield f"{where}: {error}"


def _sizes(config: Config) -> Iterator[tuple[str, int, int, str]]:
    """Each size that the config asks for: where, n, m and the start."""
    yield "fig1", config["fig1"]["n"], config["fig1"]["m"], "matching"
    for name in ("fig2", "theory", "landscape", "fig3"):
        section = config[name]
        m = edges_for(section["n"], section["mean_degree"])
        for start in section.get("starts", ["matching"]):
            yield name, section["n"], m, start
    for name in ("degree_sweep", "size_sweep"):
        sweep = config["fig4"][name]
        for n, mean_degree in product(sweep["n"], sweep["mean_degree"]):
            yield f"fig4.{name}", n, edges_for(n, mean_degree), "matching"


def _wrong_models(config: Config) -> Iterator[str]:
    yield from _clashes("models", config["models"], MODELS, "a built-in model")
    for model in config["table2"]["model"]:
        if model not in config["fig5"]["models"]:
            yield f"table2.model: {model} is not among fig5.models, whose networks Table 2 ranks"
    for section in ("survey", "histories"):
        for model in config[section]["models"] or []:
            if model in MODELS and MODELS[model].is_null_model:
                yield f"{section}.models: {model} is a null model, and so explains no network"


def _clashes(
    section: str, names: Iterable[str], reserved: Iterable[str], what: str
) -> Iterator[str]:
    """Names become the names of files, and a Mac takes Trade.csv and trade.csv for one file."""
    holders = {name.lower(): f"{what} has the name {name}" for name in reserved}
    for name in names:
        if name.lower() in holders:
            yield f"{section}.{name}: {holders[name.lower()]}. Names must differ in more than case"
        holders.setdefault(name.lower(), f"the name {name} is taken")


def _wrong_networks(config: Config) -> Iterator[str]:
    yield from _clashes("networks", config["networks"], BUNDLED, "a bundled network")
    own_histories = config["histories"]["own"]
    yield from _clashes("histories.own", own_histories, histories.names(), "a public record")
    for name in config["fig5"]["networks"] or []:
        if name not in config["networks"]:
            yield f"fig5.networks: {name} is not among the networks"
    if not members(config):
        yield "survey.domains: none of the survey's networks is left"
    if not config["networks"]:
        yield "networks: at least one is needed"
    fetched = {listed_as(name) for name in sources_of(config)}
    for name in sorted(set(config["data"]["required"]) - fetched):
        yield f"data.required: {name} is not among the networks"
