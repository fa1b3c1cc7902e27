"""Managers that moh does not configure, and that write git's hook anew each time they install."""

import re
from contextlib import suppress
from typing import NamedTuple

from moh.base.errors import MohError
from moh.base.files import read_text
from moh.setup.managers.location import HookLocation


class Regenerator(NamedTuple):
    name: str
    config: str
    """The file that says what the hook runs. Empty where that is not known."""


_SIMPLE = [f"{dot}simple-git-hooks.{end}" for dot in (".", "") for end in ("json", "js", "cjs", "mjs")]
_SIGNS = (
    *(("simple-git-hooks", file, "") for file in _SIMPLE),
    ("simple-git-hooks", "package.json", r'"simple-git-hooks"\s*:\s*(\{|"[^"]*\.(json|[cm]?js)")'),
    ("husky 4", "package.json", r'"husky"\s*:\s*\{'),
    *(("husky 4", f".huskyrc{end}", "") for end in ("", ".json", ".yml", ".yaml", ".js", ".cjs")),
    *(("husky 4", f"husky.config.{end}", "") for end in ("js", "cjs")),
    ("yorkie", "package.json", r'"gitHooks"\s*:\s*\{'),
    ("ghooks", "package.json", r'"ghooks"\s*:\s*\{'),
    ("npm's pre-commit", "package.json", r'"pre-commit"\s*:\s*(\[|"[~^]?\d)'),
    ("composer-git-hooks", "composer.json", "composer-git-hooks"),
    ("CaptainHook", "captainhook.json", ""),
    ("GrumPHP", "grumphp.yml", ""),
    ("GrumPHP", "grumphp.yml.dist", ""),
    ("Overcommit", ".overcommit.yml", ""),
    ("rusty-hook", ".rusty-hook.toml", ""),
    ("cargo-husky", "Cargo.toml", "cargo-husky"),
    ("hk", "hk.pkl", ""),
    ("autohooks", "pyproject.toml", r"\[tool\.autohooks"),
)
"""A manager, a file that configures it, and what that file then holds."""
_MARKS = {
    "SKIP_SIMPLE_GIT_HOOKS": "simple-git-hooks",
    "Created by Husky": "husky 4",
    "set by cargo-husky": "cargo-husky",
}
"""What a manager writes into the hook, for when its config lies in a subfolder."""
_BUILD_FILES = ("package.json", "composer.json", "Makefile", "justfile", "build.gradle", "build.gradle.kts")
_COPIES_A_HOOK = re.compile(r"""\b(cp|ln|into)\b.{0,200}\.git/hooks(/pre-commit|/?["')\s])""")


def regenerator(site: HookLocation) -> Regenerator | None:
    for name, file, sign in _SIGNS:
        with suppress(MohError):
            if (path := site.first_of((file,))) and re.search(sign, read_text(path)):
                return Regenerator(name, file)
    if name := next((name for mark, name in _MARKS.items() if mark in (site.script or "")), ""):
        return Regenerator(name, "")
    # A link leads into the project's own script, where moh's lines last.
    for file in () if (site.folder / "pre-commit").is_symlink() or site.redirected else _BUILD_FILES:
        with suppress(MohError):
            if (path := site.first_of((file,))) and _COPIES_A_HOOK.search(read_text(path)):
                return Regenerator(file, "")
    return None
