"""Each command is a module with a docstring, `EXAMPLES`, `add_arguments` and `run`.

Every command is loaded for --help. So its module imports numba, pandas and the like only in `run`.
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib.metadata import version
from types import ModuleType

from warpact.cli import compare, dynamics, fit, generate, reproduce, sample, shrink, stats

# Each command, with its page of the manual.
COMMANDS = {
    generate: "docs/models.md",
    shrink: "docs/models.md",
    stats: "docs/files.md",
    compare: "docs/files.md",
    fit: "docs/fit.md",
    sample: "docs/fit.md",
    dynamics: "docs/dynamics.md",
    reproduce: "docs/workflow.md",
}
EPILOG = """\
examples:
  warpact reproduce paper
  warpact fit network.csv -o fit
  warpact fit --help

In the manual, start with docs/tutorial.md. docs/files.md says how files are read."""


def parser() -> ArgumentParser:
    top = ArgumentParser(
        "warpact",
        description="Reproduce the paper on the war pact model of shrinking networks,\n"
        "or apply its methods to your own networks.",
        epilog=EPILOG,
        formatter_class=RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"warpact {version('warpact')}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for module, page in COMMANDS.items():
        name = module.__name__.removeprefix("warpact.cli.")
        sentence = module.__doc__ or ""
        command = commands.add_parser(
            name,
            help=_as_phrase(sentence),
            description=sentence,
            epilog=_epilog(name, module, page),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run, parser=command)
    return top


def _as_phrase(sentence: str) -> str:
    """Without the capital and the full stop, as argparse writes its own help."""
    return sentence[:1].lower() + sentence[1:].removesuffix(".")


def _epilog(name: str, module: ModuleType, page: str) -> str:
    examples = [f"  warpact {name} {example}" for example in module.EXAMPLES]
    return "\n".join(["examples:", *examples, "", f"In the manual: {page}"])
