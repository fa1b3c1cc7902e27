"""Hook managers that a build sets up, and whose settings moh does not read: cargo-husky and git-hooks.nix."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import Cursor, Step

FILES = ("/Cargo.toml", "/flake.nix", "/devenv.nix")
_MANAGER = re.compile(r"cargo-husky|(?:git|pre-commit)-hooks\.(?:nix|hooks)")


def steps(at: Cursor, file: str) -> Iterator[Step]:
    text = at.repo.head(file)
    if manager := _MANAGER.search(text):
        yield at.via(file, line_at(text, manager.start())).unknown(manager[0])


def is_in_use(repo: Repository) -> bool:
    return any(_MANAGER.search(repo.head(file)) for file in repo.find(*FILES))
