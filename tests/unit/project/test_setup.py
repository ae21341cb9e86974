"""Which route `make` takes to an environment, with stand-ins for the tools; and its launcher."""

import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from runs import ROOT
from systems import needs_posix
from warpact import UnreachableError
from warpact.pipeline.launch import snakemake_arguments
from warpact.support.optional import check_graph_tool_version

# Records its arguments and the lists that they name, and stands in for the new Python too.
CONDA = """#!/bin/sh
[ "$1" != --version ] || exit 0
echo "$0 $*" >> "$CALLS"
for last; do :; done
cat "$last" >> "$CALLS.lists"
[ "$1" != create ] || { mkdir -p .venv/bin && cp "$0" .venv/bin/python; }
"""
MAMBA_1 = '#!/bin/sh\necho mamba 1.5.6\n[ "$1" = --version ] || echo "$PWD"\n'
TOO_NEW = '#!/bin/sh\n[ "$1" = --version ] && echo Python 3.99\n'


@pytest.fixture
def create(tmp_path):
    (path := tmp_path / "bin").mkdir()
    for tool in ["cat", "cp", "dirname", "grep", "mkdir", "mktemp", "rm", "sed", "uname"]:
        (path / tool).symlink_to(shutil.which(tool))

    def run(tools, **variables):
        for name, script in tools.items():
            (tmp_path / name).write_text(script)
            (tmp_path / name).chmod(0o755)
        files = [ROOT / "envs" / name for name in ("linux-64.yaml", "requirements.txt")]
        return subprocess.run(
            ["/bin/sh", ROOT / "envs/create.sh", ".venv", *files],
            cwd=tmp_path,
            env={"PATH": str(path), "CALLS": str(tmp_path / "calls"), **variables},
            capture_output=True,
            text=True,
        )

    return run


@needs_posix
@pytest.mark.parametrize(
    ("tool", "variables"),
    [
        ("bin/mamba", {}),
        ("bin/conda", {"CONDA": "/usr"}),
        ("my micromamba", {"MAMBA_EXE": "./my micromamba"}),
        ("conda", {"CONDA_EXE": "./conda"}),
    ],
)
def test_any_conda_installs_every_pin_from_conda_forge(create, tmp_path, tool, variables):
    done = create({tool: CONDA}, **variables)
    assert done.returncode == 0, done.stderr
    assert f"{tool}, from conda-forge" in done.stdout
    calls = (tmp_path / "calls").read_text()
    assert f"{tool} create --yes --quiet --override-channels --channel conda-forge" in calls
    *conda, pip = yaml.safe_load((ROOT / "envs/linux-64.yaml").read_bytes())["dependencies"]
    assert (tmp_path / "calls.lists").read_text().split() == conda + pip["pip"]


@needs_posix
def test_mamba_1_hands_over_to_its_conda(create, tmp_path):
    done = create({"bin/mamba": MAMBA_1, "bin/conda": CONDA})
    assert f"with {tmp_path}/bin/conda" in done.stdout


@needs_posix
def test_a_python_without_wheels_is_refused_before_anything_is_deleted(create, tmp_path):
    (tmp_path / ".venv").mkdir()
    done = create({"bin/python3": TOO_NEW, "bin/conda": CONDA}, CONDA="")
    assert done.returncode == 1
    assert "python3 is Python 3.99. Install micromamba" in done.stderr
    assert (tmp_path / ".venv").exists()


@pytest.mark.parametrize("arguments", [["--profile", "slurm"], ["--profile=slurm"]])
def test_a_shipped_profile_goes_by_its_name(arguments):
    command = snakemake_arguments(Path(), None, arguments)
    assert command[-2:] == ["--profile", str(ROOT / "workflow/profiles/slurm")]
    assert "--cores" not in command


def test_the_slurm_profile_keeps_the_plugins_own_wait():
    profile = yaml.safe_load((ROOT / "workflow/profiles/slurm/config.yaml").read_bytes())
    assert "slurm-init-seconds-before-status-checks" not in profile


@pytest.mark.parametrize("version", ["2.45", "3.0"])
def test_graph_tool_is_bounded(version):
    check_graph_tool_version("2.98 (commit 4f33d8da, )")
    with pytest.raises(UnreachableError, match=f"not {version}: install"):
        check_graph_tool_version(f"{version} (commit 4f33d8da, )")
