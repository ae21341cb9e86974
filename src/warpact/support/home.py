"""Where the workflow, its default config and the published numbers are."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout has them at its top.
HOME = PACKAGE / "_home" if (PACKAGE / "_home").is_dir() else PACKAGE.parents[1]
PUBLISHED = HOME / "data" / "published"
SURVEY_LIST = HOME / "data" / "survey.csv"
HISTORIES_LIST = HOME / "data" / "histories.csv"
