"""Plugging moh into the coding agents that a project uses, and taking it out again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from moh.base.edits import Edit
from moh.base.errors import MohError
from moh.base.files import decode, read_text
from moh.base.project import Project
from moh.clients import registry
from moh.clients.discover import past_logs
from moh.clients.install import Client, ConfigPatch, pointer
from moh.git.repo import Git
from moh.setup.plan import Plan, PlannedEdit
from moh.syntax.marked_block import HASH_BLOCK


def plan_agents(project: Project, names: Sequence[str], *, mcp: bool = False) -> Plan:
    """Wire the named clients; with none named, those in use here."""
    clients = [_named(name) for name in dict.fromkeys(names)] or clients_in_use(project)
    if not clients and not mcp:
        return Plan(notes=("No coding agent is in use here yet. To add one: moh init --agent NAME",))
    clients = clients or [client for client in registry.clients().values() if client.is_fallback]
    patches = [*_patches(project, clients, mcp=mcp), pointer()]
    changes = []
    for patch in patches:
        changes.append(
            PlannedEdit(Edit(project.path(patch.file), partial(_wired, patch=patch)), patch.purpose)
        )
    changes += _keep_out_of_git(project, _personal_files(clients))
    notes = [f"{client.title}: {note}" for client in clients for note in client.notes(project)]
    if mcp:
        notes.append("The MCP server needs the mcp extra, and your agent may ask you to approve it.")
    return Plan(tuple(changes), (*notes, *_left_alone(project, patches)))


def plan_agents_removal(project: Project) -> Plan:
    by_file: dict[Path, list[ConfigPatch]] = {}
    for patch in (*_patches(project, registry.clients().values(), mcp=True), pointer()):
        with suppress(MohError):  # moh wrote nothing through a link that leads out of the project.
            by_file.setdefault(project.path(patch.file), []).append(patch)
    changes = []
    for path, patches in by_file.items():
        text = read_text(path)
        if present := [patch for patch in patches if _is_present(patch, text)]:
            unwire = partial(_unwired, patches=present, committed=_committed(project, path))
            changes.append(
                PlannedEdit(Edit(path, unwire), "; ".join(dict.fromkeys(p.purpose for p in present)))
            )
    if (exclude := _exclude_file(project)) and HASH_BLOCK.found_in(read_text(exclude)):
        ignored = ", ".join(_excluded(read_text(exclude))) or "personal settings"
        changes.append(PlannedEdit(Edit(exclude, HASH_BLOCK.remove), f"ignores {ignored}"))
    return Plan(tuple(changes))


def clients_in_use(project: Project) -> list[Client]:
    """List the clients that have files here, or have had a conversation here."""
    talked = {log.reader.agent for log in past_logs(project)}
    found = [
        client
        for name, client in registry.clients().items()
        if name in talked or any((project.root / sign).exists() for sign in client.signs)
    ]
    return [client for client in found if not client.is_fallback] or found


def _named(name: str) -> Client:
    if name.lower() not in registry.NAMES:
        raise MohError(f"no agent is named {name}; choose from {', '.join(registry.NAMES)}")
    return registry.clients()[name.lower()]


def _patches(project: Project, clients: Iterable[Client], *, mcp: bool) -> Iterator[ConfigPatch]:
    agents_md = (project.root / "AGENTS.md").resolve()
    for client in clients:
        for patch in client.patches(project):
            # An instruction file that is a link to AGENTS.md needs no import.
            if (project.root / patch.file).resolve() != agents_md:
                yield patch
        if mcp:
            yield client.mcp(project)


def _left_alone(project: Project, patches: Iterable[ConfigPatch]) -> Iterator[str]:
    for patch in patches:
        text = read_text(project.path(patch.file))
        if patch.is_whole_file and text and patch.remove(text):
            yield f"{patch.file} is yours and stays. For moh's {patch.purpose}, delete it and run this again."


def _is_present(patch: ConfigPatch, text: str) -> bool:
    """Whether a file holds the patch. One that never names moh is not parsed, as it may be broken."""
    return ("moh" in text or ".agents/memory" in text) and patch.remove(text) != text


def _wired(text: str, *, patch: ConfigPatch) -> str | None:
    return patch.add(text) or None


def _unwired(text: str, *, patches: list[ConfigPatch], committed: str | None) -> str | None:
    """Take the patches out of a file's text.

    Only the committed file can tell an empty list, object or file of the user's from one that moh made.
    """
    if committed is not None:
        with suppress(MohError):
            rewired = committed
            for patch in patches:
                rewired = patch.add(rewired)
            if rewired == text and all(patch.remove(committed) == committed for patch in patches):
                return committed
    for patch in reversed(patches):
        text = patch.remove(text)
    return text or None


def _committed(project: Project, path: Path) -> str | None:
    if not project.in_git:
        return None
    found = Git(project.root).attempt("cat-file", "blob", f"HEAD:{project.relative(path)}")
    return None if found.status else decode(found.output, path).text


def _personal_files(clients: Iterable[Client]) -> list[str]:
    return [file for client in clients for file in client.personal_files]


def _keep_out_of_git(project: Project, files: Sequence[str]) -> list[PlannedEdit]:
    """Add the files that git does not ignore yet to moh's block in .git/info/exclude."""
    exclude = _exclude_file(project)
    if exclude is None:
        return []
    git = Git(project.root)
    exposed = [file for file in files if git.attempt("check-ignore", "--no-index", file).status != 0]
    if not exposed:
        return []

    def ignore(text: str) -> str:
        listed = dict.fromkeys([*_excluded(text), *exposed])
        return HASH_BLOCK.put(text, "\n".join(f"/{file}" for file in listed))

    return [PlannedEdit(Edit(exclude, ignore), f"ignores {', '.join(exposed)}")]


def _excluded(text: str) -> list[str]:
    """The personal files, of any client, that an exclude file lists."""
    return [file for file in _personal_files(registry.clients().values()) if f"/{file}" in text.splitlines()]


def _exclude_file(project: Project) -> Path | None:
    return project.common_git_dir and project.common_git_dir / "info" / "exclude"
