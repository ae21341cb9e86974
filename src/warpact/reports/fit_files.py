"""The files that a fit is saved as. This imports nothing heavy, so they can be checked at once."""

from warpact.reports.folder import file_names

TABLES = [
    "ranking",
    "parameters",
    "sizes",
    "summaries",
    "realizations",
    "statistics",
    "degrees",
    "distances",
]
FIGURES = ["ranking", "summaries", "statistics", "degrees", "distances"]
FILES = file_names(TABLES, FIGURES)
