"""Getting `moh check --staged` run before each commit, in the way that the repository runs its hooks."""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from moh.base.edits import Edit
from moh.base.files import read_text
from moh.base.project import Project
from moh.base.text import counted, one_line, shorten, split_lines
from moh.clients.command_line import installed_moh
from moh.guardrails.hooks.files import PRE_COMMIT_YAML
from moh.setup.managers import husky, lefthook, pre_commit, shell
from moh.setup.managers.location import HookLocation, Manager, survey
from moh.setup.managers.regenerating import regenerator
from moh.setup.plan import FollowUp, Plan, PlannedEdit, combined
from moh.syntax.marked_block import HASH_BLOCK
from moh.syntax.yaml_edit import CannotInsert

_MANAGERS: tuple[Manager, ...] = (husky, lefthook, pre_commit)
_NEW_FILES = {
    shell.NAME: shell.NEW_SCRIPT,
    husky.NAME: shell.NEW_SCRIPT,
    pre_commit.NAME: pre_commit.NEW_CONFIG,
}
_PURPOSE = "checks memory before each commit"
_CHECK = "if command -v moh >/dev/null; then moh check --staged; fi"
_WIDER_PATH = "PATH=$PATH:~/.local/bin; "
_FIRST_SHELL_LINE = "then moh check --staged || exit 1; fi"
_NOT_RUN = (
    r"(?m)(?<![{#\w])#.*"  # a comment
    r"""|\b(?:echo|printf) (?:"[^"\n]*"|'[^'\n]*'|[^;&|\n])*"""  # a message
    r"|^(?:pre-push|commit-msg|post-[a-z]+):.*(?:\n(?![a-z]).*)*"  # lefthook's other hooks
)


class GitHook(NamedTuple):
    manager: str
    file: str
    fault: str | None
    """Why git would not run it, and the cure."""


def plan_git_hook(
    project: Project, agrees: Callable[[str], bool], *, prefer_pre_commit: bool = False
) -> Plan:
    site = survey(project)
    in_use = [(manager, path) for manager in _MANAGERS if (path := manager.config(site))]
    in_use.sort(key=lambda found: not found[0].is_active(site))
    if not in_use and prefer_pre_commit and _is_vacant(site):
        in_use = [(pre_commit, project.path(pre_commit.CONFIG))]
    plan = _through(site, *in_use[0], agrees) if in_use else _through_shell(site)
    if prefer_pre_commit and not (in_use and in_use[0][0] is pre_commit):
        note = "--pre-commit was not used, as this repository already runs its hooks another way."
        return combined([plan, Plan(notes=(note,))])
    return plan


def plan_local_git_hook(project: Project) -> Plan:
    """Use git's own hook, since a manager's config is the owners'."""
    site = survey(project)
    return (
        Plan() if any(m is not shell and m.is_active(site) for m, _ in _wired(site)) else _through_shell(site)
    )


def plan_git_hook_removal(project: Project) -> Plan:
    site = survey(project)
    changes, notes = [], []
    for manager, path in _wired(site):
        if HASH_BLOCK.found_in(read_text(path)):
            changes.append(PlannedEdit(Edit(path, manager.remove), _PURPOSE))
        else:
            notes.append(f"{project.relative(path)} runs moh in lines that moh did not write, so they stay.")
    uninstall = FollowUp("pre-commit uninstall", partial(pre_commit.uninstall, site))
    return Plan(tuple(changes), tuple(notes), (uninstall,) if pre_commit.has_needless_hook(site) else ())


def inspect_git_hook(project: Project) -> GitHook | None:
    """How `moh check` is wired into commits, if it is."""
    if not project.in_git:
        return None
    site = survey(project)
    hooks = [GitHook(m.NAME, project.relative(path), _fault(site, m)) for m, path in _wired(site)]
    return min(hooks, key=lambda hook: hook.fault is not None, default=None)


