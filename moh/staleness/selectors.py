"""The tests that a command picks by name. One that picks none is wrong, whether or not it ever worked."""

import re
from collections.abc import Iterator

from moh.git.runner import GitRunner
from moh.git.tree import Tree
from moh.staleness.mentions import Citation, Reference
from moh.staleness.wording import is_placeholder, words_of

_GO = re.compile(r"""go test\b[^`]*?-(?:run|bench|fuzz)[ =]["'^]*((?:Test|Benchmark|Fuzz)\w+)""")
_PYTEST = re.compile(r"(?<![\w./-])([\w./-]+\.py)::(?:\w+::)?(test_\w+)")
_GO_TESTS = "_test.go"
_STAND_INS = {"function", "func", "method", "feature", "case", "something", "package", "pattern", "thing"}


def selected_tests(text: str) -> Iterator[Citation]:
    """The tests that a text's commands pick, each with how the names of its files end as the value."""
    picks = [(match[1], match.start(1), _GO_TESTS) for match in _GO.finditer(text)]
    picks += [(match[2], match.start(2), match[1]) for match in _PYTEST.finditer(text)]
    for name, start, files in picks:
        words = words_of(name)
        if not is_placeholder("_".join(words)) and _STAND_INS.isdisjoint(words):
            yield Citation(Reference("test", name), start, value=files)


def picks_nothing(test: Citation, tree: Tree) -> bool:
    """Whether its files are there, and lack the name. Go takes that for any part of a test's name."""
    if not any(path.endswith(test.value) for path in tree.paths):
        return False
    search = ("grep", "--untracked", "-qF", test.reference.name, "--", f"*{test.value}")
    return GitRunner(tree.git.root).attempt(*search).status == 1
