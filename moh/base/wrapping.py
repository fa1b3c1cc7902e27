"""Where a line of text may be broken to fit a terminal."""

import re
from collections.abc import Callable, Iterator

_WIDE = "\u2e80-\u9fff\uff00-\uffef"  # Chinese and Japanese, which may break after any character.
_WORD = f"[{_WIDE}]|(?:`[^`]{{1,70}}`|[^ {_WIDE}])+"


def line_slices(text: str, width: int, measure: Callable[[str], int] = len) -> Iterator[slice]:
    """Break a line between words. A command in backticks and a long path stay whole, to be copied."""
    start = end = 0
    for word in re.finditer(_WORD, text):
        if end > start and measure(text[start : word.end()]) > width:
            yield slice(start, end)
            start = word.start()
        end = word.end()
    yield slice(start, end)
