"""Offers from lock files: where all are one package manager's, the others may not install."""

from collections.abc import Iterator

from moh.enforce.rule import EnforcedRule
from moh.enforce.suggest.habits import Habits
from moh.enforce.suggest.offer import Offer, is_own
from moh.git.view import View
from moh.guardrails.checks.packages import NODE_LOCKS, PYTHON_LOCKS

# The commands with which each manager installs. The first of each table is the one that agents reach for.
_NODE = {
    "npm": ("npm install", "npm i", "npm ci"),
    "yarn": ("yarn install", "yarn add"),
    "pnpm": ("pnpm install", "pnpm add"),
    "bun": ("bun install", "bun add"),
}
_PYTHON = {
    "pip": ("pip install", "pip3 install"),
    "poetry": ("poetry install", "poetry add"),
}


def lock_offers(view: View, habits: Habits) -> Iterator[Offer]:
    for locks, installers in ((NODE_LOCKS, _NODE), (PYTHON_LOCKS, _PYTHON)):
        found = _lock_files(view, locks)
        if len(found) != 1:
            continue
        [(manager, file)] = found.items()
        if file.endswith("pnpm-workspace.yaml"):  # Other managers read it too, so alone it shows nothing.
            continue
        rivals = [runs for name, runs in installers.items() if name != manager]
        unused = [runs for runs in rivals if not any(map(habits.has_run, runs))]
        if rivals[0] in unused:
            text = f"Install packages with {manager}, which keeps {file.rpartition('/')[2]}"
            yield Offer(EnforcedRule(text, tuple(run for runs in unused for run in runs)), "lock-file", file)


def _lock_files(view: View, locks: dict[str, str]) -> dict[str, str]:
    """Each manager that has a lock file here, and the one nearest the root."""
    found: dict[str, str] = {}
    files = (path for path in view.paths if path.rpartition("/")[2] in locks)
    for path in sorted(files, key=lambda path: (path.count("/"), path)):
        if is_own(path) and not path.startswith("."):  # One under .github pins a tool for CI.
            found.setdefault(locks[path.rpartition("/")[2]], path)
    return found
