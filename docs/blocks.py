"""The docs' measured figures stand between marks, where scripts put them.

A block called speed begins with the line `<!-- speed -->`, and ends with `<!-- /speed -->`.
"""

from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]


def filled(page, name, text):
    """The page, with `text` in the block of that name."""
    old = (ROOT / page).read_text("utf-8")
    before, opening, rest = old.partition(f"<!-- {name} -->\n")
    _, closing, after = rest.partition(f"<!-- /{name} -->")
    if not closing:
        raise LookupError(f"{page} has no block {name}")
    return f"{before}{opening}{text.strip()}\n{closing}{after}"


def fill(page, name, text):
    (ROOT / page).write_text(filled(page, name, text), "utf-8")


def save_at_half_size(figure, target):
    """Half the resolution keeps the repository small."""
    with Image.open(figure) as image:
        image.convert("RGB").reduce(2).save(target, optimize=True)


def copy_figure(name):
    """From figures/ to docs/."""
    save_at_half_size(ROOT / f"figures/{name}.png", ROOT / f"docs/{name}.png")
