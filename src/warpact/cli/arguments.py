"""The commands' arguments and help."""

from argparse import ArgumentParser, BooleanOptionalAction, RawDescriptionHelpFormatter
from importlib.metadata import version
from textwrap import dedent
from typing import Any

from warpact.labels import MEASURE_NAMES

MODELS = """
models given only n and m:
  KK KR KI RR  the war pact model; the letters say how each of the two merging
               nodes is drawn: by degree (K), inverse degree (I) or at random (R)
  ER GNP       Erdos-Renyi, with m edges or as G(n, p)
  BA WS        Barabasi-Albert, Watts-Strogatz
  COPY HK      the copying model, Holme-Kim
"""
BORROWING = """
models given more of the network:
  REWIRE       its edges swapped at random, its degrees kept
  SBM          a degree-corrected blockmodel fitted to it (needs graph-tool)
"""
FILE = "an edge list, CSV, Pajek, GML, GraphML or Matrix Market file, or - for standard input"


def parser() -> ArgumentParser:
    top = ArgumentParser(
        "warpact",
        description="The war pact model of shrinking networks: which model explains yours?",
        epilog="examples:\n  warpact fit friends.csv -o fit\n  warpact fit --help",
        formatter_class=RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"warpact {version('warpact')}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, examples: str, models: str = "") -> ArgumentParser:
        lines = "".join(
            f"\n  warpact {name} {line}" for line in dedent(examples).strip().splitlines()
        )
        return commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"{models}\nexamples:{lines}".lstrip(),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    examples = "KR --nodes 1000 --edges 5000 --seed 1 -o kr.csv\nWS -n 100 -m 300 --rewiring 0.2"
    _generate(command("generate", "draw a network from a model", examples, MODELS))
    examples = "friends.csv\ntrade.txt.gz --multigraph --json"
    _stats(command("stats", "print a network's statistics", examples))
    examples = "before.csv after.graphml"
    _compare(command("compare", "measure how far apart two networks are", examples))
    examples = "friends.csv -o fit\nfriends.csv --models KR,ER,HK --realizations 500 --json"
    _fit(
        command(
            "fit",
            "rank the models by how near they come to a network",
            examples,
            MODELS + BORROWING,
        )
    )
    examples = "--cores 2\n--cores 2 --directory run paper --config seed=7\n--cores 2 --resume"
    _reproduce(
        command("reproduce", "run the paper's workflow; other arguments go to Snakemake", examples)
    )
    return top


def _generate(command: ArgumentParser) -> None:
    add = command.add_argument
    add("model", type=str.upper, metavar="MODEL", help="see below")
    add("-n", "--nodes", type=whole_number, required=True, metavar="N")
    add("-m", "--edges", type=whole_number, required=True, metavar="M")
    _seed(command)
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="the extension picks the format: .txt, .csv, .tsv, .net, .gml, .graphml or .mtx, "
        "with .gz if you like (default: an edge list on standard output)",
    )
    _json(command)
    add = command.add_argument_group("options of the models").add_argument
    add("--start", choices=["matching", "random", "tree"], help="war pact (default: matching)")
    add("--weight", choices=["degree", "size"], help="war pact (default: degree)")
    add("--rewiring", type=float, metavar="P", help="WS (default: 0.05)")
    add("--lattice", choices=["exact", "rounded"], help="WS (default: exact)")
    add("--copying", type=float, metavar="P", help="COPY (default: 0.8)")
    add("--triads", type=float, metavar="P", help="HK (default: 0.5)")


def _stats(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help=FILE)
    _seed(command)
    runs = "runs that the modularity is the mean of (default: 100, and fewer past 20,000 edges)"
    command.add_argument("--leiden-runs", type=whole_number, metavar="R", help=runs)
    _measuring(command, "find exact distances, however long that takes")


def _compare(command: ArgumentParser) -> None:
    command.add_argument("first", metavar="A", help=FILE)
    command.add_argument("second", metavar="B", help="another")
    _measuring(command)


def _fit(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", metavar="FILE", help=FILE)
    add(
        "--models",
        type=lambda text: _listed(text.upper()),
        metavar="A,B",
        help="see below (default: all but GNP)",
    )
    add(
        "--realizations",
        type=whole_number,
        default=100,
        metavar="R",
        help="of each model (default: 100)",
    )
    add("--measure", choices=MEASURE_NAMES, default="portrait", help="(default: portrait)")
    _seed(command)
    add("-o", "--output", metavar="DIR", help="write tables, figures and report.html there")
    _measuring(command)


def _reproduce(command: ArgumentParser) -> None:
    add = command.add_argument
    add("-c", "--cores", metavar="N", help="(default: all)")
    add("-d", "--directory", default=".", metavar="DIR", help="where to work (default: here)")
    add("--resume", action="store_true", help="finish a run that was killed; none may be running")


def _measuring(command: ArgumentParser, force: str = "go on, even if it would take hours") -> None:
    command.add_argument("--cores", type=whole_number, metavar="N", help="(default: all)")
    command.add_argument("--force", action="store_true", help=force)
    _json(command)
    add: Any = command.add_argument_group("reading files").add_argument
    add("--multigraph", action="store_true", help="keep parallel edges: each line is an edge")
    add("--separator", metavar="C", help="one character, or tab or space")
    add("--header", action=BooleanOptionalAction, help="whether the first line names the columns")
    add("--columns", type=_listed, metavar="A,B", help="an edge's ends, by name or number from 1")
    add("--hash-sign", choices=["name", "comment"], help="what a line such as #a,b begins with")


def _seed(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=int, default=0, metavar="S", help="(default: 0)")


def _json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print one JSON object")


def whole_number(text: str) -> int:
    """1000, 1_000 or 1e3. argparse quotes this function's name in its errors."""
    mantissa, _, exponent = text.lower().partition("e")
    if exponent and not float(text).is_integer():
        raise ValueError(text)
    return int(float(text)) if exponent else int(mantissa)


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
