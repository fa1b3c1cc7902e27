"""Plugging moh into the coding agents that a project uses, and taking it out again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from moh.base.edits import Edit
from moh.base.errors import MohError
from moh.base.files import decode, read_text
from moh.base.project import Project
from moh.clients import others
from moh.clients.claude import install as claude
from moh.clients.codex import install as codex
from moh.clients.discover import past_logs
from moh.clients.gemini import install as gemini
from moh.clients.install import Client, ConfigPatch, pointer
from moh.clients.opencode import install as opencode
from moh.git.repo import Git
from moh.setup.plan import Plan, PlannedEdit
from moh.syntax.marked_block import HASH_BLOCK

CLIENTS = {
    "claude": claude.CLIENT,
    "codex": codex.CLIENT,
    "gemini": gemini.CLIENT,
    "opencode": opencode.CLIENT,
    "cursor": others.CURSOR,
    "other": others.ANY_OTHER,
}


def plan_agents(project: Project, names: Sequence[str], *, mcp: bool = False) -> Plan:
    """Wire the named clients; with none named, those in use here."""
    clients = [_named(name) for name in dict.fromkeys(names)] or clients_in_use(project)
    if not clients and not mcp:
        return Plan(notes=("No coding agent is in use here yet. To add one: moh init --agent NAME",))
    clients = clients or [others.ANY_OTHER]
    wirings = [*_wirings(project, clients, mcp=mcp), pointer()]
    changes = [PlannedEdit(Edit(project.path(w.file), partial(_wired, piece=w)), w.purpose) for w in wirings]
    if claude.CLIENT in clients:
        changes += _keep_out_of_git(project, claude.PERSONAL)
    notes = [f"{client.title}: {note}" for client in clients for note in client.notes(project)]
    if mcp:
        notes.append("The MCP server needs the mcp extra, and your agent may ask you to approve it.")
    return Plan(tuple(changes), (*notes, *_left_alone(project, wirings)))


def plan_agents_removal(project: Project) -> Plan:
    by_file: dict[Path, list[ConfigPatch]] = {}
    for piece in (*_wirings(project, CLIENTS.values(), mcp=True), pointer()):
        with suppress(MohError):  # moh wrote nothing through a link that leads out of the project.
            by_file.setdefault(project.path(piece.file), []).append(piece)
    changes = []
    for path, pieces in by_file.items():
        text = read_text(path)
        if present := [piece for piece in pieces if _is_present(piece, text)]:
            unwire = partial(_unwired, pieces=present, committed=_committed(project, path))
            changes.append(
                PlannedEdit(Edit(path, unwire), "; ".join(dict.fromkeys(p.purpose for p in present)))
            )
    if (exclude := _exclude_file(project)) and HASH_BLOCK.found_in(read_text(exclude)):
        changes.append(PlannedEdit(Edit(exclude, HASH_BLOCK.remove), f"ignores {claude.PERSONAL}"))
    return Plan(tuple(changes))


def clients_in_use(project: Project) -> list[Client]:
    """Those that have files here, or have had a conversation here."""
    talked = {log.reader.agent for log in past_logs(project)}
    found = [
        client
        for name, client in CLIENTS.items()
        if name in talked or any((project.root / sign).exists() for sign in client.signs)
    ]
    return [client for client in found if client is not others.ANY_OTHER] or found


def _named(name: str) -> Client:
    if name.lower() not in CLIENTS:
        raise MohError(f"no agent is named {name}; choose from {', '.join(CLIENTS)}")
    return CLIENTS[name.lower()]


def _wirings(project: Project, clients: Iterable[Client], *, mcp: bool) -> Iterator[ConfigPatch]:
    agents_md = (project.root / "AGENTS.md").resolve()
    for client in clients:
        # A CLAUDE.md that is a link to AGENTS.md needs no import.
        yield from (w for w in client.wirings(project) if (project.root / w.file).resolve() != agents_md)
        if mcp:
            yield client.mcp(project)


def _left_alone(project: Project, wirings: Iterable[ConfigPatch]) -> Iterator[str]:
    for piece in wirings:
        text = read_text(project.path(piece.file))
        if piece.is_whole_file and text and piece.remove(text):
            yield f"{piece.file} is yours and stays. For moh's {piece.purpose}, delete it and run this again."


def _is_present(piece: ConfigPatch, text: str) -> bool:
    """A broken file that moh has no part in is no reason to stop."""
    return ("moh" in text or ".agents/memory" in text) and piece.remove(text) != text


def _wired(text: str, *, piece: ConfigPatch) -> str | None:
    return piece.add(text) or None


def _unwired(text: str, *, pieces: list[ConfigPatch], committed: str | None) -> str | None:
    """Only the committed file can tell an empty list, object or file of the user's from one that moh made."""
    if committed is not None:
        with suppress(MohError):
            rewired = committed
            for piece in pieces:
                rewired = piece.add(rewired)
            if rewired == text and all(piece.remove(committed) == committed for piece in pieces):
                return committed
    for piece in reversed(pieces):
        text = piece.remove(text)
    return text or None


def _committed(project: Project, path: Path) -> str | None:
    if not project.in_git:
        return None
    found = Git(project.root).attempt("cat-file", "blob", f"HEAD:{project.relative(path)}")
    return None if found.status else decode(found.output, path).text


def _keep_out_of_git(project: Project, file: str) -> list[PlannedEdit]:
    exclude = _exclude_file(project)
    if exclude is None or Git(project.root).attempt("check-ignore", "--no-index", file).status == 0:
        return []
    return [PlannedEdit(Edit(exclude, lambda text: HASH_BLOCK.put(text, f"/{file}")), f"ignores {file}")]


def _exclude_file(project: Project) -> Path | None:
    return project.common_git_dir and project.common_git_dir / "info" / "exclude"
