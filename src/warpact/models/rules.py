"""A rule is one of the paper's four, by its name, or any pair of exponents."""

from dataclasses import replace
from typing import TypeAlias

from warpact.models.catalogue import ALPHA, BETA, RULES
from warpact.support.errors import WarpactError, check_choice

RuleLike: TypeAlias = str | tuple[float, float]

AMONG_NEIGHBOURS = (-5, 5)  # the bounds of the exponents, if only neighbours merge


def exponents(rule: RuleLike, neighbours: bool = False) -> tuple[float, float]:
    """A rule's checked exponents, the larger first: the two nodes of a merge have no order."""
    if isinstance(rule, str):
        check_choice("rule", rule, RULES)
        rule = RULES[rule]
    try:
        alpha, beta = rule
    except (TypeError, ValueError):
        raise WarpactError(
            f"a rule is one of {', '.join(RULES)}, or a pair (alpha, beta), not {rule!r}"
        ) from None
    for parameter, value in [(ALPHA, alpha), (BETA, beta)]:
        if neighbours:
            parameter = replace(parameter, bounds=AMONG_NEIGHBOURS)
        parameter.check(value)
    return float(max(alpha, beta)), float(min(alpha, beta))
