"""Statistics of one network, and distances between two."""
