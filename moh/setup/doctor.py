"""Whether moh is wired in and works. It runs moh's own hook commands, and never one from the repository."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from moh.agents.faults import Fault, read_faults
from moh.agents.sessions import all_sessions
from moh.base.errors import MohError, explain
from moh.base.files import read_text
from moh.base.project import Project, moh_home
from moh.base.targets.check import obstacles
from moh.base.text import counted
from moh.clients.command_line import installed_moh, is_own_command
from moh.clients.dialect import HookDialect
from moh.clients.hook_entries import hook_events
from moh.clients.install import Client
from moh.clients.registry import clients
from moh.conversations.recording import unreadable_logs
from moh.memory.ledger import RECENT_CONVERSATIONS, recorded_conversations
from moh.memory.store import Store
from moh.output.views.doctor import Diagnosis, HookFault, Verdict, ago
from moh.setup.agents import clients_in_use, team_files
from moh.setup.ci import ci_files, plan_ci_upgrade
from moh.setup.git_hook import git_hook_warnings, inspect_git_hook, prove_git_hook
from moh.setup.mcp_proof import offered_tools
from moh.setup.reach import standing_obstacles, stranded_facts
from moh.setup.smoke_test import smoke_test

_RECENT_SECONDS = 7 * 24 * 3600


def diagnose(project: Project, now: float) -> Diagnosis:
    examinations: dict[str, Callable[[], Iterable[Verdict]]] = {
        "Settings": partial(_settings, project),
        "Memory": partial(_memory, project),
        "Sharing": partial(_sharing, project),
        "Private data": partial(_private_data, project),
        "Logs": partial(_logs, project),
        "Git hook": partial(_git_hook, project),
        "CI": partial(_ci, project),
        "Agents": partial(_unwired_agents, project),
        "MCP server": partial(_mcp_server, project),
    }
    for client in clients().values():
        if client.dialect:
            examinations[client.title] = partial(_agent, project, client, client.dialect, now)
    verdicts = []
    for subject, examine in examinations.items():
        try:
            verdicts += [verdict._replace(subject=subject) for verdict in examine()]
        except (MohError, OSError) as error:
            verdicts.append(Verdict("failed", explain(error), subject))
    return Diagnosis(verdicts, _recent_faults(project, now))


def _settings(project: Project) -> Iterator[Verdict]:
    program = next(iter(project.config.model_command), None)
    if program and not shutil.which(os.path.expanduser(program)):
        yield Verdict("warning", f"model.command names {program}, which is not on PATH; moh does without it")
    else:
        yield Verdict(
            "ok", f"valid; the model is {program}" if program else "valid; no model is set or needed"
        )


def _memory(project: Project) -> Iterator[Verdict]:
    yield Verdict("ok", counted(len(Store(project).facts()), "fact"))


def _sharing(project: Project) -> Iterator[Verdict]:
    if project.is_local:
        yield Verdict("off", "the set-up is local, so facts are private; `moh uninstall` ends that")
    for obstacle in standing_obstacles(project):
        stops_memory = obstacle.name.startswith(".agents/") and obstacle.forbids
        yield Verdict("failed" if stops_memory else "warning", obstacle.message)
    hidden = () if project.is_local else obstacles(project, (), unread=team_files(project))
    yield from (Verdict("warning", message) for message in dict.fromkeys(each.message for each in hidden))


def _private_data(project: Project) -> Iterator[Verdict]:
    yield from (Verdict("warning", message) for message in stranded_facts(project))
    nearest = next(folder for folder in (project.home, *project.home.parents) if folder.exists())
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        yield Verdict("ok", str(project.home))
    else:
        yield Verdict(
            "warning", f"cannot write to {moh_home()}, so nothing is archived or captured; set MOH_HOME"
        )


def _logs(project: Project) -> Iterator[Verdict]:
    """Warn of log records that were not understood, which is how a client's new format shows."""
    logs = unreadable_logs(project)
    if not logs:
        return
    total = sum(unreadable.records for _, unreadable in logs)
    path, worst = max(logs, key=lambda log: log[1].records)
    yield Verdict(
        "warning",
        f"{counted(total, 'record')} in {counted(len(logs), 'log')} could not be understood, such as "
        f"{path}:{worst.last_line} ({worst.last_error}); a newer moh may know the format",
    )


def _git_hook(project: Project) -> Iterator[Verdict]:
    hook = inspect_git_hook(project)
    if hook is None:
        yield Verdict("off", "none; `moh init` adds one" if project.in_git else "this is no git repository")
    elif fault := hook.fault or prove_git_hook(project):
        yield Verdict("failed", fault)
    else:
        yield Verdict("ok", f"{hook.file}; it stopped a bad commit in a test")
    if hook:
        yield from (Verdict("warning", warning) for warning in git_hook_warnings(project))