def git_hook_warnings(project: Project) -> Iterator[str]:
    """Say what threatens a hook that runs today, or is due for an upgrade."""
    site = survey(project)
    for manager, path in _wired(site):
        text, name = read_text(path), project.relative(path)
        if path == site.hook and manager is shell and (risk := _risk(site)):
            yield risk
        if HASH_BLOCK.found_in(text) and _upgraded(text, name) != text and not project.is_local:
            yield f"an upgrade of moh's lines in {name} is due; run `moh init`"


def prove_git_hook(project: Project) -> str | None:
    """Have moh's hook stop a bad commit in a scratch repository. Returns what went wrong.

    The project's own hook file is not run, since that would run the repository's code.
    """
    if not installed_moh():
        return "moh is not on PATH, so the hook lets every commit through; add it to PATH"
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    with tempfile.TemporaryDirectory(prefix="moh-", ignore_cleanup_errors=True) as scratch:
        files = {"hooks/pre-commit": shell.add(shell.NEW_SCRIPT, ""), ".agents/NOTES.md": "<<<<<<< planted\n"}
        for name, text in files.items():
            Path(scratch, name).parent.mkdir()
            Path(scratch, name).write_bytes(text.encode())
            Path(scratch, name).chmod(0o700)
        settings = (
            "-c core.hooksPath=hooks -c commit.gpgSign=false -c user.name=moh -c user.email=moh@localhost"
        )
        for command in ("init --template=", "add --force .agents", f"{settings} commit --message=proof"):
            done = subprocess.run(["git", *command.split()], cwd=scratch, env=env, capture_output=True)
    said = one_line(done.stderr.decode(errors="replace"))
    if done.returncode and "conflict-marker" in said:
        return None
    return f"the hook did not catch a planted conflict marker: {shorten(said, 200) or 'it said nothing'}"


def _through(site: HookLocation, manager: Manager, config: Path, agrees: Callable[[str], bool]) -> Plan:
    try:
        entry = _entry(site, manager, config)
    except CannotInsert as error:
        return combined([_through_shell(site), Plan(notes=(f"{error}, so that every clone is checked.",))])
    if manager.is_active(site):
        return entry
    if config.name == pre_commit.CONFIG and _is_vacant(site) and not site.redirected and site.owns(site.hook):
        others = pre_commit.other_hooks(read_text(config))
        ids = shorten(one_line(", ".join(others)), 80)
        hooks = f"{counted(len(others), 'other hook')} of {config.name} ({ids})"
        if others and not agrees(f"Run `{pre_commit.ACTIVATE}`? That also turns on {hooks}."):
            note = f"Only moh's check is on, and not {hooks}. To turn all on, run `moh init --yes`."
            return combined([entry, _through_shell(site), Plan(notes=(note,))])
        vacate = PlannedEdit(Edit(site.hook, lambda _: None), "gives way to pre-commit")
        install = FollowUp(pre_commit.ACTIVATE, partial(pre_commit.install, site))
        return combined([entry, Plan((vacate,), steps=(install,))])
    if not _is_vacant(site) and shell.config(site):
        # Installing the manager would move this hook aside, so the check goes into both.
        return combined([entry, _through_shell(site)])
    return combined([entry, Plan(notes=(f"Commits are not checked yet: {_fault(site, manager)}.",))])


def _through_shell(site: HookLocation) -> Plan:
    link = site.folder / "pre-commit"
    if link.is_symlink() and not link.exists():  # Its target may be another branch's file.
        hook, target = site.project.relative(link), site.project.relative(site.hook)
        cause = f"{hook} is a link to {target}, which is missing"
        return Plan(notes=(f"No git hook was installed: {cause}. Delete the link, and run this again.",))
    if not shell.config(site):
        cause = "is not a shell script" if site.owns(site.hook) else "is not this repository's alone"
        hook = site.project.relative(site.hook)
        return Plan(notes=(f"No git hook was installed: {hook} {cause}. Make it run `moh check --staged`.",))
    fault = _fault(site, shell) if site.script is not None else None
    notes = [f"Commits are not checked yet: {fault}."] if fault else []
    if risk := _risk(site):
        notes.append(f"The check may not last: {risk}.")
    return combined([_entry(site, shell, site.hook), Plan(notes=tuple(notes))])


