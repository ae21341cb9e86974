"""Every link to a file of the project, and to a heading in one, leads somewhere."""

import re
from collections import Counter

import pytest

from runs import ROOT

FENCED_CODE = re.compile(r"^ *```.*?^ *```", re.DOTALL | re.MULTILINE)
INLINE_CODE = re.compile(r"`[^`\n]*`")
HEADING = re.compile(r"^#+ +(.*)", re.MULTILINE)
LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)")
OTHER_SITE = re.compile(r"\w+:")
# In a message, a comment or a template, a page of the manual is named from the project's root.
NAMED_PAGE = re.compile(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?")


def files(*patterns):
    found = {file for pattern in patterns for file in ROOT.glob(pattern) if file.is_file()}
    return sorted(file for file in found if "__pycache__" not in file.parts)


MARKDOWN = files("*.md", "docs/*.md", "data/published/*.md", "*/README.md", "examples/*/README.md")
NAMING_PAGES = files(
    "*.md",
    "src/**/*",
    "workflow/**/*",
    "benchmarks/*.py",
    "docs/*.py",
    "config.yaml",
    "Snakefile",
    "Makefile",
)


def anchors(page):
    """As GitHub makes them: small letters, no punctuation, and a number after a repeated one."""
    seen = Counter()
    found = set()
    for heading in HEADING.findall(FENCED_CODE.sub("", page.read_text("utf-8"))):
        words = LINK.sub("", heading).strip().lower()
        anchor = re.sub(r"[^\w -]", "", words).replace(" ", "-")
        found.add(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
        seen[anchor] += 1
    return found


def leads_somewhere(target, folder, same_page=None):
    path, _, anchor = target.partition("#")
    file = folder / path if path else same_page
    if not file.exists():
        return False
    return not anchor or (file.suffix == ".md" and anchor in anchors(file))


def broken_links(page):
    prose = INLINE_CODE.sub("", FENCED_CODE.sub("", page.read_text("utf-8")))
    targets = [target for target in LINK.findall(prose) if not OTHER_SITE.match(target)]
    return [target for target in targets if not leads_somewhere(target, page.parent, page)]


@pytest.mark.parametrize("page", MARKDOWN, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_in_markdown(page):
    assert broken_links(page) == []


def test_pages_that_other_files_name():
    named = [
        (str(file.relative_to(ROOT)), target)
        for file in NAMING_PAGES
        for target in NAMED_PAGE.findall(file.read_text("utf-8", "replace"))
    ]
    assert named
    assert [(file, target) for file, target in named if not leads_somewhere(target, ROOT)] == []


def test_broken_links_are_found(tmp_path):
    (tmp_path / "other.md").write_text("# The paper's `fit`\n## Twice\n## Twice\n```\n# No\n```\n")
    good = ["other.md#the-papers-fit", "other.md#twice-1", "#here", "https://example.org/a#b"]
    bad = ["absent.md", "other.md#no", "other.md#twice-2", "#there"]
    links = " ".join(f"[`a`]({target})" for target in good + bad)
    page = tmp_path / "page.md"
    page.write_text(f"# Here\n{links} `table[0](absent)`\n")
    assert broken_links(page) == bad
