"""The flags and the help that follow from the models' declarations."""

import textwrap
from argparse import ArgumentParser
from collections.abc import Sequence

from warpact.models.catalogue import MODELS
from warpact.models.declaration import Parameter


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
    group = command.add_argument_group("parameters of the models")
    for name, owners in parameters_of(models).items():
        parameter = next(iter(owners.values()))
        default = "tuned" if tuned and parameter.tuning_range else parameter.default
        group.add_argument(
            f"--{name.replace('_', '-')}",
            type=str if parameter.choices else float,
            choices=parameter.choices or None,
            metavar=None if parameter.choices else "X",
            help=f"{', '.join(owners)}: {parameter.help} (default: {default})",
        )
