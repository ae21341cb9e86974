"""A file for each format: `read` gives a table, and `write` the text of a network."""
