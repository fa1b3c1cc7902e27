"""A tree, indexed for the questions that tracing asks. The paths are gone through once."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from hashlib import sha1
from itertools import chain
from operator import methodcaller

from moh.base.errors import MohError
from moh.git.tree import Tree
from moh.guardrails.engine.questions import Questioned, question
from moh.syntax.document import Node, parse

MAX_MATCHES = 300
MAX_CHARACTERS = 1_000_000
_HEAD_CHARACTERS = 100_000
_BORROWED_FOLDERS = frozenset({
    "node_modules", "bower_components", "vendor", "third_party", "third-party", "thirdparty", "external",
    "site-packages", "venv", ".venv", "Pods", "deps", ".tox", ".yarn", ".next",
    "__fixtures__", "fixture", "fixtures", "Fixtures", "testdata", "examples", "_examples", "__mocks__",
    ".agent", ".agents", ".claude", ".codex", ".cursor", ".gemini", ".kiro", ".opencode", ".specify",
})  # fmt: skip
_BORROWED_PATH = re.compile(r"^/example/|/\.github/skills/|/[._]bmad[\w-]*/|/\{\{")
"""What a name alone does not tell. `{{` starts a folder of a project template."""
_HOLDS_SAMPLES = re.compile(
    r"(?i)(?:^|/)(?:_*tests?_*|specs?|e2e|test[_-]?(?:projects|apps|cases|packages|repos)|starters|snippets)/"
)
_IS_A_SAMPLE = re.compile(r"(?i)(?:template|sample|example)s?(?:[_-].+)?|.*(?:fixtures|test[_-]data)")
"""The name of a package that is a sample, or of a folder of those."""
_HOLDS_DATA = re.compile(r"(?i)^bench(?:marks?)?/|(?:^|/)(?:_*tests?_*|specs?)/(?:data|resources|samples)/")
"""Nothing here is a check, whether it is in a package or not."""
_SUITE = re.compile(r"(?i)e2e|integration|unit|smoke|accept|functional|playwright|cypress|browser|tests?$")
_MANIFESTS = (
    "package.json", "pyproject.toml", "setup.py", "Cargo.toml", "go.mod", "Gemfile", "composer.json",
    "pom.xml", "build.gradle", "build.gradle.kts", "mix.exs", "Package.swift",
)  # fmt: skip


class Repository(Questioned):
    """Finds and parses the files of a `Tree`, each only once.

    A trace may use `tree` and `suffixes` only inside a `question`, or its cached report would go stale.
    """

    def __init__(self, tree: Tree) -> None:
        super().__init__()
        self.tree = tree
        self.has_unreadable = False
        self._texts: dict[str, str] = {}
        self._documents: dict[str, Node | MohError] = {}
        self._found: dict[str, list[str]] = {}

    @question
    def __contains__(self, path: str) -> bool:
        return path in self.tree

    @question
    def is_folder(self, path: str) -> bool:
        return not path or path in self.tree.folders

    @question
    def is_executable(self, path: str) -> bool:
        return self.tree.is_executable(path)

    def text(self, path: str) -> str:
        """A file's text with LF line ends. Empty where there is no such file."""
        if len(text := self._read(path)) > MAX_CHARACTERS:
            raise MohError(f"{path} is over the limit of 1 MB for a script or a configuration")
        return text

    def head(self, path: str) -> str:
        """The start of a file that is only searched. Empty where it cannot be read."""
        with suppress(MohError):
            return self._read(path)[:_HEAD_CHARACTERS]
        return ""

    def _read(self, path: str) -> str:
        self._content_id(path)
        if path not in self._texts:
            try:
                self._texts[path] = (self.tree.read(path) or "").replace("\r\n", "\n")
            except MohError:
                self._why_unreadable(path)  # A clone may fetch the file later, under the same ID.
                raise
        return self._texts[path]

    @question
    def _content_id(self, path: str) -> str | None:
        """Git's ID for what a file holds, so that a commit and its checkout share a report."""
        with suppress(MohError):
            if (real := self.tree.resolve(path)) in self.tree and (known := self.tree.object_id(real)):
                return known
            if (data := self.tree.read_bytes(real)) is not None:
                return sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()
            return ""
        return None

    @question
    def _why_unreadable(self, path: str) -> str:
        try:
            self.tree.read(path)
        except MohError as error:
            self.has_unreadable = True
            return str(error)
        return ""

    def document(self, path: str) -> Node:
        self._content_id(path)
        if path not in self._documents:
            try:
                self._documents[path] = parse(self.text(path), path)
            except MohError as error:
                self._documents[path] = error
        if isinstance(document := self._documents[path], MohError):
            raise document
        return document

    @question
    def first(self, folder: str, *names: str) -> str | None:
        """The first of the files that is in the folder."""
        for name in names:
            if (path := posixpath.join(folder, name)) in self:
                return path
        return None

    @question
    def nearest(self, folder: str, *names: str) -> str | None:
        """The first of the files in the folder, or else in the closest folder above it."""
        for above in ancestors(folder):
            if path := self.first(above, *names):
                return path
        return None

    @question
    def find(self, *patterns: str) -> list[str]:
        """The project's own files, shallowest first. A pattern with a slash starts at the root."""
        for pattern in patterns:
            if pattern not in self._found:
                self._found[pattern] = _shallowest(self._matching(pattern))
        return _shallowest({path for pattern in patterns for path in self._found[pattern]})

    @question
    def find_own(self, *patterns: str) -> list[str]:
        """`find`, less the sample projects among tests and templates. A workspace may still run those."""
        return [path for path in self.find(*patterns) if not self._is_in_sample(path.rpartition("/")[0])]

    def is_package(self, folder: str) -> bool:
        return self.first(folder, *_MANIFESTS) is not None

    def _is_in_sample(self, folder: str) -> bool:
        if _HOLDS_DATA.search(f"{folder}/"):
            return True
        path = list(ancestors(folder))
        for index, above in enumerate(path):
            if _IS_A_SAMPLE.fullmatch(above.rpartition("/")[2]) and any(
                map(self.is_package, path[: index + 1])
            ):
                return True
        if not (holder := _HOLDS_SAMPLES.search(folder)):
            return False
        inner = [above for above in path if len(above) > holder.end()]
        is_a_suite = bool(_SUITE.search(inner[-1].rpartition("/")[2]))  # tests/e2e may be a package too.
        return any(map(self.is_package, inner[:-1] if is_a_suite else inner))

    @cached_property
    def suffixes(self) -> Counter[str]:
        """How many of the project's own files end in each suffix."""
        counts: Counter[str] = Counter()
        for name, paths in _indexes(self.tree)[1].paths.items():
            counts[name[name.rfind(".") :]] += len(paths)
        return counts

    def _matching(self, pattern: str) -> Iterator[str]:
        folder, slash, name = pattern.rpartition("/")
        folders, names = _indexes(self.tree)
        if slash:
            for found in folders.like(folder):
                paths = folders.paths[found]
                yield from (path for path in paths if fnmatchcase(path.rpartition("/")[2], name))
        else:
            for found in names.like(name):
                yield from names.paths[found]


