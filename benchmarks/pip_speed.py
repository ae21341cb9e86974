"""Times each command as pip installs it beside conda's environment, and fills docs/accuracy.md.

Run it with conda's Python, and give it the Python of an installation that has only wheels. The two
take turns, and processor time counts, so other work on the machine slows both alike.
"""

import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import warpact
from blocks import ROOT, fill
from warpact.reports.markup import Table

RAW = Path(os.environ.get("WARPACT_MIRROR") or ROOT / "data/raw").absolute()
INTERNET = RAW / "as19980101.txt"
LEAST_SECONDS = 12  # Quick work is repeated for this long in all, and its best time counts.
# pip has no graph-tool, so `fit` is given only models that both installations have.
COMMANDS = {
    "generate, KR with 500,000 edges": "generate KR -n 100000 -m 500000 -o kr.csv",
    "shrink, the Internet map": "shrink {internet} -n 1000 -o shrunken.csv",
    "stats, the Internet map": "stats {internet} --cores 1",
    "compare, the Internet map with KR": "compare {internet} {inputs}/kr.csv --cores 1",
    "fit, the Internet map by four models": (
        "fit {internet} --models KR,BA,ER,REWIRE --cores 1 -o fit"
    ),
    "sample, 100 networks by KR": "sample {internet} --model KR --count 100 --cores 1 -o samples",
    "dynamics, 1,000 merges": "dynamics {inputs}/kr.csv --merges {inputs}/merges.csv",
    "reproduce, the target paper": "reproduce --cores 1 paper",
}


def write_inputs(folder):
    warpact.write(warpact.generate("KR", 3213, 5624, seed=1).simple(), folder / "kr.csv")
    history = warpact.shrink(warpact.read(folder / "kr.csv"), 2213, seed=1)
    history.merges.to_csv(folder / "merges.csv", index=False)


def seconds_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def processor_seconds(python, arguments):
    before = seconds_of_children()
    with TemporaryDirectory() as folder:
        command = [python, "-m", "warpact", *arguments]
        subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return seconds_of_children() - before


def row(title, arguments, pips_python):
    if arguments[0] != "reproduce":  # The first run compiles. The workflow is too long to repeat.
        for python in (sys.executable, pips_python):
            processor_seconds(python, arguments)
    under_conda = []
    under_pip = []
    while sum(under_conda + under_pip) < LEAST_SECONDS:
        under_conda.append(processor_seconds(sys.executable, arguments))
        under_pip.append(processor_seconds(pips_python, arguments))
    conda, pip = min(under_conda), min(under_pip)
    cells = [title, f"{conda:.3g} s", f"{pip:.3g} s", f"{pip / conda:.2f}"]
    print(*cells, sep="; ", flush=True)
    return cells


def main():
    [pips_python] = sys.argv[1:]
    os.environ.update(WARPACT_MIRROR=str(RAW), WARPACT_OFFLINE="1")
    rows = []
    with TemporaryDirectory() as inputs:
        write_inputs(Path(inputs))
        for title, command in COMMANDS.items():
            arguments = [word.format(internet=INTERNET, inputs=inputs) for word in command.split()]
            rows.append(row(title, arguments, Path(pips_python).absolute()))
    table = Table("", ["Command", "conda", "pip", "Ratio"], rows)
    fill("docs/accuracy.md", "speed-pip", table.markdown())


if __name__ == "__main__":
    main()
