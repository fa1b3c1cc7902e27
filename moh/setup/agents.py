"""Plugging moh into the coding agents that a project uses, and taking it out again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from moh.agents.sessions import all_sessions
from moh.base.edits import Edit
from moh.base.errors import MohError
from moh.base.files import read_text
from moh.base.project import Project
from moh.clients import registry
from moh.clients.discover import past_logs
from moh.clients.install import Client, ConfigPatch, pointer
from moh.clients.loading import is_for_people
from moh.setup.excluding import plan_exclusion
from moh.setup.forerunners import (
    Forerunners,
    added_by_init,
    committed,
    forerunners,
    plan_forgetting,
    plan_noting,
)
from moh.setup.plan import Plan, PlannedEdit, attempted, combined


def plan_agents(project: Project, names: Sequence[str], *, mcp: bool = False, local: bool = False) -> Plan:
    """Wire the named clients; with none named, those in use here."""
    clients = _all_named(names) or clients_in_use(project)
    if not clients and not mcp:
        return Plan(notes=("No coding agent is in use here yet. To add one: moh init --agent NAME",))
    clients = clients or [client for client in registry.clients().values() if client.is_fallback]
    # Hooks bring memory without the pointer, and a hidden AGENTS.md could hide the owners' CLAUDE.md.
    needs_pointer = not local or not all(client.dialect for client in clients)
    patches = [*_patches(project, clients, mcp=mcp), *([pointer()] if needs_pointer else [])]
    patches += [patch for client in clients if local for patch in client.local_patches(project)]
    by_file = _by_file(patch for patch in patches if not (local and patch.is_for_team))
    wirings = {file: attempted(file, partial(_wiring, project, own)) for file, own in by_file.items()}
    plans = [plan_noting(project, _every_patch(project)), *wirings.values()]
    failed = {file for file, plan in wirings.items() if plan.failures}
    if not local:
        plans.append(plan_exclusion(project, [file for client in clients for file in client.personal_files]))
    plans += [_advice_despite(failed, project, client) for client in clients]
    if mcp:
        plans.append(
            Plan(notes=("The MCP server needs the mcp extra, and your agent may ask you to approve it.",))
        )
    return combined(plans)


def plan_agents_removal(project: Project) -> Plan:
    by_path: dict[Path, list[ConfigPatch]] = {}
    every = _every_patch(project)
    theirs = forerunners(project, every)
    for patch in added_by_init(every, theirs):
        with suppress(MohError):  # moh wrote nothing through a link that leads out of the project.
            by_path.setdefault(project.path(patch.file), []).append(patch)
    plan = combined(
        attempted(project.relative(path), partial(_unwiring, project, path, patches, theirs))
        for path, patches in by_path.items()
    )
    return plan if plan.failures else combined([plan, plan_forgetting(project)])


def clients_in_use(project: Project) -> list[Client]:
    """List the clients that have files here, or have had a conversation here."""
    talked = {log.reader.agent for log in past_logs(project)}
    found = [
        client
        for name, client in registry.clients().items()
        if name in talked or any((project.root / sign).exists() for sign in client.signs)
    ]
    return [client for client in found if not client.is_fallback] or found


def team_files(project: Project) -> list[str]:
    """The files that hold moh's hooks for an agent, and that a teammate needs too."""
    return [
        patch.file
        for client in registry.clients().values()
        for patch in client.patches(project)
        if patch.holds_hooks and patch.file not in client.personal_files and _calls_moh(project, patch.file)
    ]


def _calls_moh(project: Project, file: str) -> bool:
    with suppress(MohError, OSError):
        return "moh" in read_text(project.path(file))
    return False


def is_set_up(project: Project) -> bool:
    """Whether any agent learns of moh here: from its hooks, from a plugin's, or from the pointer."""
    if all_sessions(project) or any(client.hook_commands(project) for client in registry.clients().values()):
        return True
    return pointer().is_in(read_text(project.path(pointer().file)))


def _all_named(lists: Sequence[str]) -> list[Client]:
    """The clients that some lists with commas name, each once."""
    names = (name.strip().lower() for name in ",".join(lists).split(","))
    return [_named(name) for name in dict.fromkeys(names) if name]


