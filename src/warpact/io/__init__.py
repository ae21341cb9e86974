"""Reads and writes networks. `reading.py` and `writing.py` are the ways in.

Reading has four steps:

1. `parsing` finds the file's format in the `catalogue`, and hands its `content` to that format's
   parser in `formats/`, which gives a `table`.
   For delimited text, `separator`, `header` and `comments` look at its first `rows`.
2. `ends` finds the two columns that hold the ends. What `doubts` finds unclear, the user settles.
3. `edges` keeps the rows that meet the `conditions`, and `nodes` numbers the names in them.
4. `reading` makes the network, and its `notices` say what was dropped.

`values`, `times`, `names` and `headings` say what one cell, or one column of cells, means.
"""
