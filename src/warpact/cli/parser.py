"""Each command is a module with a docstring, `EXAMPLES`, `add_arguments` and `run`."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib.metadata import version

from warpact.cli import compare, dynamics, fit, generate, reproduce, sample, shrink, stats

COMMANDS = [generate, shrink, stats, compare, fit, sample, dynamics, reproduce]


def parser() -> ArgumentParser:
    top = ArgumentParser(
        "warpact",
        description="The war pact model of shrinking networks: which model explains yours?",
        epilog="examples:\n  warpact fit friends.csv -o fit\n  warpact fit --help",
        formatter_class=RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"warpact {version('warpact')}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for module in COMMANDS:
        name, summary = module.__name__.rpartition(".")[2], module.__doc__ or ""
        command = commands.add_parser(
            name,
            help=summary[:1].lower() + summary[1:-1],
            description=summary,
            epilog="examples:" + "".join(f"\n  warpact {name} {line}" for line in module.EXAMPLES),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run, parser=command)
    return top
