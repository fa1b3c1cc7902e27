"""Whether a file, a folder or a glob that a text names is gone. What git ignores never is."""

import posixpath
import re
from collections.abc import Callable, Sequence
from functools import cached_property

from moh.base.hints import TYPE_CHECKING
from moh.git.runner import GitRunner
from moh.git.view import View
from moh.staleness.mentions import Reference
from moh.staleness.places import PathIndex, folders_above, home_of, places
from moh.staleness.removals import History, Removal, Removals
from moh.staleness.wording import Reliance
from moh.syntax.globs import is_glob, matching

if TYPE_CHECKING:
    from moh.staleness.statements import Statement

_NOT_ONLY_A_FILE = r"(?:[A-Z][a-z\d]*|chart|d3|express|next|node|nuxt|react|three|vue)\.js|[^.]*/[^.]*"
_IN_ANY_PROJECT = r"\.(?:md|json|ya?ml|toml|txt)$|^[^.]*$"


class PathJudge:
    def __init__(self, files: View, history: History, removals: Callable[[], Removals]) -> None:
        self._files = files
        self._history = history
        self._removals = removals
        self._index = PathIndex(files)

    def is_plainly_there(self, reference: Reference, file: str) -> bool:
        return any(path in self._files for _, path in places(reference, file))

    def once_had(self, reference: Reference, file: str) -> bool:
        return bool(self._deleted_as(reference, file)[1])

    def is_in_place(self, reference: Reference, file: str) -> bool:
        """Whether anything answers to the name as a whole path."""
        paths = (path for _, path in places(reference, file))
        return any(self._index.is_or_hides(p) or (is_glob(p) and self._index.matches(p)) for p in paths)

    def may_be_there(self, reference: Reference, file: str) -> bool:
        kind, name = reference
        if self.is_in_place(reference, file):
            return True
        if kind == "link" or name.startswith(("./", "/")):
            return False
        return self._index.has_ending(name)

    def removal(self, reference: Reference, file: str) -> Removal | None:
        place, paths = self._deleted_as(reference, file)
        if not paths or self._is_ignored(paths[-1:]):
            return None
        commit = self._deleted[paths[-1]].commit
        renames = self._history.renames(commit)
        together = [path for path in paths if self._deleted[path].commit == commit]
        moves = {old: renames[old] for old in together if old in renames}
        start, path = place or ("", reference.name)
        new_name = _new_name(path if start or reference.kind != "glob" else reference.name, moves)
        return Removal(commit, new_name and _written_like(reference, start, new_name))

    def is_missing(self, reference: Reference, statement: "Statement") -> Reliance | None:
        from moh.staleness.missing import ought_to_exist

        verdict = ought_to_exist(reference, statement, self._index)
        if not verdict or self.may_be_there(reference, statement.file):
            return None
        paths = [path + end for _, path in places(reference, statement.file) for end in ("", "/")]
        return verdict if paths and not self._is_ignored(paths) else None

    def _is_ignored(self, paths: Sequence[str]) -> bool:
        asked = "\0".join(f"./{path}" for path in paths).encode(errors="replace")
        git = GitRunner(self._history.root)
        return git.attempt("check-ignore", "--no-index", "-z", "--stdin", stdin=asked).status != 1

    def _deleted_as(self, reference: Reference, file: str) -> tuple[tuple[str, str] | None, list[str]]:
        """The place that a name stands for, if it is whole, and the files deleted there, the latest last."""
        kind, name = reference
        for start, path in places(reference, file):
            found = []
            if kind == "glob":
                found = list(matching(posixpath.join(start, name), self._deleted))
            elif path in self._deleted:
                found = [path]
            elif ("/" in name or kind != "path") and path in self._deleted_folders:
                found = [deleted for deleted in self._deleted if deleted.startswith(f"{path}/")]
            if found:
                return (start, path), found
        if kind not in ("path", "entry"):
            return None, []
        return None, self._deleted_ending(name, file) or (self._deleted_in_short(name) if file else [])

    def _deleted_in_short(self, name: str) -> list[str]:
        """The files of a folder whose start or middle is left out, as `src/tools/` is `src/kiln/tools/`."""
        top, _, rest = posixpath.normpath(name).partition("/")
        if rest and name.endswith("/") and (inside := [p for p in self._deleted if f"/{name}" in p]):
            return inside
        if not rest or top not in self._deleted_folders or self._index.is_or_hides(top):
            return []
        return [path for path in self._deleted if path.startswith(f"{top}/") and f"/{rest}/" in path]

    def _deleted_ending(self, name: str, file: str) -> list[str]:
        """The end of a path stands for it only if nothing else could be meant, as with `Next.js` it could."""
        name = posixpath.normpath(name)
        if re.fullmatch(_NOT_ONLY_A_FILE, name):
            return []
        namesakes = self._deleted_by_name.get(posixpath.basename(name), ())
        within = home_of(file) if re.search(_IN_ANY_PROJECT, name) else ""
        ending = [path for path in namesakes if path.endswith(f"/{name}") and path.startswith(within)]
        return ending if file or len(ending) == 1 else []

    @cached_property
    def _deleted(self) -> dict[str, Removal]:
        return self._removals().get("path", {})

    @cached_property
    def _deleted_folders(self) -> set[str]:
        parents = {path.rpartition("/")[0] for path in self._deleted}
        return {folder for parent in parents for folder in folders_above(f"{parent}/")}

    @cached_property
    def _deleted_by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._deleted:
            by_name.setdefault(path.rpartition("/")[2], []).append(path)
        return by_name


def _written_like(old: Reference, start: str, path: str) -> str:
    """A path as the text would write it: from the same folder, with the same `./` before and `/` after."""
    if start and (old.kind == "link" or path.startswith(f"{start}/")):
        path = posixpath.relpath(f"/{path}", f"/{start}")
    lead = next(
        (lead for lead in ("./", "/") if old.name.startswith(lead) and not path.startswith("../")), ""
    )
    end = next((end for end in ("/", "/...") if old.name.endswith(end)), "")
    return f"{lead}{path.rstrip('/')}{end}"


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
