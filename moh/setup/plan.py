"""What `init` or `uninstall` means to do, as a value, so that it can be shown before it is done.

A change states how a file should be and leaves it alone if it is so already. That is what makes a second
run harmless.
"""

import stat
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from moh.base.edits import Edit, apply_edits, edited
from moh.base.files import read_bytes
from moh.base.lock import locked
from moh.base.project import Project
from moh.base.targets.check import obstacles
from moh.clients.registry import clients
from moh.git.repo import Git
from moh.output.views.setup import Action, SetupResult, Touched


class PlannedEdit(NamedTuple):
    edit: Edit
    purpose: str
    """Shown beside the file's name: "checks memory before each commit"."""
    executable: bool = False
    """For a file that this change creates. An existing one keeps its mode."""


class FollowUp(NamedTuple):
    """Another program's work, done once the files are written."""

    command: str
    run: Callable[[], None]


class Plan(NamedTuple):
    changes: tuple[PlannedEdit, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences on what the user must still do or know."""
    steps: tuple[FollowUp, ...] = ()


def combined(plans: Iterable[Plan]) -> Plan:
    whole = Plan()
    for plan in plans:
        whole = Plan(whole.changes + plan.changes, whole.notes + plan.notes, whole.steps + plan.steps)
    return whole


def carry_out(project: Project, plan: Plan, *, dry_run: bool = False) -> SetupResult:
    """Write all of the plan's files or none of them, then take its steps."""
    with locked(project.lock_folder):
        plan = _around_obstacles(project, plan)
        after = edited(change.edit for change in plan.changes)
        actions = {path: action for path, data in after.items() if (action := _action(path, data))}
        changed = {path: after[path] for path, action in actions.items() if action != "unchanged"}
        if not dry_run:
            apply_edits((change.edit for change in plan.changes), check=False)
            _finish(project, plan, actions)
    for step in () if dry_run else plan.steps:
        step.run()
    return SetupResult(
        [Touched(project.relative(path), action, _purpose(plan, path)) for path, action in actions.items()],
        [step.command for step in plan.steps],
        [] if dry_run else _uncommitted(project, changed),
        list(dict.fromkeys(plan.notes)),
        dry_run,
    )


def _around_obstacles(project: Project, plan: Plan) -> Plan:
    """Leave out the files that a write would damage, and note those and the ones that git ignores."""
    after = edited(change.edit for change in plan.changes)
    personal = {file for client in clients().values() for file in client.personal_files}
    names = {project.relative(path): path for path in after if _is_in_work_tree(project, path)}
    names = {name: path for name, path in names.items() if name not in personal}  # Ignored on purpose.
    notes, skipped = [], set()
    for obstacle in obstacles(project, names):
        path = names[obstacle.name]
        if obstacle.forbids and after[path] != read_bytes(path):
            skipped.add(path)
            notes.append(f"Not written ({_purpose(plan, path)}): {obstacle.message}.")
        elif obstacle.kind == "ignored" and after[path] is not None:
            notes.append(f"{obstacle.message}.")
    kept = tuple(change for change in plan.changes if change.edit.path not in skipped)
    return plan._replace(changes=kept, notes=(*plan.notes, *notes))


def _action(path: Path, after: bytes | None) -> Action | None:
    """Name what a write does to a file. None for one that is not there before or after."""
    before = read_bytes(path)
    if before is None:
        return None if after is None else "created"
    if after is None:
        return "removed"
    return "unchanged" if after == before else "updated"


def _purpose(plan: Plan, path: Path) -> str:
    return "; ".join(dict.fromkeys(change.purpose for change in plan.changes if change.edit.path == path))


def _finish(project: Project, plan: Plan, actions: dict[Path, Action]) -> None:
    for change in plan.changes:
        path = change.edit.path
        if change.executable and actions.get(path) == "created":
            mode = stat.S_IMODE(path.stat().st_mode)
            path.chmod(mode | (mode & 0o444) >> 2)
        if actions.get(path) == "removed" and _is_in_work_tree(project, path):
            with suppress(OSError):  # Stops at the first folder that still holds something.
                for folder in path.relative_to(project.root).parents[:-1]:
                    (project.root / folder).rmdir()


def _uncommitted(project: Project, paths: Iterable[Path]) -> list[str]:
    """Those of the files that `git add` would take: not ignored, and not removed without ever being added."""
    names = [f":(literal){project.relative(path)}" for path in paths if _is_in_work_tree(project, path)]
    if not names or not project.in_git:
        return []
    listing = ("ls-files", "-z", "--modified", "--others", "--exclude-standard", "--", *names)
    return sorted(set(Git(project.root).fields(*listing)))


def _is_in_work_tree(project: Project, path: Path) -> bool:
    git_dir = project.common_git_dir
    return path.is_relative_to(project.root) and not (git_dir and path.is_relative_to(git_dir))
