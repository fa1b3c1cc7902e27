"""Hook managers that another tool sets up, and that moh does not read: cargo-husky, git-hooks.nix, Trunk."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import Cursor, Step

FILES = ("/Cargo.toml", "/flake.nix", "/devenv.nix", ".trunk/trunk.yaml")
_MANAGER = re.compile(
    r"cargo-husky|(?:git|pre-commit)-hooks\.(?:nix|hooks)|trunk-[a-z-]+-pre-(?:commit|push)"
)


def steps(at: Cursor, file: str) -> Iterator[Step]:
    text = at.repo.head(file)
    if manager := _MANAGER.search(text):
        yield at.via(file, line_at(text, manager.start())).unknown(manager[0])


def is_in_use(repo: Repository) -> bool:
    return any(_MANAGER.search(repo.head(file)) for file in repo.find(*FILES))
