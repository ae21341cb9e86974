"""What the workflow asks of Snakemake beyond its documented language."""

import pytest
import snakemake.api  # noqa: F401 (Its parts can be imported only in the order that this does.)
from snakemake.scheduling.job_scheduler import JobScheduler

from warpact.pipeline.internals import check_names


def test_a_snakemake_without_a_name_that_we_rely_on_is_refused(monkeypatch):
    check_names()
    monkeypatch.delattr(JobScheduler, "job_selector")
    with pytest.raises(SystemExit, match="job_selector, which Snakemake 9"):
        check_names()
