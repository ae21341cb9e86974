"""The flags and the help that follow from the models' declarations."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from warpact.cli.common import chosen, comma_separated
from warpact.models.catalogue import MODELS
from warpact.models.declaration import Parameter
from warpact.support.errors import WarpactError, check_choice
from warpact.support.users_code import names_a_function


def model_names(text: str) -> list[str]:
    """Built-in models, in either letter case, and functions named as file.py:function."""
    return [name if names_a_function(name) else name.upper() for name in comma_separated(text)]


def describe(models: Sequence[str]) -> str:
    """The list of models that ends a command's help."""
    lines = ["models:"]
    for name in models:
        model = MODELS[name]
        label = f"  {name:7} "
        lines += textwrap.wrap(
            f"{model.title}: {model.help}",
            width=79,
            initial_indent=label,
            subsequent_indent=" " * len(label),
        )
    return "\n".join(lines)


def parameters_of(models: Sequence[str]) -> dict[str, dict[str, Parameter]]:
    """For each parameter's name, the models that have it."""
    found: dict[str, dict[str, Parameter]] = {}
    for name in models:
        for parameter in MODELS[name].parameters:
            found.setdefault(parameter.name, {})[name] = parameter
    return found


def add_parameters(command: ArgumentParser, models: Sequence[str], tuned: bool = False) -> None:
    """Add a flag for each parameter. If they are `tuned`, a flag may give a range."""
    about = "X fixes one in every model that has it, and LOW:HIGH is the range to tune it in"
    group = command.add_argument_group("parameters of the models", about if tuned else None)
    for name, owners in parameters_of(models).items():
        parameter = next(iter(owners.values()))
        flag = f"--{name.replace('_', '-')}"
        default = "tuned" if tuned and parameter.tuning_range else _defaults_text(owners)
        text = f"{', '.join(owners)}: {parameter.help} (default: {default})"
        if parameter.choices:
            group.add_argument(flag, choices=parameter.choices, help=text)
        elif tuned:
            group.add_argument(flag, type=number_or_range, metavar="X", help=text)
        else:
            group.add_argument(flag, type=float, metavar="X", help=text)


def _defaults_text(owners: dict[str, Parameter]) -> str:
    defaults = [str(parameter.default) for parameter in owners.values()]
    return " or ".join(dict.fromkeys(defaults))


def number_or_range(text: str) -> float | tuple[float, ...]:
    """0.5 or 0.2:0.9. argparse quotes this function's name in its errors."""
    if ":" in text:
        return tuple(float(end) for end in text.split(":"))
    return float(text)


def chosen_parameters(arguments: Namespace, models: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Each model's parameters. A flag holds for every one of the models that has it."""
    built_in = [model for model in models if not names_a_function(model)]
    for model in built_in:
        check_choice("model", model, MODELS)
    owners = parameters_of(built_in)
    flags = chosen(arguments, parameters_of(list(MODELS)))
    by_model: dict[str, dict[str, Any]] = {}
    for name, value in flags.items():
        if name not in owners:
            raise WarpactError(f"none of the chosen models has the parameter {name}")
        for model in owners[name]:
            by_model.setdefault(model, {})[name] = value
    return by_model