def _risk(site: HookLocation) -> str | None:
    """Name the manager that will write git's hook anew without moh's lines, and the cure."""
    hook = site.project.relative(site.hook)
    found = None if _runs_moh(HASH_BLOCK.remove(site.script or "")) else regenerator(site)
    if found and not (found.config and _runs_moh(read_text(site.project.path(found.config)))):
        place = found.config or "what it installs"
        cure = "run `moh init` after that" if site.project.is_local else f"add `{_CHECK}` to {place}"
        return f"{found.name} writes {hook} anew each time it installs; {cure}"
    for manager in _MANAGERS:
        if manager.is_active(site) and not any(wired is manager for wired, _ in _wired(site)):
            return f"{manager.NAME} writes {hook} anew each time it installs; run `moh init` after that"
    return None


def _entry(site: HookLocation, manager: Manager, path: Path) -> Plan:
    name = site.project.relative(path)
    start = "" if path.exists() else _NEW_FILES[manager.NAME]

    def add(text: str) -> str:
        by_hand = _runs_moh(text) and not HASH_BLOCK.found_in(text)
        if by_hand:
            return text
        if manager is pre_commit and pre_commit.runs_at_other_stages(site):
            return pre_commit.add(_upgraded(text, name) or start, name, fallback_stage="commit")
        return manager.add(_upgraded(text, name) or start, name)

    change = PlannedEdit(Edit(path, add), _PURPOSE, executable=start == shell.NEW_SCRIPT)
    is_new = add(present := read_text(path)) != present
    if is_new and manager is pre_commit:
        return Plan((change,), (f"Once installed, pre-commit refuses every commit until {name} is staged.",))
    return Plan((change,))


def _upgraded(text: str, name: str) -> str:
    """Mend a block from moh 0.1, and keep the user's edits. A YAML block is not otherwise renewed."""
    lines = split_lines(text)
    span = HASH_BLOCK.span(lines)
    if span is None or _WIDER_PATH in (block := "".join(lines[span])):
        return text
    if _FIRST_SHELL_LINE in block:
        return shell.add(text, name)
    if name in PRE_COMMIT_YAML:
        block = pre_commit.with_fitting_stage(block, text)
    lines[span] = [block.replace(_CHECK, _WIDER_PATH + _CHECK)]
    return "".join(lines)


def _wired(site: HookLocation) -> list[tuple[Manager, Path]]:
    """Every file that runs moh, with the hook that a manager installed later has moved aside."""
    places: dict[Path | None, Manager] = {shell.config(site): shell}
    places |= {
        site.folder / f"pre-commit.{end}": shell for end in ("legacy", "old") if site.owns(site.folder)
    }
    places |= {manager.config(site): manager for manager in _MANAGERS}
    return [(m, path) for path, m in places.items() if path and _runs_moh(read_text(path))]


def _fault(site: HookLocation, manager: Manager) -> str | None:
    hook = site.project.relative(site.hook)
    if manager is pre_commit and site.redirected and not manager.is_active(site):
        return f"pre-commit will not install while core.hooksPath is set; make {hook} run `pre-commit run`"
    if not manager.is_active(site):
        return f"{manager.NAME} is not installed in this checkout; run `{manager.ACTIVATE}`"
    if site.script is not None and not os.access(site.hook, os.X_OK):
        return f"git ignores {hook}, as it is not executable; run `chmod +x {hook}`"
    return None


def _is_vacant(site: HookLocation) -> bool:
    """Whether there is no hook, or only the one that moh made."""
    return site.script is None or shell.remove(site.script) is None


def _runs_moh(text: str) -> bool:
    """Whether a hook file runs `moh check` before a commit, and does not merely name it."""
    return bool(re.search(r"\bmoh[ -]check\b", re.sub(_NOT_RUN, "", text)))
