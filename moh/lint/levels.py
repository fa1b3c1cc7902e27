"""`check.failOn`: the codes that a project makes errors."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from moh.base.errors import warn
from moh.lint.problem import CODES, Problem


def failing_on(codes: Sequence[str], problems: Iterable[Problem]) -> list[Problem]:
    """Make errors of the problems with these codes. A code that a later moh may know is only warned of."""
    for code in codes:
        if code not in CODES:
            close = get_close_matches(code, CODES, 1)
            advice = f"did you mean {close[0]}?" if close else f"the codes are {', '.join(sorted(CODES))}"
            warn(f"check.failOn: no problem has the code {code}; {advice}")
    return [problem.at_level("error") if problem.code in codes else problem for problem in problems]
