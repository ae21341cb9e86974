"""Puts measured figures into the docs, between a pair of marks."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def fill(page, name, text):
    path = ROOT / page
    marks = rf"(?s)(<!-- {name} -->\n).*?(<!-- /{name} -->)"
    new, found = re.subn(marks, lambda m: f"{m[1]}{text.strip()}\n{m[2]}", path.read_text("utf-8"))
    if not found:
        raise LookupError(f"{page} has no place for {name}")
    path.write_text(new, "utf-8")
