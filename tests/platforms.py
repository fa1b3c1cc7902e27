"""Which tests cannot work on Windows. They get the `posix` marker, which may also be set by hand."""

import inspect
import re
from collections.abc import Callable
from functools import cache

_POSIX = re.compile(
    r"symlink|chmod|st_mode|mkfifo|killpg|gete?uid|os\.fork|signal\.|import resource|tmux|#!/"
    r"""|["'](env|sh|bash|/bin/sh)["']"""
)


def needs_posix(test: Callable[..., object]) -> bool:
    """Whether a test, or a helper or fixture of its module, uses links, modes, signals or a POSIX shell."""
    seen, waiting = set(), [test]
    while waiting:
        function = inspect.unwrap(waiting.pop())
        if inspect.isfunction(function) and function.__module__ == test.__module__ and function not in seen:
            seen.add(function)
            if _POSIX.search(source := _source(function)):
                return True
            names = set(re.findall(r"\w+", source))
            waiting += [
                value for name, value in function.__globals__.items() if name in names and callable(value)
            ]
    return False


_source = cache(inspect.getsource)
