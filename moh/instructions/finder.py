"""Finding a project's own instruction files in any view of it."""

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from moh.base.errors import MohError, explain, warn
from moh.base.text import split_lines
from moh.instructions.files import (
    DECIDES_AT_ROOT,
    FOLLOWS_IMPORTS,
    IGNORES_IMPORTS_IN,
    LOADS_ON_THE_WAY,
    NAMING_SETTINGS,
    InstructionFile,
    Placed,
    instruction_files,
    is_borrowed,
    is_prose,
    kind_of,
)
from moh.instructions.imports import imports_in
from moh.instructions.scope import RuleScope, folder_scope, rule_scope
from moh.syntax.jsonc import parse_jsonc, value_at
from moh.syntax.markdown import scan
from moh.syntax.marked_block import MARKDOWN_BLOCK

if TYPE_CHECKING:
    from moh.git.view import View

_MOST_HOPS = 5  # As far as Claude Code and Gemini follow imports.
_SKILLS_LOCK = "skills-lock.json"


def find_instructions(view: "View", *, checked: bool = False) -> list[InstructionFile]:
    """Each instruction file and import, once. `checked` adds skills, commands and sub-agents."""
    return InstructionFinder(view).find(checked=checked)


def own_text(text: str) -> str:
    """The text with blank lines in place of moh's own pointer."""
    lines = split_lines(text)
    if span := MARKDOWN_BLOCK.span(lines):
        lines[span] = [line[len(line.rstrip("\r\n")) :] for line in lines[span]]
    return "".join(lines)


