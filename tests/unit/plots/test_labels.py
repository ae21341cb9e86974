"""No label of any figure runs into another or off the page, and a style reaches all of them."""

import pandas as pd
import pytest

from plotted import FIGURES, TITLES, arguments_of, crowded, plotted, plotter, shown_labels, table
from warpact.measures.catalogue import STATISTICS
from warpact.models.catalogue import RULES
from warpact.plots.style import WIDTH, using_look
from warpact.studies.paper.published import published

COLUMN = 3.4
OWN = {
    "Enemy": r"Common enemy at $\oops{$",
    "Closed": "Closed (SHRINK, closure = 0.3)",
    "_low": "_low",
}
RENAMED = dict(zip(["KK", "KR", "KI"], OWN, strict=True))
NOTE = "The networks of Enemy have 40% fewer edges than were asked for, at a cost of $1 or $2."


def words_in(labels):
    return " ".join(" ".join(text.get_text() for text in labels).split())


@pytest.mark.parametrize("width", [WIDTH, COLUMN])
@pytest.mark.parametrize("name", FIGURES)
def test_labels_have_room(name, width):
    with using_look(None, width, {}, {}):
        figure = plotted(name)
        labels = shown_labels(figure)
    assert figure.get_figwidth() == width
    assert figure.get_figheight() < 10
    assert len(labels) > 2
    assert not crowded(figure, labels)


@pytest.mark.slow
@pytest.mark.parametrize("name", FIGURES)
def test_a_style_reaches_every_label(name, tmp_path):
    style = tmp_path / "journal.mplstyle"
    style.write_text("font.size: 12\nfont.family: DejaVu Serif\n")
    with using_look(str(style), WIDTH, {}, {}):
        figure = plotted(name)
        labels = shown_labels(figure)
    assert {text.get_fontfamily()[0] for text in labels} == {"DejaVu Serif"}
    assert min(text.get_fontsize() for text in labels) > 9.5
    assert not crowded(figure, labels)


def with_own_models(argument):
    if isinstance(argument, pd.DataFrame):
        return argument.replace({"rule": RENAMED, "model": RENAMED}).assign(size_note=NOTE)
    if isinstance(argument, list):
        return [RENAMED.get(item, item) for item in argument]
    return argument


@pytest.mark.parametrize("name", ["fig2", "fig3", "fig4", "fig5", "rivals"])
def test_own_models_go_by_their_titles(name):
    arguments = {key: with_own_models(value) for key, value in arguments_of(name).items()}
    with using_look(None, COLUMN, {}, OWN):
        figure = plotter(name)(**arguments)
        labels = shown_labels(figure)
    assert not crowded(figure, labels)
    for title in OWN.values():
        assert title in words_in(labels)
    assert words_in(labels).count(NOTE) == (name != "rivals")


@pytest.mark.parametrize(("count", "width"), [(1, COLUMN), (2, WIDTH), (len(STATISTICS), WIDTH)])
def test_fig4_shows_the_statistics_in_their_order(count, width):
    metrics = list(STATISTICS)[::-1][:count]
    points = table("fig4").query("metric == 'lcc'")
    with using_look(None, width, {}, {}):
        figure = plotted("fig4", points=pd.concat(points.assign(metric=key) for key in metrics))
        assert not crowded(figure, shown_labels(figure))
    labels = [" ".join(axes.get_ylabel().split()) for axes in figure.axes if axes.get_ylabel()]
    assert labels[:count] == [STATISTICS[key].label for key in metrics]


def test_fig3_without_a_power_law():
    figure = plotted("fig3", power_law=pd.DataFrame())
    assert not any(axes.get_legend() for axes in figure.axes)


def test_fig4_with_a_model_that_reaches_no_size():
    points = table("fig4")
    points.loc[points["rule"] == "KK", ["value", "sd"]] = float("nan")
    figure = plotted("fig4", points=points)
    assert not crowded(figure, shown_labels(figure))


def test_the_theory_needs_no_simulated_points():
    points = table("fig4").query("metric == 'lcc'").assign(rule="BA")
    _, lcc, clustering = plotted("theory", points=points).axes
    for axes in (lcc, clustering):
        curves = [line for line in axes.lines if len(line.get_xdata())]
        assert [curve.get_linestyle() for curve in curves] == ["-"] * 4


def test_the_landscape_leaves_out_a_network_that_lacks_its_statistics():
    figure = plotted("landscape", real=table("table1").assign(clustering=float("nan")))
    assert [text.get_text() for text in figure.legends[0].get_texts()] == list(RULES)


def test_fig5_names_a_missing_network_under_its_panels():
    realizations = table("fig5").query("network == 'war'")
    titles = [("war", "Wars"), ("bitcoin", "Coins")]
    figure = plotted("fig5", realizations=realizations, titles=titles)
    assert [axes.get_title("left") for axes in figure.axes] == ["Wars"]
    assert "Coins" in figure.get_supxlabel()

    figure = plotted("fig5", realizations=realizations.iloc[:0], titles=titles)
    assert not figure.axes
    assert "Wars and Coins" in figure.get_supxlabel()
    assert not crowded(figure, shown_labels(figure))


@pytest.mark.parametrize("width", [WIDTH, COLUMN])
def test_fig5_shows_the_papers_values_alone_where_we_have_none(width):
    papers = published("fig5")
    with using_look(None, width, {}, {}):
        figure = plotted("fig5", published=papers)
        assert not crowded(figure, shown_labels(figure))
    [alone] = [axes for axes in figure.axes if "only" in axes.get_title("left")]
    assert alone.get_title("left").startswith(dict(TITLES)["bitcoin"])
    models = table("fig5")["model"].unique()
    marked = {models[int(line.get_ydata()[0])]: line.get_xdata()[0] for line in alone.lines}
    assert marked == dict(papers.query("network == 'bitcoin'")[["model", "mean"]].to_numpy())
    assert "the paper's mean" in figure.legends[0].get_texts()[1].get_text()
