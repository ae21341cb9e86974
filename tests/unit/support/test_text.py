"""Words and numbers as users see them."""

from math import inf, nan

import pytest

from warpact.reports.pages import render
from warpact.support import text


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (text.signed(-0.254), "−0.25"),
        (text.signed(-0.004), "0.00"),
        (text.signed(-inf), "−∞"),
        (text.signed(nan), "undefined"),
        (text.significant(0.03456), "0.035"),
        (text.significant(99.7), "100"),
        (text.significant(-12_345), "−12,000"),
        (text.significant(1234.5, digits=4), "1,234"),
        (text.significant(inf), "∞"),
        (text.percent(0.3456, decimals=1), "34.6%"),
        (text.p_value_text(0.0009), "< 0.001"),
        (text.p_value_text(0.0456), "0.046"),
        (text.with_interval(0.1, -0.05, inf), "0.10 (−0.05 to ∞)"),
        (text.with_interval(0.5, 0.25, 1, text.percent), "50% (25% to 100%)"),
        (text.listed(["a"]), "a"),
        (text.listed(["a", "b", "c"], "or"), "a, b or c"),
        (text.duration(61), "1 minute"),
        (text.duration(5400), "1.5 hours"),
    ],
)
def test_words_and_numbers(shown, expected):
    assert shown == expected


def test_a_page_drops_backticks_and_keeps_markup_as_text(tmp_path):
    template = tmp_path / "page.html"
    template.write_text("{{ sentence | without_backticks }}")
    assert render(template, sentence="Use `--time <b>`.") == "Use --time &lt;b&gt;."
