"""`make test-cluster` runs this against a real SLURM."""

import re

from runs import ROOT, copy_of_example, with_own_survey

PROFILE = ["--profile", ROOT / "workflow/profiles/slurm"]
# This is only for a test. On a real cluster, so short a wait can make a run wait for ever.
IMPATIENT = ["--slurm-init-seconds-before-status-checks", "5"]


def test_the_example_gives_the_bytes_of_a_local_run(tmp_path):
    """It has a user's model, which the jobs load, and stored portraits in place of raw files."""
    local = copy_of_example(tmp_path / "local")
    cluster = copy_of_example(tmp_path / "cluster")
    for folder in (local, cluster):
        folder.change(networks={"trade": None, "friends": None}, fig5={"networks": None})
    local.run("results/table2.csv")
    output = cluster.run("results/table2.csv", *PROFILE, *IMPATIENT, "--config", "batch_size=20")
    assert re.search(r"submitted with SLURM jobid.*rule_fig5_batch/war_Enemy", output)
    assert cluster.tables() == local.tables()


def test_a_cluster_gives_the_bytes_of_a_local_run(small_run, small_survey, tmp_path):
    folder = with_own_survey(tmp_path / "run")
    folder.change(survey={"domains": []})  # Only our own networks, which need no download.
    cold_cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    output = folder.run("all", "survey", *PROFILE, *IMPATIENT, env=cold_cache)
    assert folder.tables() == small_run.tables() | small_survey.tables()
    submitted = set(re.findall(r"submitted with SLURM jobid.*rule_(\w+)", output))
    assert {"fig3", "fig4_batch", "fig5_batch", "rivals_batch", "table1_row"} <= submitted
    assert re.search(r"submitted with SLURM jobid.*rule_rivals_batch/survey", output)
    assert not submitted & {"fetch", "network", "table1", "plot_fig5", "report_page"}
