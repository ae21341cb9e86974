"""Which model explains a network? docs/fit.md gives the method, and `fit` its steps.

Where a constant of this package has no derivation beside it, it is a choice, and `make confusion`
measures what the choices achieve together. Run that after changing one.
"""
