"""The pieces that a client's set-up is made of. Each knows how to add itself to a file, and how to leave."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from moh.base.errors import MohError
from moh.base.files import read_text
from moh.base.project import Project
from moh.base.templates import template
from moh.base.text import newline_of
from moh.clients.dialect import HookDialect
from moh.clients.loading import imports_agents_md
from moh.syntax.jsonc import KeyPath, load_json, value_at, with_value, without
from moh.syntax.markdown import scan, unclosed
from moh.syntax.marked_block import MARKDOWN_BLOCK

MCP_SERVER: Mapping[str, object] = {"command": "moh", "args": ["mcp"]}

_BYTES_EVERY_CLIENT_READS = 30_000
_STAMP = "Written by `moh init` ({}). Once you edit this file, moh leaves it alone."
_COMMENTS = {".md": "<!-- {} -->", ".toml": "# {}", ".js": "// {}"}


class ConfigPatch(NamedTuple):
    """One addition to a file, as two functions from the file's text to its new text."""

    file: str
    purpose: str
    add: Callable[[str], str]
    remove: Callable[[str], str]
    """Empty text means that the file can go."""
    is_whole_file: bool = False
    holds_hooks: bool = False
    is_for_team: bool = False
    """Whether `init --local` does without it."""
    pieces: Mapping[str, Callable[[str], str]] = {}
    """For each named piece, what removes that alone. The user may have had some before `init`."""
    is_signed: Callable[[str], bool] = lambda text: False
    """Whether a text's copy can only be moh's work."""
    is_for_agents_only: bool = False
    """Whether it would puzzle a person who met it in a guide for contributors."""

    def is_in(self, text: str) -> bool:
        """Whether a file holds the patch. One that never names moh is not parsed, as it may be broken."""
        return (
            any(sign in text for sign in ("moh", ".agents/memory", "writable_roots"))
            and self.remove(text) != text
        )


class Client(NamedTuple):
    """What `init`, `doctor` and `uninstall` need to know about one coding agent."""

    title: str
    signs: tuple[str, ...]
    """Files and folders whose presence shows that the project uses this client."""
    mcp: Callable[[Project], ConfigPatch]
    patches: Callable[[Project], Iterable[ConfigPatch]] = lambda project: ()
    """All else that `init` adds to the project's files."""
    local_patches: Callable[[Project], Iterable[ConfigPatch]] = lambda project: ()
    """What only `init --local` adds."""
    personal_files: tuple[str, ...] = ()
    """The patched files that are one person's, and so are kept out of git."""
    dialect: HookDialect | None = None
    hook_commands: Callable[[Project], Mapping[str, str]] = lambda project: {}
    """For each event that is wired, the command that calls moh."""
    notes: Callable[[Project], Iterable[str]] = lambda project: ()
    """What the user must still approve, or know."""
    obstacles: Callable[[Project], Iterable[str]] = lambda project: ()
    """What keeps the client from using wiring that is in place, each with its cure."""
    rejections: Callable[[Project], Iterable[str]] = lambda project: ()
    """Why it would refuse a file that holds moh's hooks, each with its cure."""
    is_fallback: bool = False
    """Chosen by default only where no other client is in use."""


def read_settings(path: Path) -> dict[str, Any]:
    return load_json(read_text(path), str(path))


def listed(file: str, purpose: str, place: KeyPath, values: Iterable[str]) -> ConfigPatch:
    """Add values to a JSON list."""
    wanted = tuple(values)

    def add(text: str) -> str:
        present = [value for _, value in items_in(value_at(load_json(text, file), place))]
        for value in wanted:
            if value not in present:
                text = with_item(text, file, place, value)
        return text

    def remove(text: str, unwanted: Iterable[str] = wanted) -> str:
        for number, value in reversed(list(items_in(value_at(load_json(text, file), place)))):
            if value in unwanted:
                text = without(text, (*place, number))
        return text

    pieces = {value: partial(remove, unwanted=[value]) for value in wanted}
    return ConfigPatch(file, purpose, add, remove, pieces=pieces)


