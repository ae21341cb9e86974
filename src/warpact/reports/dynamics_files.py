"""The files of a `Dynamics`. This imports nothing heavy, so they can be checked at once."""

from warpact.reports.folder import file_names

TABLES = ["periods", "rules", "merges", "takeovers", "comparison", "degrees", "trends", "choices"]
FIGURES = ["periods", "degrees", "trends"]  # each plots the table of its name, if that has rows
FILES = file_names(TABLES, FIGURES)
