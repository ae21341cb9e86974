"""Bytes, a format's parser, one typed table, its two ends, the rows that are kept, a network."""
