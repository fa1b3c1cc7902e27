"""Where a project is, and where its private data lives. Found from the file system alone, without git."""

import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from moh.base import locate
from moh.base.config import Config, load_config
from moh.base.digest import sha256
from moh.base.errors import MohError
from moh.base.files import inside, make_private_folder, write_atomically
from moh.base.state import read_state, write_state

_OWNER_FILE = "owner.json"
_OWNER_VERSION = 1
_NO_REPOSITORY = "none"


def moh_home() -> Path:
    return Path(locate.moh_folder())


class Project:
    """The checkout that holds `start`; outside git, the nearest folder with `.agents/`, else `start`.

    The search stops below the home folder, whose dotfiles and user-wide skills make no project of all in it.
    """

    def __init__(self, start: str | os.PathLike[str] = ".") -> None:
        if not os.path.isdir(start):
            raise MohError(f"{os.path.realpath(start)} is not a folder")
        self.root = Path(locate.root_of(start))
        self.in_git = locate.is_checkout(str(self.root))

    def path(self, relative: str) -> Path:
        """A file of the project, with links resolved. One that leads out of it is an error."""
        return inside(self.root, self.root / relative)

    def relative(self, path: Path) -> str:
        """A path as moh shows it: from the root where it is in the project, else in full."""
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    @cached_property
    def config(self) -> Config:
        return load_config(self.root, moh_home())

    @cached_property
    def git_dir(self) -> Path | None:
        return Path(locate.git_dir_of(str(self.root))) if self.in_git else None

    @cached_property
    def common_git_dir(self) -> Path | None:
        """The git folder that all worktrees share."""
        return self.git_dir and Path(locate.common_dir_of(str(self.git_dir)))

    @property
    def is_local(self) -> bool:
        """Whether `moh init --local` was run here, in any worktree: git is then to see nothing of moh."""
        return bool(self.common_git_dir and (self.common_git_dir / locate.LOCAL_MARK).exists())

    @property
    def lock_folder(self) -> Path:
        """What a writer locks. Worktrees share private memory, so they share the lock."""
        return self.common_git_dir or self.root

    @cached_property
    def home(self) -> Path:
        """`~/.moh/projects/<project>`, which may not exist yet. `private_folder` creates it."""
        if named := locate.named_home(str(self.root)):
            return Path(named)
        if self._owns(self.home_by_path):
            return self.home_by_path
        return self._home_for(self._fingerprint)

    @property
    def home_by_path(self) -> Path:
        """The private folder named after the path alone: that of a folder outside git, or of moh 0.1."""
        return self._home_for("")

    def private_folder(self, *parts: str) -> Path:
        """An owner-only folder under `home`, ready for writing."""
        folder = make_private_folder(self.home.joinpath(*parts))
        name_file = self.common_git_dir and self.common_git_dir / locate.NAME_FILE
        is_unnamed = name_file and not name_file.exists()
        with suppress(MohError):  # A read-only .git is known by its path and fingerprint.
            if is_unnamed or not (self.home / _OWNER_FILE).exists():
                self._sign()
            if name_file and is_unnamed:
                write_atomically(name_file, f"{self.home.name}\n".encode())
        return folder

    def _home_for(self, fingerprint: str) -> Path:
        place = self.common_git_dir or self.root
        if self.common_git_dir and place.name == ".git":
            place = place.parent
        label = re.sub(r"\W+", "-", place.name).strip("-")[:40] or "project"
        digest = sha256(os.fsencode(place) + fingerprint.encode()).hexdigest()
        return moh_home() / "projects" / f"{label}-{digest[:8]}"

    def _owns(self, home: Path) -> bool:
        """Whether a private folder that is named after this path is this project's."""
        if (owner := owner_of(home)) is not None:
            return owner in (self._fingerprint, _NO_REPOSITORY)  # `git init` keeps a folder's data.
        if self.common_git_dir is None:
            return True
        # moh 0.1 signed no folder, but it named the folder in every .git that it could write to.
        return home.is_dir() and not os.access(self.common_git_dir, os.W_OK)

    def _sign(self) -> None:
        if owner_of(self.home) != self._fingerprint:
            write_state(self.home / _OWNER_FILE, _OWNER_VERSION, {"repository": self._fingerprint})

    @cached_property
    def _fingerprint(self) -> str:
        """What tells this repository from another at the same path: its first remote, else its birth."""
        git_dir = self.common_git_dir
        if git_dir is None:
            return _NO_REPOSITORY
        remote = re.search(r'^\[remote "[^\[]*?^\s*url\s*=\s*(\S+)', _text(git_dir / "config"), re.MULTILINE)
        if remote:
            return sha256(os.fsencode(remote[1])).hexdigest()[:16]
        try:
            made = (git_dir / "description").stat().st_mtime_ns
        except OSError:
            made = git_dir.stat().st_ino if git_dir.exists() else 0
        return sha256(os.fsencode(f"{made} {locate.first_line(git_dir / 'logs' / 'HEAD')}")).hexdigest()[:16]


def owner_of(home: Path) -> str | None:
    """The fingerprint of the repository whose private folder this is, if the folder says."""
    return read_state(home / _OWNER_FILE, _OWNER_VERSION, lambda fields: str(fields["repository"]))


def user_home() -> Path:
    return Path(locate.user_folder())


def _text(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""
