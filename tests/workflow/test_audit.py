import re

from runs import default_config, published
from warpact.studies.audit.topics import TOPICS
from warpact.studies.audit.verdicts import VERDICTS


def test_every_published_value_has_a_verdict(full_run):
    audit = full_run.table("audit")
    assert audit["id"].is_unique
    assert set(audit["topic"]) == set(TOPICS)
    assert set(audit["verdict"]) == set(VERDICTS)
    rows = audit["topic"].value_counts()
    assert rows["table1"] == published("table1").iloc[:, 1:].size
    assert (rows["fig4"], rows["fig5.mean"]) == (24, len(published("fig5")))
    checked = audit["verdict"] != "not checked"
    assert audit.loc[checked, ["measured", "tolerance"]].notna().all(axis=None)
    assert audit.loc[~checked, "id"].str.contains("bitcoin").all()


def test_no_input_counts_as_an_agreement(full_run):
    audit = full_run.table("audit")
    assert "reproduced" not in set(audit.loc[audit["topic"] == "table1", "verdict"])
    assert not audit["id"].str.fullmatch(r"table2\.\w+\.(n|m|mean_degree)").any()


def test_a_small_run_is_neither_for_nor_against_the_paper(small_run):
    audit = small_run.table("audit")
    assert set(audit["verdict"]) == {"not checked", "undecided"}
    assert audit["note"].notna().all()


def test_the_report_stands_alone(full_run):
    page = (full_run / "results/report.html").read_text()
    assert all(source.startswith("data:image/png") for source in re.findall(r'src="([^"]*)', page))
    assert not re.search(r"<(script|link)|url\(", page)
    assert set(re.findall(r'href="#([^"]*)', page)) == set(re.findall(r' id="([^"]*)', page))
    assert default_config()["networks"]["war"]["source"]["sha256"] in page


def test_a_users_title_stays_text(small_run):
    assert "&lt;b&gt;50%" in (small_run / "results/report.html").read_text()
    assert "<b>" not in (small_run / "results/report.html").read_text()
    assert (
        r"Toy \$1 \& \<b\>50%\</b\> a_b \| \*c\*" in (small_run / "results/table1.md").read_text()
    )
    assert r"Toy \$1 \& \textless{}b" in (small_run / "results/table1.tex").read_text()


def test_snakemakes_own_report_has_the_captions(finished):
    finished.run("--report", "snakemake.html")
    assert "The pair about to merge is filled" in (finished / "snakemake.html").read_text()
