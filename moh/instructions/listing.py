"""A checkout's instruction files, from a cache that stays true without running git or walking the tree.

A file can appear in a folder only by changing that folder's time. So the cache keeps the time of each folder,
looks into those that changed, and asks git again only if one holds something new that matters.
"""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from moh import __version__
from moh.base.errors import MohError
from moh.base.files import read_bytes
from moh.base.hints import Any, NamedTuple
from moh.base.project import Project
from moh.base.stamps import stamp_of
from moh.base.state import read_state, write_state
from moh.instructions.files import KINDS, RULE_FOLDERS, InstructionFile, is_borrowed_folder, kind_of

_LAYOUT = 3
_VERSION = zlib.crc32(f"{__version__} {_LAYOUT} {KINDS}".encode())
_MOST_UNLISTED_FOLDERS = 500
_NEVER_WATCHED = (".agents/", *(f"{kind.place}/" for kind in KINDS if kind.scope == "checked"))


class _Listing(NamedTuple):
    files: list[InstructionFile]
    contents: dict[str, str]
    """A fingerprint of each file that decided the list."""
    folders: dict[str, str | None]
    """The stamp of each folder in which an instruction file could appear."""
    passed_over: list[str]
    """What looked as if it mattered, and which git ignores."""
    index_stamp: str


def known_instructions(project: Project, near: Sequence[str] | None = ()) -> list[InstructionFile]:
    """The instruction files that are delivered.

    An untracked new one is noticed in the root, in a rule folder, and in the folders above the paths `near`.
    With `near=None`, and after git has changed its index, it is noticed anywhere.
    """
    name = _cache_name(project)
    old = read_state(project.home / "cache" / name, _VERSION, _listing)
    new = _caught_up(project, old, near) if old else _made(project, [])
    # A project that has no use for moh gains no folder under ~/.moh.
    if new != old and (new.files or project.home.is_dir() or (project.root / ".agents").is_dir()):
        with suppress(MohError, OSError):
            write_state(project.private_folder("cache") / name, _VERSION, new._asdict())
    return new.files


def deciding_files(project: Project) -> list[str]:
    """The files whose content or absence decided the last answer of `known_instructions`."""
    listing = read_state(project.home / "cache" / _cache_name(project), _VERSION, _listing)
    return list(listing.contents) if listing else []


def _cache_name(project: Project) -> str:
    return f"instructions-{zlib.crc32(os.fsencode(project.root)):08x}.json"


def _listing(fields: dict[str, Any]) -> _Listing:
    files = [
        InstructionFile(name, tuple(paths), tuple(copies), *rest)
        for name, paths, copies, *rest in fields["files"]
    ]
    passed_over = list(fields["passed_over"])
    return _Listing(
        files, dict(fields["contents"]), dict(fields["folders"]), passed_over, fields["index_stamp"]
    )


def _caught_up(project: Project, old: _Listing, near: Sequence[str] | None) -> _Listing:
    root, index = project.root, _index_stamp(project)
    if any(_fingerprint(root, name) != seen for name, seen in old.contents.items()):
        return _made(project, [])
    if index != old.index_stamp and any(
        map(kind_of, old.passed_over)
    ):  # `git add --force` may have taken it.
        return _made(project, [])
    folders = dict(old.folders)
    known = {*old.contents, *old.passed_over}
    news: list[str] = []
    for folder in old.folders if near is None or index != old.index_stamp else _folders_near(near, old):
        stamp = stamp_of(root, folder)
        if stamp is None or stamp != old.folders[folder]:
            news += [path for path in _of_interest(root, folder) if path not in folders and path not in known]
            folders[folder] = stamp
    return (
        _made(project, old.passed_over + news) if news else old._replace(folders=folders, index_stamp=index)
    )


