"""Styles, colours, markers, formats and missing characters."""

import re
import time

import pytest
from matplotlib.colors import to_hex
from matplotlib.markers import MarkerStyle

from warpact import WarpactError
from warpact.models.catalogue import MODELS
from warpact.plots.formats import UNDATED
from warpact.plots.style import WIDTH, Figure, check_look, marks, styled, using_look

OWN = {f"Own{number}": "" for number in range(30)}


def shape_of(model):
    style = MarkerStyle(marks(model)["marker"])
    return style.get_transform().transform(style.get_path().vertices).round(3).tobytes()


def test_every_model_has_a_colour_and_a_marker_of_its_own():
    models = [*MODELS, *OWN, "undeclared"]
    with using_look(None, WIDTH, {"Own3": "navy", "Own4": marks("BA")["color"]}, OWN):
        colours = {model: to_hex(marks(model)["color"]) for model in models}
        shapes = {shape_of(model) for model in models}
    assert len(set(colours.values())) == len(shapes) == len(models)
    assert colours["Own3"] == "#000080"
    assert colours["KR"] == "#eb8a45"


def test_a_model_looks_the_same_whichever_others_are_shown():
    with using_look(None, WIDTH, {}, OWN):
        alone = marks("Own5")
    with using_look(None, WIDTH, {}, OWN):
        among_others = {model: marks(model) for model in reversed(OWN)}
    assert among_others["Own5"] == alone


@styled()
def figure_with(title):
    figure = Figure(height=1)
    axes = figure.add_subplot(title=title)
    axes.fill_between([0, 1], 0, 1, color="red", alpha=0.2)
    return figure


def test_files_repeat_byte_for_byte(tmp_path):
    def contents():
        files = [tmp_path / f"figure.{extension}" for extension in UNDATED]
        for file in files:
            figure_with("⟨k⟩").save(file)
        return [file.read_bytes() for file in files]

    first = contents()
    time.sleep(1)  # A date in a file would now differ.
    assert contents() == first


def test_eps_gets_a_tint_for_transparency(tmp_path):
    figure = figure_with("")
    figure.save(tmp_path / "figure.eps")
    assert "1 0.8 0.8 setrgbcolor" in (tmp_path / "figure.eps").read_text("latin-1")
    assert figure.axes[0].collections[0].get_facecolor().tolist() == [[1, 0, 0, 0.2]]


def test_missing_characters_are_named_once(tmp_path, caplog):
    with using_look(None, WIDTH, {}, {}):
        for extension in UNDATED:
            figure_with("戦争 and ⟨k⟩").save(tmp_path / f"figure.{extension}")
    [note] = [record.message for record in caplog.records if record.name == "warpact"]
    assert re.fullmatch(r"Note: .* characters 争 戦\. .*figures\.style.*", note)


def test_a_font_that_is_not_installed_is_named_once(tmp_path, caplog):
    style = tmp_path / "journal.mplstyle"
    style.write_text("font.family: serif\nfont.serif: No Such Font\n")
    with using_look(str(style), WIDTH, {}, {}):
        figure_with("⟨k⟩").save(tmp_path / "figure.png")
    [note] = caplog.messages
    assert note.startswith("Note: figures.style asks for No Such Font")


def test_the_look_ends_with_its_block(tmp_path):
    style = tmp_path / "journal.mplstyle"
    style.write_text("font.size: 16\r\nxtick.labelsize: 5\r\n", encoding="utf-8-sig")
    with using_look(str(style), 3.4, {}, {}):
        [axes] = figure_with("").axes
    assert axes.xaxis.label.get_size() == 16
    assert axes.get_xticklabels()[0].get_size() == 5
    figure = figure_with("")
    assert (figure.get_figwidth(), figure.axes[0].xaxis.label.get_size()) == (WIDTH, 8)


def test_a_style_of_matplotlibs_own():
    with using_look("ggplot", WIDTH, {}, {}):
        assert to_hex(figure_with("").axes[0].get_facecolor()) == "#e5e5e5"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "there is no file .*journal.mplstyle"),
        (b"font.sze: 9", "font.sze in file .*journal.mplstyle, line 1"),
        (b"\nfont.size: big", "line 2.*big"),
        (b"font.size 9", "Missing colon"),
        (b"text.usetex: True", "usetex"),
        (b"\xff\xfef\x00", "UTF-8"),
    ],
)
def test_a_faulty_style_is_refused(tmp_path, content, message):
    style = tmp_path / "journal.mplstyle"
    if content:
        style.write_bytes(content)
    with pytest.raises(WarpactError, match=message):
        check_look(str(style), {})


@pytest.mark.parametrize("colour", ["bleu", "#12345", "none", None])
def test_a_bad_colour_is_refused(colour):
    with pytest.raises(WarpactError, match="Enemy has"):
        check_look(None, {"KR": "tab:blue", "Enemy": colour})
