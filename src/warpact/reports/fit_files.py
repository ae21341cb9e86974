"""The files that a fit is saved as. This imports nothing heavy, so they can be checked at once."""

from warpact.reports.folder import file_names

TABLES = ["ranking", "parameters", "sizes", "realizations", "statistics", "degrees", "distances"]
FIGURES = ["ranking", "statistics", "degrees", "distances"]
FILES = file_names(TABLES, FIGURES)