def _folders_near(near: Sequence[str], listing: _Listing) -> set[str]:
    above = _with_parents(near)
    inner = _with_parents(f"{folder}/{place}".lstrip("/") for folder in above for place in RULE_FOLDERS)
    return (inner | _with_parents(listing.contents)) & listing.folders.keys()


def _made(project: Project, looked_at: list[str]) -> _Listing:
    """Ask git. Whatever in `looked_at` it does not list is passed over from now on."""
    from moh.git.runner import git_fields
    from moh.git.view import DiskView
    from moh.instructions.finder import InstructionFinder

    root, index = project.root, _index_stamp(project)
    view = DiskView(root)
    if project.in_git:
        untracked = git_fields(root, "ls-files", "-z", "--others", "--directory", "--exclude-standard")
        folders = _with_parents({path.rpartition("/")[0] for path in view.paths})
        # Git lists no file in an empty folder, yet one may come.
        empty = [path[:-1] for path in untracked if path.endswith("/") and path[:-1] not in folders]
        folders.update(_walk(root, empty))
    else:
        folders = set(_walk(root, [""]))
        view.paths = [
            path for folder in folders for path in _of_interest(root, folder) if path not in folders
        ]
    stamps = {folder: stamp_of(root, folder) for folder in folders if _is_watched(folder)}
    finder = InstructionFinder(view)
    files = finder.find()
    ignores = [
        path for path in view.paths if path.endswith(".gitignore") and path.rpartition("/")[0] in stamps
    ]
    if project.common_git_dir:
        ignores.append(str(project.common_git_dir / "info" / "exclude"))
    contents = {name: _fingerprint(root, name) for name in (*finder.consulted, *ignores)}
    if project.in_git and not view.paths:
        contents[".git"] = "unread"  # Git may have failed, so this listing is never taken as current.
    present = {*looked_at, *filter(view.exists, finder.consulted)}
    return _Listing(files, contents, stamps, sorted(present.difference(stamps, view.paths)), index)


def _of_interest(root: Path, folder: str) -> list[str]:
    """What in a folder could change the list: folders, instruction files and .gitignore."""
    found = []
    with suppress(OSError), os.scandir(os.path.join(root, folder)) as entries:
        for entry in entries:
            path = f"{folder}/{entry.name}".lstrip("/")
            if entry.is_dir(follow_symlinks=False):
                if _is_watched(path):
                    found.append(path)
            elif entry.name == ".gitignore" or kind_of(path):
                found.append(path)
    return found


def _walk(root: Path, tops: list[str]) -> Iterator[str]:
    """Folders that git cannot list, the nearest first."""
    pending = list(filter(_is_watched, tops))
    for folder in islice(pending, _MOST_UNLISTED_FOLDERS):
        yield folder
        if not folder or not os.path.lexists(root / folder / ".git"):
            pending += [path for path in _of_interest(root, folder) if _is_folder(root / path)]


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def _is_watched(folder: str) -> bool:
    return not is_borrowed_folder(folder) and not any(part in f"{folder}/" for part in _NEVER_WATCHED)


def _with_parents(paths: Iterable[str]) -> set[str]:
    found = {""}
    for path in paths:
        while path not in found:
            found.add(path)
            path = path.rpartition("/")[0]
    return found


def _fingerprint(root: Path, name: str) -> str:
    """A text that changes with a file's content. No link is followed."""
    path = os.path.join(root, name)
    try:
        if not os.path.lexists(path):
            return "absent"
        if (real := os.path.realpath(path)) != os.path.normpath(path):
            return f"link to {real}"
        return str(zlib.crc32(read_bytes(Path(path)) or b""))
    except (MohError, OSError):
        return "unreadable"


def _index_stamp(project: Project) -> str:
    """Git replaces its index whole, so even a young one can be told from the last."""
    with suppress(OSError):
        if project.git_dir:
            status = os.stat(project.git_dir / "index")
            return f"{status.st_mtime_ns} {status.st_size} {status.st_ino}"
    return ""
