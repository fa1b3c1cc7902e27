"""The `--text` matcher: which added lines a rule forbids."""

from collections import Counter

from moh.enforce.rule import ALLOW, EnforcedRule
from moh.instructions.files import kind_of
from moh.syntax.globs import matches


def watches(rule: EnforcedRule, file: str) -> bool:
    """Whether a rule's text is forbidden in a file. Where rules are written down, it may be quoted."""
    if not rule.contains or file.startswith(".agents/") or kind_of(file):
        return False
    return not rule.paths or any(matches(glob, file) for glob in rule.paths)


def forbidden_in(rule: EnforcedRule, line: str) -> str | None:
    """The rule's text that a line has, unless the line is excused."""
    return None if ALLOW in line else next((text for text in rule.contains if text in line), None)


def added_lines(old: str, new: str) -> list[str]:
    """The lines that `new` has more often than `old`."""
    return list(Counter(new.splitlines()) - Counter(old.splitlines()))
