"""A module for each format: `read` gives a table, and `write` the text of a network.

`parsing.FORMATS` declares the readers, and `writing.FORMATS` the writers.
"""
