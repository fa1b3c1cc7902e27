"""Where git looks for the pre-commit hook, and what a hook manager has to say for itself."""

import os
from pathlib import Path
from typing import NamedTuple, Protocol

from moh.base.errors import MohError
from moh.base.files import inside, read_text
from moh.base.project import Project
from moh.git.repo import Git

_LARGEST_SCRIPT = 1024 * 1024


class HookLocation(NamedTuple):
    project: Project
    folder: Path
    hook: Path
    """The file that git runs, with links resolved."""
    script: str | None
    """Its text. None where there is no hook."""
    redirected: bool
    """Whether `core.hooksPath` is set."""
    is_global: bool
    """Whether it sends all of the user's repositories to one folder, which may even be in this one."""

    def owns(self, path: Path) -> bool:
        """Whether a path is this repository's alone, as a global hooks folder is not."""
        homes = (self.project.root, self.project.common_git_dir)
        return not self.is_global and any(home and path.is_relative_to(home) for home in homes)

    def file(self, path: Path) -> Path | None:
        """Where a path really is. None for a link out of the repository, as to a config from Nix."""
        try:
            return inside(self.project.root, path)
        except MohError:
            return None

    def first_of(self, names: tuple[str, ...]) -> Path | None:
        paths = (self.project.root / name for name in names)
        return next((self.file(path) for path in paths if path.is_file()), None)


def survey(project: Project) -> HookLocation:
    git = Git(project.root)
    folder = Path(os.path.realpath(git.git_path("hooks")))
    hook = Path(os.path.realpath(folder / "pre-commit"))
    setting = git.attempt("config", "--show-scope", "--type=path", "--get", "core.hooksPath").output
    scope, _, value = os.fsdecode(setting).partition("\t")
    is_global = scope in ("global", "system") and os.path.isabs(value)
    return HookLocation(project, folder, hook, _script(hook), bool(scope), is_global)


def _script(hook: Path) -> str | None:
    if not hook.is_file():
        return None
    return read_text(hook) if hook.stat().st_size < _LARGEST_SCRIPT else "\0"  # A compiled program.


class Manager(Protocol):
    """What moh needs of a hook manager. Each module beside this one is one."""

    NAME: str
    ACTIVATE: str
    """The command that makes git run it in a clone."""

    def config(self, site: HookLocation) -> Path | None:
        """The file that moh's entry belongs in. None where the repository does not use this manager."""

    def is_active(self, site: HookLocation) -> bool: ...

    def add(self, text: str, name: str) -> str: ...

    def remove(self, text: str) -> str | None:
        """The text without moh's entry. None where moh made the file and nothing else is in it."""
