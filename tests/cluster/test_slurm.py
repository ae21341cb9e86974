"""`make test-cluster` runs this against a real SLURM."""

import re
from copy import deepcopy

from runs import ROOT, SMALL, Folder, with_own_survey

PROFILE = ["--profile", ROOT / "workflow/profiles/slurm"]
# This is only for a test. On a real cluster, so short a wait can make a run wait for ever.
IMPATIENT = ["--slurm-init-seconds-before-status-checks", "5"]


def test_a_file_that_cannot_be_downloaded_stops_a_cluster(tmp_path):
    config = deepcopy(SMALL)
    del config["networks"]["war"]
    output = Folder(tmp_path, config).run("results/table1.csv", *PROFILE, *IMPATIENT, fails=True)
    assert "could not be downloaded.\nwar is not available" in output
    assert "submitted with SLURM" not in output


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
