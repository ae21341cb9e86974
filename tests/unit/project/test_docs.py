import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import quoted
import warpact
from blocks import filled
from runs import ROOT, default_config


def test_quoted_results_are_the_baselines():
    for page, name, text in quoted.blocks():
        assert filled(page, name, text) == (ROOT / page).read_text("utf-8"), "run make baseline"


def test_every_public_name_and_config_key_is_documented():
    api, config = ((ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("api", "workflow"))
    assert not [name for name in warpact.__all__ if f"`{name}" not in api]
    for section, keys in default_config().items():
        names = [f"{section}.{key}" for key in keys] if isinstance(keys, dict) else [section]
        assert section == "networks" or all(f"`{name}" in config for name in names), names


def follow(page, folder):
    """Run a page's code as a reader would, and return all that it printed."""
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"}
    printed = ""
    for language, code in re.findall(r"(?s)```(sh|python)\n(.*?)```", page):
        program = ["sh", "-ec"] if language == "sh" else [sys.executable, "-c"]
        done = subprocess.run([*program, code], cwd=folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        printed += done.stdout + done.stderr
    return printed


@pytest.mark.slow
def test_the_tutorial(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text("utf-8")
    printed = follow(page, tmp_path)
    for shown in re.findall(r"(?s)```text\n(.*?)```", page):
        assert shown in printed
    for file in ("fit/ranking.png", "fit/report.html", "mine/ranking.pdf", "changes/report.html"):
        assert (tmp_path / file).stat().st_size


@pytest.mark.slow
def test_the_readmes_commands_for_your_own_network(tmp_path):
    _, _, section = (ROOT / "README.md").read_text("utf-8").partition("## Your own network")
    assert "KR best predicts the later merges" in " ".join(follow(section, tmp_path).split())
