"""The files that a fit is saved as. This imports nothing, so they can be checked at once."""

TABLES = ["ranking", "parameters", "sizes", "realizations", "statistics", "degrees", "distances"]
FIGURES = ["ranking", "statistics", "degrees", "distances"]
FORMATS = ["pdf", "png"]
PAGE = "report.html"
FILES = [
    PAGE,
    *(f"{name}.csv" for name in TABLES),
    *(f"{name}.{extension}" for name in FIGURES for extension in FORMATS),
]
