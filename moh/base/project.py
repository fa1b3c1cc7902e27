"""Where a project is, and where its private data lives. Found from the file system alone, without git."""

import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from moh.base.config import Config, load_config
from moh.base.digest import sha256
from moh.base.errors import MohError
from moh.base.files import inside, make_private_folder, write_atomically

_NAME_FILE = "moh-project"


def moh_home() -> Path:
    return Path(os.environ.get("MOH_HOME") or "~/.moh").expanduser().absolute()


class Project:
    """The checkout that holds `start`; outside git, the nearest folder with `.agents/`, else `start`."""

    def __init__(self, start: str | os.PathLike[str] = ".") -> None:
        here = Path(start).resolve()
        if not here.is_dir():
            raise MohError(f"{here} is not a folder")
        folders = (here, *here.parents)
        checkout = next((folder for folder in folders if _is_checkout(folder)), None)
        self.in_git = checkout is not None
        self.root = checkout or next((folder for folder in folders if (folder / ".agents").is_dir()), here)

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
        entry = self.root / ".git"
        if entry.is_file():
            return self.root / _first_line(entry).removeprefix("gitdir:").strip()
        return entry if self.in_git else None

    @cached_property
    def common_git_dir(self) -> Path | None:
        """The git folder that all worktrees share."""
        return self.git_dir and (self.git_dir / _first_line(self.git_dir / "commondir")).resolve()

    @cached_property
    def home(self) -> Path:
        """`~/.moh/projects/<project>`, which may not exist yet. `private_folder` creates it."""
        git_dir = self.common_git_dir
        name = _first_line(git_dir / _NAME_FILE) if git_dir else ""
        if not re.fullmatch(r"\w[\w.-]*", name):
            origin = git_dir or self.root
            if git_dir and git_dir.name == ".git":
                origin = git_dir.parent
            label = re.sub(r"\W+", "-", origin.name).strip("-")[:40] or "project"
            name = f"{label}-{sha256(os.fsencode(origin)).hexdigest()[:8]}"
        return moh_home() / "projects" / name

    def private_folder(self, *parts: str) -> Path:
        """An owner-only folder under `home`, ready for writing."""
        folder = make_private_folder(self.home.joinpath(*parts))
        if self.common_git_dir and not (self.common_git_dir / _NAME_FILE).exists():
            with suppress(MohError):  # The name only needs keeping for the day the checkout moves.
                write_atomically(self.common_git_dir / _NAME_FILE, f"{self.home.name}\n".encode())
        return folder


def _is_checkout(folder: Path) -> bool:
    return os.path.isfile(folder / ".git") or os.path.exists(folder / ".git" / "HEAD")


def _first_line(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()).partition("\n")[0].strip()
    except OSError:
        return ""
