"""The study of real merges is built when its records can be had, and left out when not."""

from runs import SMALL, Folder, default_config

STUDY = {"alliances": default_config()["alliances"] | {"other_windows": [], "other_offsets": []}}


def test_it_is_left_out_until_its_files_are_there(finished, raw_files):
    finished.change(**STUDY)
    assert "Left out: alliances.pacts is not available: put atop_alliance.rda" in finished.run()
    assert not (finished / "results/alliances.csv").exists()
    assert "Left out: the records of pacts" in (finished / "results/report.html").read_text()

    rules = finished.rules_run(env={"WARPACT_MIRROR": str(raw_files)})
    assert rules == {"fetch", "alliances", "plot_alliances", "report_page"}
    merges = finished.table("alliances").loc[0, "pair_merges"]
    page = (finished / "results/report.html").read_text()
    assert f"were {merges} merges of two alliances" in page
    assert STUDY["alliances"]["sources"]["pacts"]["sha256"] in page

    finished.change(alliances={"window": 5})
    assert finished.rules_due() == {"alliances", "plot_alliances", "report_page"}


def test_it_can_be_required(tmp_path):
    folder = Folder(tmp_path, SMALL | STUDY)
    folder.change(data={"required": ["alliances"]})
    assert "lists alliances under data.required" in folder.run("raw_data", fails=True)


def test_a_users_files_are_safe_from_it(tmp_path, raw_files):
    (tmp_path / "results").mkdir()
    (tmp_path / "results/alliances.csv").write_text("mine")
    folder = Folder(tmp_path, SMALL | STUDY)
    mirror = {"WARPACT_MIRROR": str(raw_files)}
    output = folder.run("figures/alliances.png", fails=True, env=mirror)
    assert "would replace or compute from files that it did not make" in output
    assert "results/alliances.csv" in output
    assert (tmp_path / "results/alliances.csv").read_text() == "mine"
