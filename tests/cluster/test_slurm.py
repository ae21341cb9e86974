"""`make test-cluster` runs this against a real SLURM."""

import re

from runs import ROOT, with_own_survey


def test_a_cluster_gives_the_bytes_of_a_local_run(small_run, small_survey, tmp_path):
    folder = with_own_survey(tmp_path / "run")
    cold_cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    # Only for a test: on a real cluster, so short a wait can make a run wait for ever.
    impatient = ["--slurm-init-seconds-before-status-checks", "5"]
    profile = ["--profile", ROOT / "workflow/profiles/slurm"]
    output = folder.run("all", "survey", *profile, *impatient, env=cold_cache)
    assert folder.tables() == small_run.tables() | small_survey.tables()
    submitted = set(re.findall(r"submitted with SLURM jobid.*rule_(\w+)", output))
    assert {"fig3", "fig4_batch", "fig5_batch", "rivals_batch", "table1_row"} <= submitted
    assert re.search(r"submitted with SLURM jobid.*rule_rivals_batch/survey", output)
    assert not submitted & {"fetch", "network", "table1", "plot_fig5", "report_page"}
