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


_SIMPLE = [f"{dot}simple-git-hooks.{end}" for dot in (".", "") for end in ("json", "js", "cjs", "mjs")]
_SIGNS = (
    *(("simple-git-hooks", file, "") for file in _SIMPLE),
    ("simple-git-hooks", "package.json", r'"simple-git-hooks"\s*:\s*\{'),
    ("husky 4", "package.json", r'"husky"\s*:\s*\{'),
    *(("husky 4", f".huskyrc{end}", "") for end in ("", ".json", ".yml", ".yaml", ".js")),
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
)
"""A manager, a file that configures it, and what that file then holds."""


def regenerator(site: HookLocation) -> Regenerator | None:
    for name, file, sign in _SIGNS:
        with suppress(MohError):
            if (path := site.first_of((file,))) and re.search(sign, read_text(path)):
                return Regenerator(name, file)
    return None
