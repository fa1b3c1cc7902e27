"""Regular expressions that cost nothing until they are used. Compiling one takes as long as an import."""

import re

from moh.base.hints import Any


class _LazyPattern:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern), name)
        setattr(self, name, found)  # So that later uses do not come here.
        return found


def lazy_pattern(pattern: str) -> re.Pattern[str]:
    """What `re.compile` gives, compiled when one of its methods is first called."""
    return _LazyPattern(pattern)  # type: ignore[return-value]
