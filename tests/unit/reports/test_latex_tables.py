"""Tables in LaTeX: references, users' text, and their fit to a two-column article."""

import shutil
import subprocess

import pytest

from warpact.models.catalogue import MODELS
from warpact.reports.markup import Reference, Table

VARIANT = r"Closed (SHRINK, closure = 0.3, α = 1) $x_1$ 5% \ref{a}"
CAPTION = ["Compare Table 7 of ~them with ", Reference("tab:first", 1), ", by ⟨k⟩."]
SMALL = Table("Small", ["Network", "n", "m"], [["[a]", "", "2"], ["b", "not available"]])
WIDE = Table(
    CAPTION,
    ["Network", *MODELS, VARIANT],
    [[VARIANT, *["0.05*"] * len(MODELS), "0.77"], ["Absent", "not available"]],
    bold={(0, 1)},
    note="Empty cells need data/x_1.csv.",
)


def test_a_reference_is_a_number_only_outside_latex():
    assert "with Table 1, by" in WIDE.markdown()
    assert "with Table 1, by" in WIDE.text()
    assert r"Table 7 of \textasciitilde{}them with Table~\ref{tab:first}, by" in WIDE.latex("tab:b")


def test_the_note_is_in_every_format():
    assert WIDE.markdown().endswith("|\n\nEmpty cells need data/x_1.csv.\n")
    assert WIDE.text().endswith("Empty cells need data/x_1.csv.")
    assert r"data/x\_1.csv" in WIDE.latex("tab:b")


def test_stacked_blocks_hold_each_cell_once():
    latex = WIDE.latex("tab:b")
    assert latex.count(r"\begin{tabular}") == latex.count("not available") > 1
    assert latex.count("0.05") == len(MODELS)
    assert latex.count("0.77") == latex.count(r"\textbf") == 1


def test_only_a_wide_table_spans_both_columns():
    assert r"\begin{table*}" in WIDE.latex("tab:b")
    assert r"\begin{table}" in SMALL.latex("tab:first")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_tables_compile_and_fit(tmp_path):
    preamble = r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\begin{document}"
    tables = SMALL.latex("tab:first") + WIDE.latex("tab:second")
    (tmp_path / "paper.tex").write_text(rf"{preamble} Text. {tables} \end{{document}}", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    for _ in range(2):  # The second run knows the labels.
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    log = (tmp_path / "paper.log").read_text("latin-1")
    assert "Overfull" not in log
    assert "undefined" not in log
