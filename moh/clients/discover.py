"""Where each client keeps the logs of this project's conversations."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from moh.base.errors import MohError, explain, warn
from moh.base.project import Project
from moh.clients.logs import Log, open_log
from moh.clients.opencode.database import database_path, sessions


def past_logs(project: Project) -> list[Log]:
    """From any folder of any of the project's worktrees. Sub-agents' logs are left out."""
    checkouts = _checkouts(project)
    logs = [*readable([*_claude(checkouts), *_codex()]), *_gemini(checkouts), *_opencode()]
    return of_project(project, logs)


def of_project(project: Project, logs: Iterable[Log]) -> list[Log]:
    checkouts = _checkouts(project)
    return [log for log in logs if not log.origin.subagent and _belongs(log.origin.cwd, checkouts)]


def readable(paths: Iterable[Path]) -> Iterator[Log]:
    for path in sorted(set(paths)):
        try:
            if path.is_file() and (log := open_log(path)):
                yield log
        except (MohError, OSError) as error:
            warn(explain(error))


def _checkouts(project: Project) -> set[Path]:
    found = {project.root}
    if git_dir := project.common_git_dir:
        if git_dir.name == ".git":
            found.add(git_dir.parent)
        for link in git_dir.glob("worktrees/*/gitdir"):
            found.add((link.parent / os.fsdecode(link.read_bytes()).strip()).resolve().parent)
    return found


def _belongs(cwd: str, checkouts: set[Path]) -> bool:
    """A repository inside a checkout is another project. A folder that is gone counts for what held it."""
    with suppress(MohError, OSError, ValueError):
        if (folder := Path(cwd)).is_absolute():
            existing = next(path for path in (folder, *folder.parents) if path.is_dir()).resolve()
            nearest = Project(existing)
            if nearest.in_git:
                return nearest.root in checkouts
            return any(existing.is_relative_to(checkout) for checkout in checkouts)
    return False


def _claude(checkouts: set[Path]) -> Iterator[Path]:
    projects = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude", "projects")
    for checkout in checkouts:
        name = re.sub(r"[^a-zA-Z0-9]", "-", str(checkout))
        yield from projects.glob(f"{name[:100]}*/*.jsonl")  # A long name is cut, and a subfolder's is longer.


def _codex() -> Iterator[Path]:
    home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")
    for folder in ("sessions", "archived_sessions"):
        yield from (home / folder).rglob("rollout-*.jsonl")


def _gemini(checkouts: set[Path]) -> Iterator[Log]:
    """Its logs do not name their folder. Older versions file them under a hash of it."""
    home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home(), ".gemini")
    folders = {hashlib.sha256(os.fsencode(checkout)).hexdigest(): str(checkout) for checkout in checkouts}
    with suppress(AttributeError, LookupError, OSError, TypeError, ValueError):
        named = json.loads((home / "projects.json").read_bytes())["projects"]
        folders |= {str(name): cwd for cwd, name in named.items() if _belongs(cwd, checkouts)}
    for name, cwd in folders.items():
        for log in readable((home / "tmp" / name / "chats").glob("session-*.json*")):
            log.origin = log.origin._replace(cwd=cwd)
            yield log


def _opencode() -> list[Log]:
    try:
        return sessions(database_path()) if database_path().is_file() else []
    except MohError as error:
        warn(str(error))
        return []
