"""The flags and the help that follow from the models' declarations."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from warpact.cli.common import chosen
from warpact.models.catalogue import MODELS
from warpact.models.declaration import Parameter
from warpact.support.errors import WarpactError, check_choice


def describe(models: Sequence[str]) -> str:
    lines = (
        textwrap.fill(
            f"{MODELS[name].title}: {MODELS[name].help}",
            width=79,
            initial_indent=f"  {name:7} ",
            subsequent_indent=" " * 10,
        )
        for name in models
    )
    return "\n".join(["models:", *lines])


def parameters_of(models: Sequence[str]) -> dict[str, dict[str, Parameter]]:
    """For each parameter's name, the models that have it."""
    found: dict[str, dict[str, Parameter]] = {}
    for name in models:
        for parameter in MODELS[name].parameters:
            found.setdefault(parameter.name, {})[name] = parameter
    return found


def add_parameters(command: ArgumentParser, models: Sequence[str], tuned: bool = False) -> None:
    about = "X fixes one in every model that has it, and LOW:HIGH is the range to tune it in"
    group = command.add_argument_group("parameters of the models", about if tuned else None)
    for name, owners in parameters_of(models).items():
        parameter = next(iter(owners.values()))
        defaults = " or ".join(dict.fromkeys(str(each.default) for each in owners.values()))
        default = "tuned" if tuned and parameter.tuning_range else defaults
        group.add_argument(
            f"--{name.replace('_', '-')}",
            type=str if parameter.choices else number_or_range if tuned else float,
            choices=parameter.choices or None,
            metavar=None if parameter.choices else "X",
            help=f"{', '.join(owners)}: {parameter.help} (default: {default})",
        )


def number_or_range(text: str) -> float | tuple[float, ...]:
    """0.5 or 0.2:0.9. argparse quotes this function's name in its errors."""
    return tuple(map(float, text.split(":"))) if ":" in text else float(text)


def chosen_parameters(arguments: Namespace, models: Sequence[str]) -> dict[str, dict[str, Any]]:
    """A flag holds for every one of the models that has its parameter."""
    for model in models:
        check_choice("model", model, MODELS)
    owners, found = parameters_of(models), defaultdict[str, dict[str, Any]](dict)
    for name, value in chosen(arguments, parameters_of(list(MODELS))).items():
        if name not in owners:
            raise WarpactError(f"none of the chosen models has the parameter {name}")
        for model in owners[name]:
            found[model][name] = value
    return found