class InstructionFinder:
    """One search of a view."""

    def __init__(self, view: "View") -> None:
        self.consulted: set[str] = set()
        """Every file whose content or absence decided the answer."""
        self._view = view
        self._texts: dict[str, str] = {}

    def find(self, *, checked: bool = False) -> list[InstructionFile]:
        by_text: dict[str, InstructionFile] = {}
        for name in sorted(instruction_files(self._view.paths, checked=checked), key=_nearest_first):
            placed = kind_of(name)
            if placed and name.isprintable() and not (is_borrowed(name) or self._is_installed(name, placed)):
                for file in self._with_imports(name, placed):
                    words = " ".join(own_text(self._texts[file.name]).split())
                    if words:
                        by_text[words] = _merged(by_text[words], file) if words in by_text else file
        return sorted(by_text.values(), key=lambda file: _nearest_first(file.name))

    @cached_property
    def _listed(self) -> set[str]:
        return set(self._view.paths)

    def _is_installed(self, name: str, placed: Placed) -> bool:
        """Whether a file belongs to a skill that `npx skills` fetched, and so speaks of another project."""
        return placed.kind.scope == "checked" and any(folder in name for folder in self._installed_skills)

    @cached_property
    def _installed_skills(self) -> list[str]:
        with suppress(AttributeError, MohError, OSError, ValueError):
            skills = value_at(parse_jsonc(self._view.read(_SKILLS_LOCK) or "{}"), ("skills",)).items()
            return [f"/skills/{name}/" for name, skill in skills if skill.get("sourceType") != "local"]
        return []

    def _with_imports(self, name: str, placed: Placed) -> Iterator[InstructionFile]:
        real = self._read(name)
        if real is None:
            return
        scope = folder_scope(placed.folder)
        if placed.kind.scope == "front matter":
            scope = rule_scope(scan(self._texts[real]), placed.folder, placed.kind.place)
        loaded_by = self._loaded_by(placed, scope)
        copies = () if real == name else (name,)
        is_delivered = placed.kind.scope != "checked"
        on_the_way = self._loaded_on_the_way(placed)
        yield InstructionFile(
            real, scope.paths, copies, loaded_by, scope.on_request, is_delivered, on_the_way
        )
        if is_delivered:
            followers = {
                client: when
                for client, when in loaded_by.items()
                if client in FOLLOWS_IMPORTS and IGNORES_IMPORTS_IN.get(client) != placed.kind.place
            }
            for imported in self._imported_by(real):
                yield InstructionFile(imported, scope.paths, (), followers, scope.on_request)

    def _imported_by(self, first: str) -> list[str]:
        hops = {first: 0}
        found = [first]
        for name in found:
            for _, path in imports_in(name, self._texts[name]) if hops[name] < _MOST_HOPS else ():
                real = self._read(path) if _may_be_read(path) else None
                if real and real not in hops:
                    hops[real] = hops[name] + 1
                    found.append(real)
        return found[1:]

    def _read(self, name: str) -> str | None:
        """Read a file and give its real name. None for one that is absent, ignored or not prose."""
        self.consulted.add(name)
        if name not in self._listed:
            return None
        try:
            real = self._view.real(name)
            self.consulted.add(real)
            # A link named AGENTS.md must not turn .env into instructions.
            if real not in self._listed or not _may_be_read(real):
                return None
            if real not in self._texts:
                self._texts[real] = self._view.read(real) or ""
        except (MohError, OSError) as error:
            warn(f"skipped: {explain(error)}")
            return None
        return real

    def _loaded_by(self, placed: Placed, scope: RuleScope) -> Mapping[str, Literal["start", "touch"]]:
        if scope.on_request:
            return {}
        clients = [*(placed.kind.on_touch if scope.paths else placed.kind.at_start)]
        clients += [client for client, names in self._named_in_settings.items() if placed.kind.place in names]
        when: Literal["start", "touch"] = "touch" if scope.paths else "start"
        return {client: when for client in clients if not self._is_hidden(placed, client)}

    def _loaded_on_the_way(self, placed: Placed) -> list[str]:
        clients = [client for client in placed.kind.at_start if client in LOADS_ON_THE_WAY]
        return [client for client in clients if not self._is_hidden(placed, client)]

    def _is_hidden(self, placed: Placed, client: str) -> bool:
        """Whether the client loads another file in this one's place."""
        folders = {placed.folder, ""} if client in DECIDES_AT_ROOT else {placed.folder}
        rivals = [
            posixpath.join(folder, name) for folder in folders for name in placed.kind.unless.get(client, ())
        ]
        self.consulted.update(rivals)
        return any(map(self._view.exists, rivals))

    @cached_property
    def _named_in_settings(self) -> dict[str, list[object]]:
        named = {}
        for client, file in NAMING_SETTINGS.items():
            self.consulted.add(file)
            with suppress(MohError, OSError, ValueError):  # The client cannot use such settings either.
                names = value_at(parse_jsonc(self._view.read(file) or "{}"), ("context", "fileName"))
                named[client] = names if isinstance(names, list) else [names]
        return named


def _may_be_read(path: str) -> bool:
    """Whether a file is prose, and not moh's own: memory is read as memory."""
    is_mohs = path.startswith((".agents/memory/", ".agent/memory/")) or path == ".agents/NOTES.md"
    return not is_mohs and (is_prose(path) or kind_of(path) is not None)


def _nearest_first(name: str) -> tuple[int, bool, str]:
    return name.count("/"), name.startswith("."), name


def _merged(kept: InstructionFile, copy: InstructionFile) -> InstructionFile:
    """One file for two with the same text, which applies wherever either does."""
    if kept.is_delivered != copy.is_delivered:
        return kept if kept.is_delivered else copy
    paths = tuple(dict.fromkeys(kept.paths + copy.paths)) if kept.paths and copy.paths else ()
    loaded_by = {**copy.loaded_by, **kept.loaded_by}
    loaded_by.update({client: when for client, when in copy.loaded_by.items() if when == "start"})
    copies = tuple(sorted({*kept.copies, *copy.copies, copy.name} - {kept.name}))
    on_request = kept.on_request and copy.on_request
    on_the_way = sorted({*kept.loaded_on_the_way, *copy.loaded_on_the_way})
    return kept._replace(
        paths=paths, copies=copies, loaded_by=loaded_by, on_request=on_request, loaded_on_the_way=on_the_way
    )
