"""The values of the reading options. Light to import, for the command line and the config."""

LAYOUTS = ("edges", "matrix", "adjacency-list", "metis", "lgl")
HASH_SIGNS = ("name", "comment")
