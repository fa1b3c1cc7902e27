"""What `init` or `uninstall` means to do, as a value, so that it can be shown before it is done.

A change states how a file should be and leaves it alone if it is so already. That is what makes a second
run harmless.
"""

import os
import stat
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from moh.base.edits import Edit, apply_edits, edited
from moh.base.errors import MohError, explain
from moh.base.files import read_bytes
from moh.base.locate import LOCAL_MARK
from moh.base.lock import locked
from moh.base.project import Project
from moh.base.targets.check import obstacles
from moh.clients.registry import clients
from moh.git.repo import Git
from moh.output.views.setup import Action, SetupResult, Touched


class PlannedEdit(NamedTuple):
    edit: Edit
    purpose: str
    """Shown beside the file's name: "checks memory before each commit". Empty for moh's own records."""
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
    failures: tuple[str, ...] = ()
    """The parts that cannot be done, each with its cause."""


def combined(plans: Iterable[Plan]) -> Plan:
    whole = Plan()
    for changes, notes, steps, failures in plans:
        whole = Plan(
            whole.changes + changes, whole.notes + notes, whole.steps + steps, whole.failures + failures
        )
    return whole


def attempted(part: str, make: Callable[[], Plan]) -> Plan:
    """Plan one part and try its changes out, so that an error costs that part alone."""
    try:
        plan = make()
        edited(change.edit for change in plan.changes)
    except (MohError, OSError) as error:
        return Plan(failures=(_failure(part, error),))
    return plan


def _failure(part: str, error: MohError | OSError) -> str:
    cause = explain(error)
    return cause if cause.startswith(part) else f"{part}: {cause}"


def carry_out(project: Project, plan: Plan, *, dry_run: bool = False) -> SetupResult:
    """Write the plan's files, then take its steps. What cannot be done is listed, and stops nothing else."""
    was_local = project.is_local
    with locked(project.lock_folder):
        plan = _around_obstacles(project, plan)
        after = edited(change.edit for change in plan.changes)
        actions = {path: action for path, data in after.items() if (action := _action(path, data))}
        failures = list(plan.failures)
        for path in () if dry_run else list(actions):
            try:
                _write(
                    project, [change for change in plan.changes if change.edit.path == path], actions[path]
                )
            except (MohError, OSError) as error:
                failures.append(_failure(_purpose(plan, path) or str(path), error))
                del actions[path]
    if project.is_local and not dry_run:
        project.private_folder()  # An agent's sandbox can only be let into a folder that exists.
    commands = []
    for step in plan.steps:
        try:
            if not dry_run:
                step.run()
            commands.append(step.command)
        except MohError as error:
            failures.append(str(error))
    touched = (Touched(project.relative(path), does, _purpose(plan, path)) for path, does in actions.items())
    changed = [path for path, action in actions.items() if action != "unchanged"]
    return SetupResult(
        [file for file in touched if file.purpose],
        commands,
        [] if dry_run or was_local or project.is_local else _uncommitted(project, changed),
        list(dict.fromkeys(plan.notes)),
        dry_run,
        list(dict.fromkeys(failures)),
    )


def is_in_work_tree(project: Project, path: Path) -> bool:
    git_dir = project.common_git_dir
    return path.is_relative_to(project.root) and not (git_dir and path.is_relative_to(git_dir))


def _around_obstacles(project: Project, plan: Plan) -> Plan:
    """Leave out the files that a write would damage, and note those and the ones that git ignores."""
    after = edited(change.edit for change in plan.changes)
    personal = {file for client in clients().values() for file in client.personal_files}
    names = {project.relative(path): path for path in after if is_in_work_tree(project, path)}
    is_local = any(path.name == LOCAL_MARK and data for path, data in after.items())
    personal |= {name for name in names if ".local." in name}
    notes, causes = [], {}
    for obstacle in obstacles(project, names.keys() - personal):  # Those are ignored on purpose.
        if obstacle.forbids:
            causes[names[obstacle.name]] = obstacle.message
        elif obstacle.kind == "ignored" and after[names[obstacle.name]] is not None and not is_local:
            notes.append(f"{obstacle.message}.")
    causes |= {path: clash for path in names.values() if (clash := _clash_of_case(project, path))}
    skipped = {path: cause for path, cause in causes.items() if after[path] != read_bytes(path)}
    notes += [f"Not written ({_purpose(plan, path)}): {cause}." for path, cause in skipped.items()]
    kept = tuple(change for change in plan.changes if change.edit.path not in skipped)
    return plan._replace(changes=kept, notes=(*plan.notes, *sorted(notes)))


def _clash_of_case(project: Project, path: Path) -> str | None:
    """Say so if creating a file would put two names in one folder that macOS and Windows take for one."""
    if path.exists():
        return None
    new = next(part for part in (path, *path.parents) if part.parent.exists())
    siblings = os.listdir(new.parent) if new.parent.is_dir() else []
    if twin := next((name for name in siblings if name != new.name and name.lower() == new.name.lower()), ""):
        theirs, ours = project.relative(new.with_name(twin)), project.relative(new)
        return (
            f"{ours} would collide with {theirs} on macOS and Windows, and on Linux agents do not find that "
            f"one; run `git mv {theirs} {ours}`, then this again"
        )
    return None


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


def _write(project: Project, changes: list[PlannedEdit], action: Action) -> None:
    """Make the changes to one file."""
    path = changes[0].edit.path
    apply_edits((change.edit for change in changes), check=False)
    if action == "created" and any(change.executable for change in changes):
        mode = stat.S_IMODE(path.stat().st_mode)
        path.chmod(mode | (mode & 0o444) >> 2)
    if action == "removed" and is_in_work_tree(project, path):
        with suppress(OSError):  # Stops at the first folder that still holds something.
            for folder in path.relative_to(project.root).parents[:-1]:
                (project.root / folder).rmdir()


def _uncommitted(project: Project, paths: Iterable[Path]) -> list[str]:
    """Those of the files that `git add` would take: not ignored, and not removed without ever being added."""
    names = [f":(literal){project.relative(path)}" for path in paths if is_in_work_tree(project, path)]
    if not names or not project.in_git:
        return []
    listing = ("ls-files", "-z", "--modified", "--others", "--exclude-standard", "--", *names)
    return sorted(set(Git(project.root).fields(*listing)))
