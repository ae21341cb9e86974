"""The real networks: where their files come from, and how they become networks."""