def _ci(project: Project) -> Iterator[Verdict]:
    files = ci_files(project)
    if files:
        yield Verdict("ok", ", ".join(files))
        for change in () if project.is_local else plan_ci_upgrade(project).changes:
            if change.edit.change(text := read_text(change.edit.path)) != text:
                yield Verdict(
                    "warning", f"an upgrade of {project.relative(change.edit.path)} is due; run `moh init`"
                )
    elif not project.is_local:
        yield Verdict("off", "no job; `moh init --ci github` adds one")


def _unwired_agents(project: Project) -> Iterator[Verdict]:
    in_use = clients_in_use(project)
    for name, client in clients().items():
        if client in in_use and client.dialect and not client.hook_commands(project):
            yield Verdict("off", f"{client.title} has no hooks; `moh init --agent {name}` adds them")
    if not any(client.dialect for client in in_use):
        yield Verdict("off", "none has hooks; `moh init --agent NAME` adds them")


def _mcp_server(project: Project) -> Iterator[Verdict]:
    own, edited = set(), set()
    for patch in {patch.file: patch for patch in (c.mcp(project) for c in clients().values())}.values():
        try:
            text = read_text(project.root / patch.file)
            if patch.is_in(text):
                own.add(patch.file)
            elif "moh" in text and patch.add(text) == text:
                edited.add(patch.file)
        except MohError as error:
            yield Verdict("failed", str(error))
    if own:
        tools = counted(len(offered_tools(project)), "tool")
        yield Verdict("ok", f"started and offered {tools}; set in {', '.join(sorted(own))}")
    if edited:
        yield Verdict("warning", f"not proved, as its entry was edited: {', '.join(sorted(edited))}")


def _agent(project: Project, client: Client, dialect: HookDialect, now: float) -> Iterator[Verdict]:
    commands = client.hook_commands(project)
    calls = _calls_by(project, dialect.name)
    used = f"last called {ago(now - max(calls))}" if calls else "no conversation has used them yet"
    if not commands:
        if calls:
            yield Verdict("ok", f"{used}, though the project has no hooks of its own for it")
        return
    cure = f"run `moh init --agent {dialect.name}`"
    missing = [event for event in hook_events(dialect) if event not in commands]
    if any(event in dialect.events for event in missing):
        yield Verdict("failed", f"no hook for {', '.join(missing)}; {cure}")
    elif outdated := _outdated_files(project, client):
        yield Verdict("warning", f"an upgrade of the hooks in {' and '.join(outdated)} is due; {cure}")
    elif missing:
        yield Verdict("warning", f"no hook for {', '.join(missing)} in a file that you edited; {cure}")
    if edited := [event for event, command in commands.items() if not is_own_command(command, dialect.name)]:
        yield Verdict("warning", f"not proved, as its command was edited: {', '.join(edited)}")
    if rejections := list(dict.fromkeys(client.rejections(project))):
        yield from (Verdict("failed", rejection) for rejection in rejections)
    elif not installed_moh():
        yield Verdict("failed", "moh is not on PATH, so its hooks do nothing; add it to PATH")
    elif fault := smoke_test(project, dialect):
        yield Verdict("failed", fault)
    elif proved := len(commands) - len(edited):
        yield Verdict("ok", f"{counted(proved, 'hook')} ran and answered; {used}")
    yield from (Verdict("warning", obstacle) for obstacle in client.obstacles(project))


def _calls_by(project: Project, client: str) -> list[float]:
    """When a client called a hook. A tool call that matched nothing leaves no trace."""
    latest = [entries[-1] for entries in recorded_conversations(project, RECENT_CONVERSATIONS)]
    return [
        *(session.seen for session in all_sessions(project) if session.client == client),
        *(entry.time for entry in latest if entry.client == client),
    ]


def _outdated_files(project: Project, client: Client) -> list[str]:
    """The files that call moh's hook, and that `init` would change."""
    outdated = []
    for patch in client.patches(project):
        text = read_text(project.path(patch.file)) if patch.holds_hooks else ""
        if patch.is_for_team and project.is_local:
            continue
        if "moh hook" in text and patch.add(text) != text:
            outdated.append(patch.file)
    return outdated


def _recent_faults(project: Project, now: float) -> list[HookFault]:
    """The latest of each kind with how often it came, newest first."""
    kinds: dict[tuple[str, str], list[Fault]] = {}
    for fault in reversed(read_faults()):
        if now - fault.time < _RECENT_SECONDS and Path(fault.folder).is_relative_to(project.root):
            kinds.setdefault((fault.during, fault.message), []).append(fault)
    return [HookFault(*kind, last=faults[0].time, times=len(faults)) for kind, faults in kinds.items()]
