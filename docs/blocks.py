"""The docs' measured figures stand between marks, where scripts put them."""

import re
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]


def filled(page, name, text):
    """The page, with `text` in the block of that name."""
    marks = rf"(?s)(<!-- {name} -->\n).*?(<!-- /{name} -->)"
    old = (ROOT / page).read_text("utf-8")
    new, found = re.subn(marks, lambda mark: f"{mark[1]}{text.strip()}\n{mark[2]}", old)
    if not found:
        raise LookupError(f"{page} has no block {name}")
    return new


def fill(page, name, text):
    (ROOT / page).write_text(filled(page, name, text), "utf-8")


def copy_figure(name):
    """From figures/ to docs/, at half the resolution."""
    with Image.open(ROOT / f"figures/{name}.png") as image:
        image.convert("RGB").reduce(2).save(ROOT / f"docs/{name}.png", optimize=True)