class _Index:
    """Paths by a key that is looked up with a pattern."""

    def __init__(self, paths: dict[str, list[str]]) -> None:
        self.paths = paths
        self._keys = "\0" + "\0".join(paths) + "\0"

    def like(self, pattern: str) -> Iterator[str]:
        """The keys that match a pattern.

        Searching one string for a pattern's longest plain part is far quicker than trying each key.
        """
        if "*" not in pattern:
            if pattern in self.paths:
                yield pattern
            return
        keys, part, end = self._keys, max(pattern.split("*"), key=len), 0
        while 0 <= (hit := keys.find(part, end + 1)) < len(keys) - 1:
            end = keys.index("\0", hit)
            if fnmatchcase(key := keys[keys.rindex("\0", 0, hit) + 1 : end], pattern):
                yield key


@lru_cache(maxsize=1)  # A trace and its patches search the same tree.
def _indexes(tree: Tree) -> tuple[_Index, _Index]:
    """Files by folder and by name, less dependencies, fixtures, examples and agents' kits."""
    by_folder, by_name = defaultdict(list), defaultdict(list)
    for path in tree.paths:
        by_folder[path.rpartition("/")[0]].append(path)
    own = {folder: paths for folder, paths in by_folder.items() if not _is_borrowed(folder)}
    for path in chain.from_iterable(own.values()):
        by_name[path.rpartition("/")[2]].append(path)
    return _Index(own), _Index(by_name)


def _is_borrowed(folder: str) -> bool:
    """Whether a folder holds others' code, whose checks are not the project's."""
    return not _BORROWED_FOLDERS.isdisjoint(folder.split("/")) or bool(_BORROWED_PATH.search(f"/{folder}/"))


def _shallowest(paths: Iterable[str]) -> list[str]:
    return sorted(sorted(paths), key=methodcaller("count", "/"))[:MAX_MATCHES]


def ancestors(folder: str) -> Iterator[str]:
    """The folder, and each above it up to the root."""
    yield folder
    while folder:
        folder = folder.rpartition("/")[0]
        yield folder


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
