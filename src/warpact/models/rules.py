"""A rule is one of the paper's four, by its name, or any pair of exponents."""

from typing import TypeAlias

from warpact.models.catalogue import ALPHA, BETA, RULES
from warpact.support.errors import WarpactError, check_choice

RuleLike: TypeAlias = str | tuple[float, float]


def exponents(rule: RuleLike) -> tuple[float, float]:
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
    ALPHA.check(alpha)
    BETA.check(beta)
    return float(max(alpha, beta)), float(min(alpha, beta))
