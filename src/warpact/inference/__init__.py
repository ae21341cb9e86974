"""Which model explains a network? docs/fit.md gives the method."""
