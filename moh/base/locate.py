"""The search for a project's folders, on plain strings, as a tool hook has no time to load `pathlib`."""

import os

NAME_FILE = "moh-project"
LOCAL_MARK = "moh-local"
_SIGNS_OF_USE = (".agents/memory", ".agents/enforced", "moh.json")


def moh_folder() -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get("MOH_HOME") or "~/.moh"))


def user_folder() -> str:
    return os.path.realpath(os.path.expanduser("~"))


def root_of(start: str | os.PathLike[str]) -> str:
    """The checkout that holds `start`; outside git, the nearest folder with `.agents/`, else `start`."""
    folders = _candidates(os.path.realpath(start))
    with_agents = (folder for folder in folders if os.path.isdir(os.path.join(folder, ".agents")))
    return next(filter(is_checkout, folders), None) or next(with_agents, folders[0])


def is_checkout(folder: str) -> bool:
    entry = os.path.join(folder, ".git")
    return os.path.isfile(entry) or os.path.exists(os.path.join(entry, "HEAD"))


def git_dir_of(checkout: str) -> str:
    entry = os.path.join(checkout, ".git")
    if os.path.isfile(entry):
        return os.path.join(checkout, first_line(entry).removeprefix("gitdir:").strip())
    return entry


def common_dir_of(git_dir: str) -> str:
    """The git folder that all worktrees share."""
    return os.path.realpath(os.path.join(git_dir, first_line(os.path.join(git_dir, "commondir"))))


def loose_head(checkout: str) -> str | None:
    """The commit that is checked out, where a plain file names it. Otherwise git has to be asked."""
    git_dir = git_dir_of(checkout)
    head = first_line(os.path.join(git_dir, "HEAD"))
    if head.startswith("ref: refs/heads/"):
        head = first_line(os.path.join(common_dir_of(git_dir), head.removeprefix("ref: ")))
    return head if len(head) in (40, 64) and not head.strip("0123456789abcdef") else None


def path_from_root(root: str, path: str) -> str | None:
    """An absolute path as git names it, in the checkout at `root` or another worktree. None outside them."""
    start = os.path.join(_worktree_of(path, root), "")
    is_inside = os.path.normcase(path).startswith(os.path.normcase(start))
    return path[len(start) :].replace(os.sep, "/") if is_inside else None


def real_path_from_root(root: str, path: str) -> str | None:
    """Where a path really leads in the project. None for the root itself, and outside it."""
    return path_from_root(root, os.path.realpath(path)) if can_exist(path) else None


def can_exist(path: str) -> bool:
    """Whether the system would take a path, as one that a model made up may hold anything."""
    try:
        return b"\0" not in os.fsencode(path)
    except UnicodeError:
        return False


def _worktree_of(path: str, root: str) -> str:
    """The other worktree of the same repository that holds a file, or else `root`."""
    folder = os.path.dirname(path)
    while folder != root and not is_checkout(folder):
        if folder == os.path.dirname(folder):
            return root
        folder = os.path.dirname(folder)
    is_same = folder != root and common_dir_of(git_dir_of(folder)) == common_dir_of(git_dir_of(root))
    return folder if is_same else root


def named_home(root: str) -> str | None:
    """The private folder that a checkout's git folder names, as it does once moh has written there."""
    name = first_line(os.path.join(common_dir_of(git_dir_of(root)), NAME_FILE)) if is_checkout(root) else ""
    is_plain = all(letter.isalnum() or letter in "_.-" for letter in name) and not name.startswith((".", "-"))
    return os.path.join(moh_folder(), "projects", name) if name and is_plain else None


def uses_moh(root: str) -> bool:
    """Whether a project has memory, enforced rules or settings, or was wired with `init --local`."""
    if any(os.path.exists(os.path.join(root, sign)) for sign in _SIGNS_OF_USE):
        return True
    return is_checkout(root) and os.path.exists(os.path.join(common_dir_of(git_dir_of(root)), LOCAL_MARK))


def first_line(path: str | os.PathLike[str]) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.readline()).strip()
    except OSError:
        return ""


def _candidates(here: str) -> list[str]:
    """The folders that could be the root, nearest first. Home is one only for itself and its `.agents`."""
    folders, home = [here], user_folder()
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    if home not in folders:
        return folders
    is_meant = here == home or os.path.join(home, ".agents") in folders
    return folders[: folders.index(home) + is_meant]