def _named(name: str) -> Client:
    if name not in registry.NAMES:
        raise MohError(f"no agent is named {name}; choose from {', '.join(registry.NAMES)}")
    return registry.clients()[name]


def _patches(project: Project, clients: Iterable[Client], *, mcp: bool) -> Iterator[ConfigPatch]:
    agents_md = (project.root / "AGENTS.md").resolve()
    for client in clients:
        for patch in client.patches(project):
            # An instruction file that is a link to AGENTS.md needs no import.
            if (project.root / patch.file).resolve() != agents_md:
                yield patch
        if mcp:
            yield client.mcp(project)


def _every_patch(project: Project) -> list[ConfigPatch]:
    clients = registry.clients().values()
    local = [patch for client in clients for patch in client.local_patches(project)]
    return [*_patches(project, clients, mcp=True), *local, pointer()]


def _by_file(patches: Iterable[ConfigPatch]) -> dict[str, list[ConfigPatch]]:
    by_file: dict[str, list[ConfigPatch]] = {}
    for patch in patches:
        by_file.setdefault(patch.file, []).append(patch)
    return by_file


def _wiring(project: Project, patches: list[ConfigPatch]) -> Plan:
    """Plan the patches of one file."""
    first = patches[0]
    try:
        path = project.path(first.file)
    except MohError as error:
        if first.holds_hooks:
            raise
        return Plan(notes=(f"Not written ({first.purpose}): {error}.",))
    name, text = project.relative(path), read_text(path)
    if first.is_for_agents_only and is_for_people(path) and first.add(text) != text and not first.is_in(text):
        cause = f"{first.file} is a link to {name}, which people read too. Hooks bring memory without it"
        return Plan(notes=(f"Not written ({first.purpose}): {cause}.",))
    why = f" ({first.file} links here)" if (project.root / first.file).is_symlink() else ""
    changes = tuple(PlannedEdit(Edit(path, partial(_wired, patch=p)), p.purpose + why) for p in patches)
    if first.is_whole_file and first.remove(text):
        note = f"{first.file} is yours and stays. For moh's {first.purpose}, delete it and run this again."
        return Plan(changes, (note,))
    return Plan(changes)


def _advice_despite(failed: set[str], project: Project, client: Client) -> Plan:
    """Advise on a client whose hooks are written, even if another of its files failed."""
    broken = [patch for patch in client.patches(project) if patch.file in failed]
    if any(patch.holds_hooks for patch in broken):
        return Plan()
    advice = attempted(client.title, partial(_advice, project, client))
    return advice._replace(failures=()) if broken else advice  # That file's failure is reported already.


def _advice(project: Project, client: Client) -> Plan:
    said = [*client.notes(project), *(f"{fault}." for fault in client.rejections(project))]
    return Plan(notes=tuple(f"{client.title}: {note}" for note in said))


def _unwiring(project: Project, path: Path, patches: list[ConfigPatch], theirs: Forerunners) -> Plan:
    text = read_text(path)
    present = [patch for patch in patches if patch.is_in(text)]
    if not present:
        return Plan()
    earlier = (committed(project, project.relative(path)), theirs.texts.get(present[0].file))
    unwire = partial(_unwired, patches=present, earlier=[text for text in earlier if text is not None])
    return Plan((PlannedEdit(Edit(path, unwire), "; ".join(dict.fromkeys(p.purpose for p in present))),))


def _wired(text: str, *, patch: ConfigPatch) -> str | None:
    return patch.add(text) or None


def _unwired(text: str, *, patches: list[ConfigPatch], earlier: Sequence[str]) -> str | None:
    """Take the patches out of a file's text.

    Only an earlier text can tell an empty list, object or file of the user's from one that moh made.
    """
    for original in earlier:
        with suppress(MohError):
            rewired = original
            for patch in patches:
                rewired = patch.add(rewired)
            if rewired == text and all(patch.remove(original) == original for patch in patches):
                return original
    for patch in reversed(patches):
        text = patch.remove(text)
    return text or None
