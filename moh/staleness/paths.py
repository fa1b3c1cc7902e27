"""Whether a file, a folder or a glob that a text names is gone. What git ignores never is."""

import posixpath
import re
from collections.abc import Callable
from functools import cached_property

from moh.git.runner import GitRunner, ask_git
from moh.git.view import View
from moh.staleness.mentions import Reference, is_placeholder
from moh.staleness.removals import History, Removal, Removals
from moh.syntax.globs import is_glob, matching

_NOT_ONLY_A_FILE = r"(?:[A-Z][a-z\d]*|chart|d3|express|next|node|nuxt|react|three|vue)\.js|[^.]*/[^.]*"
# Source and documents are tracked. Data, secrets and build output often are not, ignored or not.
_TRACKED = r"/[^/]+\.(?:md|[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|php|cs|c|cpp|h|sh|sql|vue)$|/.+/$"
_UNTRACKED = r"/(?:build|dist|out|target|data|tmp|logs?|cache|coverage|generated|\.[^/]+)/"
_MAKING = r"creat|generat|add\b|writ|output|sav|produc|put\b|place|copy|cp\b|mkdir|touch|new\b"
_SUPPOSING = r"example|e\.g|if\b|when\b|once\b|optional|planned|future|will\b|todo"
_ELSEWHERE = r"ignored|legacy|branch"


class PathJudge:
    def __init__(self, files: View, history: History, removals: Callable[[], Removals]) -> None:
        self._files = files
        self._history = history
        self._removals = removals

    def is_plainly_there(self, reference: Reference) -> bool:
        return posixpath.normpath(reference.name.removesuffix("/**").lstrip("/")) in self._files

    def once_had(self, reference: Reference) -> bool:
        return bool(self._deleted_as(reference))

    def may_be_there(self, reference: Reference, folder: str) -> bool:
        name = reference.name
        if any(self._is_or_hides(path) for path in (name, f"{folder}/{name}")):
            return True
        return any(matching(_at_any_depth(name), self._files.paths))

    def removal(self, reference: Reference) -> Removal | None:
        paths = self._deleted_as(reference)
        if not paths or ask_git(self._history.root, "check-ignore", "--no-index", "--", paths[-1]):
            return None
        commit = self._deleted[paths[-1]].commit
        renames = self._history.renames(commit)
        together = [path for path in paths if self._deleted[path].commit == commit]
        moves = {old: renames[old] for old in together if old in renames}
        return Removal(commit, _new_name(reference.name, moves))

    def is_surely_missing(self, reference: Reference, text: str, folder: str) -> bool:
        if reference.kind != "path" or not _is_surely_a_path(text, reference.name):
            return False
        name = posixpath.normpath(reference.name)
        # A path that starts in no folder of this project may be another project's.
        top = name.split("/")[0]
        paths = [
            posixpath.join(base, name) for base in {folder, ""} if posixpath.join(base, top) in self._folders
        ]
        if not paths or f"/{name}\0" in self._listing or f"/{name}/" in self._listing:
            return False
        if any(self._is_or_hides(path) for path in paths):
            return False
        asked = "\0".join(path + end for path in paths for end in ("", "/")).encode(errors="replace")
        git = GitRunner(self._history.root)
        return git.attempt("check-ignore", "--no-index", "-z", "--stdin", stdin=asked).status == 1

    def _is_or_hides(self, path: str) -> bool:
        """Whether the path is listed, or lies behind a link or in a submodule, of which nothing is known."""
        path = posixpath.normpath(path)
        return any(part in self._listed for part in (path, *_folders_above(path)))

    def _deleted_as(self, reference: Reference) -> list[str]:
        """The deleted files that a name stands for, the latest last."""
        if reference.kind == "glob":
            return list(matching(reference.name, self._deleted))
        name = posixpath.normpath(reference.name)
        if name in self._deleted:
            return [name]
        if "/" in reference.name and name in self._deleted_folders:
            return [path for path in self._deleted if path.startswith(f"{name}/")]
        # The end of a path stands for it only if nothing else could be meant, as with `Next.js` it could.
        if re.fullmatch(_NOT_ONLY_A_FILE, name):
            return []
        namesakes = self._deleted_by_name.get(posixpath.basename(name), ())
        ending = [path for path in namesakes if path.endswith(f"/{name}")]
        return ending if len(ending) == 1 else []

    @cached_property
    def _deleted(self) -> dict[str, Removal]:
        return self._removals().get("path", {})

    @cached_property
    def _deleted_folders(self) -> set[str]:
        return {folder for path in self._deleted for folder in _folders_above(path)}

    @cached_property
    def _deleted_by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._deleted:
            by_name.setdefault(path.rpartition("/")[2], []).append(path)
        return by_name

    @cached_property
    def _listed(self) -> set[str]:
        return set(self._files.paths)

    @cached_property
    def _folders(self) -> set[str]:
        parents = {path.rpartition("/")[0] for path in self._files.paths}
        return {folder for parent in parents for folder in _folders_above(f"{parent}/")}

    @cached_property
    def _listing(self) -> str:
        """Every path in one string, which is quick to search for the end or the middle of a path."""
        return "".join(f"/{path}\0" for path in self._files.paths)


def _folders_above(path: str) -> list[str]:
    return [path[: slash.start()] for slash in re.finditer("/", path)]


def _is_surely_a_path(text: str, name: str) -> bool:
    """Whether the text marks the name as a path, of a kind that is tracked, and takes it to exist."""
    is_marked = (f"`{name}`" in text and text != f"`{name}`") or f"]({name})" in text
    if not is_marked or is_placeholder(name):
        return False
    if re.search(rf"(?i)\b(?:{_MAKING}|{_SUPPOSING}|{_ELSEWHERE})", text.replace(name, "")):
        return False
    return bool(re.search(_TRACKED, name)) and not re.search(_UNTRACKED, name)


def _at_any_depth(name: str) -> str:
    """A glob for the name. People leave out the start of a path, unless they write `./`."""
    return name if name.startswith(("./", "/")) else f"**/{name}"


def _new_name(name: str, renames: dict[str, str]) -> str | None:
    """What to write instead of a file, a folder or a glob, if all that it stood for went the same way."""
    plain = name.removeprefix("./")
    if len(renames) == 1 and not is_glob(name):
        ((old, new),) = renames.items()
        if f"/{old}".endswith(f"/{plain}"):
            return new
    folder = re.split(r"/[^/]*[*?{]", plain)[0].rstrip("/")
    new_folders = set()
    for old, new in renames.items():
        rest = old[len(folder) :]
        if old.startswith(f"{folder}/") and new.endswith(rest):
            new_folders.add(new.removesuffix(rest))
    return f"{new_folders.pop()}{plain[len(folder) :]}" if len(new_folders) == 1 else None
