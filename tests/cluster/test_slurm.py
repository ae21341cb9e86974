"""`make test-cluster` runs this against a real SLURM."""

import re

from runs import ROOT, SMALL, Folder


def test_a_cluster_gives_the_bytes_of_a_local_run(small_run, tmp_path):
    folder = Folder(tmp_path / "run", SMALL)
    cold_cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    # Only for a test: on a real cluster, so short a wait can make a run wait for ever.
    impatient = ["--slurm-init-seconds-before-status-checks", "5"]
    output = folder.run("--profile", ROOT / "workflow/profiles/slurm", *impatient, env=cold_cache)
    assert folder.tables() == small_run.tables()
    submitted = set(re.findall(r"submitted with SLURM jobid.*rule_(\w+)", output))
    assert {"fig3", "fig4_batch", "fig5_batch", "rivals_batch", "table1_row"} <= submitted
    assert not submitted & {"fetch", "network", "table1", "plot_fig5", "report_page"}