def mcp_server(
    file: str, section: str = "mcpServers", server: Mapping[str, object] = MCP_SERVER
) -> ConfigPatch:
    """Register moh's MCP server. One of that name that the user has set up in another way stays."""

    def add(text: str) -> str:
        servers = _container(text, file, (section,), dict)
        return text if "moh" in servers else with_value(text, (section, "moh"), server)

    def remove(text: str) -> str:
        is_ours = value_at(load_json(text, file), (section, "moh")) == server
        return without(text, (section, "moh")) if is_ours else text

    return ConfigPatch(file, "MCP server", add, remove)


def own_file(file: str, purpose: str, name: str) -> ConfigPatch:
    """A file from hooks/agents/. A stamp in its last line tells whether someone has edited it since."""

    def stamped(body: str) -> str:
        stamp = _STAMP.format(hashlib.sha256(body.encode(errors="replace")).hexdigest()[:8])
        return f"{body}\n{_COMMENTS[Path(file).suffix].format(stamp)}\n"

    def is_ours(text: str) -> bool:
        text = text.replace("\r\n", "\n")
        return text == stamped(text.rstrip("\n").rpartition("\n")[0])

    def add(text: str) -> str:
        if text and not is_ours(text):
            return text
        return stamped(template(f"agents/{name}")).replace("\n", newline_of(text))

    return ConfigPatch(file, purpose, add, lambda text: "" if is_ours(text) else text, is_whole_file=True)


def skill(folder: str = ".agents") -> ConfigPatch:
    return own_file(f"{folder}/skills/moh/SKILL.md", "memory skill", "skill.md")


def slash_commands(client: str, suffix: str) -> Iterator[ConfigPatch]:
    for name in ("retro", "notes"):
        yield own_file(f".{client}/commands/{name}{suffix}", f"/{name} command", f"commands/{name}{suffix}")


def agents_md_import(file: str, line: str) -> ConfigPatch:
    """Import AGENTS.md from the instruction file that a client reads in its place."""

    def add(text: str) -> str:
        return text if imports_agents_md(text) else with_block(text, line)

    return ConfigPatch(
        file, "imports AGENTS.md", add, MARKDOWN_BLOCK.remove, is_for_team=True, is_for_agents_only=True
    )


def pointer() -> ConfigPatch:
    def add(text: str) -> str:
        return with_block(text, template("agents/pointer.md"))

    return ConfigPatch("AGENTS.md", "tells agents about memory", add, MARKDOWN_BLOCK.remove)


def with_block(text: str, body: str) -> str:
    """Put moh's block last; or first, where a client would stop reading or a code fence is left open."""
    lines = scan(text)
    if len(text.encode(errors="replace")) < _BYTES_EVERY_CLIENT_READS and not unclosed(lines):
        return MARKDOWN_BLOCK.put(text, body)
    return MARKDOWN_BLOCK.put(text, body, after=sum(line.kind == "front" for line in lines))


def items_in(value: object) -> Iterable[tuple[int, Any]]:
    """The numbered items of what should be a JSON list."""
    return enumerate(value) if isinstance(value, list) else ()


def with_item(text: str, file: str, place: KeyPath, value: object) -> str:
    """Append to a JSON list, which is made if it is missing."""
    _container(text, file, place[:-1], dict)
    return with_value(text, (*place, len(_container(text, file, place, list))), value)


def _container(text: str, file: str, place: KeyPath, kind: type[list[Any] | dict[str, Any]]) -> Any:
    found = value_at(load_json(text, file), place)
    if found is not None and not isinstance(found, kind):
        expected = "a list" if kind is list else "an object"
        raise MohError(f"{file}: {'.'.join(map(str, place))} must be {expected}; mend it and try again")
    return found or kind()
