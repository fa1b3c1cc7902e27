"""husky: shell scripts in .husky/, which stubs in .husky/_/ run."""

from pathlib import Path

from moh.base.files import read_text
from moh.guardrails.hooks.files import HUSKY_FOLDER
from moh.setup.managers import shell
from moh.setup.managers.location import HookLocation

NAME = "husky"
ACTIVATE = "npx husky"
add = shell.add
remove = shell.remove


def config(site: HookLocation) -> Path | None:
    # The stubs' folder tells where the scripts are when that is not the usual place.
    has_stubs = site.folder.name == "_" and site.folder.is_relative_to(site.project.root)
    folder = site.folder.parent if has_stubs else site.project.root / HUSKY_FOLDER
    script = site.file(folder / "pre-commit") if folder.is_dir() else None
    return script if script and shell.is_shell(read_text(script)) else None


def is_active(site: HookLocation) -> bool:
    """Before version 9, git ran the scripts itself."""
    return site.folder.name == HUSKY_FOLDER or (site.folder.name == "_" and site.script is not None)
