"""Compares a run with tests/baseline/. As a script (`make baseline`), renews the baseline."""

import shutil
from pathlib import Path

import pandas as pd
from matplotlib.testing.compare import compare_images

from blocks import save_at_half_size

BASELINE = Path(__file__).parent / "baseline"
DIFFERENCES = Path(__file__).parent / "differences"
# The tests' run fits no rivals to these, which would take a fifth of its time.
SLOW_RIVALS = ["gt_polblogs", "gt_netscience", "gt_power"]
IMAGE_TOLERANCE = 0.5  # root mean square, in levels of 255


def check_table(table):
    ours = pd.read_csv(table)
    expected = pd.read_csv(BASELINE / table.name)
    if table.name.startswith("rivals"):
        expected = expected[~expected["network"].isin(SLOW_RIVALS)].reset_index(drop=True)
    pd.testing.assert_frame_equal(ours, expected, rtol=1e-6, atol=1e-9, obj=table.name)


def check_image(figure, name, differences=DIFFERENCES):
    """On failure, leaves the new image and its difference from the old in `differences`."""
    differences.mkdir(exist_ok=True)
    ours = differences / name
    save_at_half_size(figure, ours)
    complaint = compare_images(str(BASELINE / name), str(ours), IMAGE_TOLERANCE)
    assert complaint is None, complaint
    ours.unlink()


def figures_of(run):
    """The figures that the baseline keeps, by their names there. The README shows the last."""
    figures = {file.name: file for file in run.glob("figures/*.png")}
    return figures | {"published_fig5.png": run / "figures/published/fig5.png"}


def renew(run):
    shutil.rmtree(BASELINE)
    BASELINE.mkdir()
    tables = {file.name: file for file in run.glob("results/*.csv")}
    for name, file in (tables | figures_of(run)).items():
        if name.startswith(("survey", "histories")):
            continue  # these are no part of the default target
        if file.suffix == ".png":
            save_at_half_size(file, BASELINE / name)
        else:
            shutil.copyfile(file, BASELINE / name)


if __name__ == "__main__":
    renew(Path(__file__).parents[1])
