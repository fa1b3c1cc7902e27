"""Reading another tool's memory, or any Markdown, as candidates for facts."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from moh.base.errors import MohError
from moh.base.files import inside, read_text
from moh.instructions.files import RULE_FOLDERS, is_borrowed_folder, kind_of
from moh.instructions.finder import own_text
from moh.instructions.scope import folder_scope, rule_scope
from moh.memory.fact import INSTRUCTION, TYPES, Fact
from moh.memory.labels import context_label
from moh.memory.markdown.cues import LOCAL_LINK, is_pointer, is_task
from moh.memory.markdown.layout import INDEX, MemoryFile, markdown_files
from moh.memory.markdown.parse import CONTEXT_SEPARATOR, parse_file
from moh.memory.markdown.passages import passages, without_bold
from moh.memory.resolution import resolve
from moh.memory.screening import MAX_LENGTH
from moh.syntax.front_matter import front_matter
from moh.syntax.markdown import scan

_OTHER_TOOLS_MEMORY = ("memory-bank", ".serena/memories", *RULE_FOLDERS, ".cursorrules", ".windsurfrules")
_SIGNS_OF_A_PROJECT = ("AGENTS.md", "CLAUDE.md", "package.json", "pyproject.toml", "Cargo.toml", "go.mod")
_NO_KNOWLEDGE = ("changelog", "changes", "license", "licence", "code_of_conduct", "release-notes")
# In a rule file these keys make the description say when to load the rule, and nothing about the project.
_RULE_KEYS = {"globs", "alwaysapply", "applyto", "trigger", "inclusion"}


class ForeignFact(NamedTuple):
    file: str
    line: int
    text: str
    type: str | None
    paths: Sequence[str]
    by: str | None
    objection: str | None
    """Why it should not be saved."""


def foreign_facts(source: Path, root: Path) -> Iterator[ForeignFact]:
    """What a file or a folder says, in the order written. `root` is the project that imports it."""
    texts = {path: own_text(read_text(path)) for path in _files(source, root)}
    facts = resolve([fact for path, text in texts.items() for fact in _facts_in(path, text)])
    lines = {str(path): scan(text) for path, text in texts.items()}
    fronts = {file: front_matter(found) for file, found in lines.items()}
    scopes = {}
    for file, found in lines.items():
        placed = kind_of(_from_root(Path(file), root))
        if placed and placed.kind.scope == "folder":
            scopes[file] = folder_scope(placed.folder)
        else:
            scopes[file] = (
                rule_scope(found, placed.folder, placed.kind.place) if placed else rule_scope(found)
            )
    for fact in facts:
        front = fronts[fact.file]
        is_trigger = fact.shape == "front" and not _RULE_KEYS.isdisjoint(front)
        if fact.status == "active" and not fact.shadow and not is_trigger and not is_pointer(fact.text):
            is_typed = front.get("type", ("",))[0] in TYPES or fact.type != "project"
            paths = fact.paths or scopes[fact.file].paths
            type = fact.type if is_typed else None
            yield ForeignFact(
                fact.file, fact.line, _standing_alone(fact), type, paths, fact.by, _objection(fact)
            )


def _facts_in(path: Path, text: str) -> list[Fact]:
    if path.name == INDEX:  # Its lines must stay as written, to be matched with the facts that they sum up.
        return parse_file(MemoryFile(str(path), "index", path.stem), text)
    return parse_file(MemoryFile(str(path), "topic", path.stem), text, passages)


def _from_root(path: Path, root: Path) -> str:
    """A file's path in the project. One elsewhere speaks for no folder here, so it has only its name."""
    whole = Path(os.path.realpath(path.parent), path.name)
    return whole.relative_to(root).as_posix() if whole.is_relative_to(root) else path.name


def _files(source: Path, root: Path) -> list[Path]:
    """The files to import. A project's root stands for the memory and rules that other tools keep in it."""
    if not source.exists():
        raise MohError(f"{source} does not exist")
    if not source.is_dir():
        return [source]
    known = [source / name for name in _OTHER_TOOLS_MEMORY if (source / name).exists()]
    is_checkout = (source / ".git").exists() and any((source / name).exists() for name in _SIGNS_OF_A_PROJECT)
    if not known and (is_checkout or source.resolve() == root):
        raise MohError(
            f"{source} holds no other tool's memory or rule folder; name a file or a folder to copy."
            " AGENTS.md and its like need no import, as moh reads them in place"
        )
    files = []
    for path in known or [source]:
        inside(source, path)
        files += [path / name for name in _worth_reading(path, source)] if path.is_dir() else [path]
    if not files:
        raise MohError(f"{source} holds no Markdown; name a file or a folder that does")
    return files


def _worth_reading(folder: Path, source: Path) -> Iterator[str]:
    for name in sorted(markdown_files(folder, source)):
        inner, _, base = name.rpartition("/")
        is_retired = "archive" in inner.split("/")
        if not is_retired and not is_borrowed_folder(inner) and Path(base).stem.lower() not in _NO_KNOWLEDGE:
            yield name


def _objection(fact: Fact) -> str | None:
    if "[redacted" in f"{fact.text} {fact.context}":
        return "it holds a secret"
    if is_task(fact.text, fact.context.split(CONTEXT_SEPARATOR)):
        return "a task or a status, not a fact"
    return None


def _standing_alone(fact: Fact) -> str:
    """The text with its heading before it, where there is room."""
    text = without_bold(re.sub(LOCAL_LINK, r"\1", fact.text))
    if fact.shape == "front":
        return text
    label = context_label(fact._replace(origin=INSTRUCTION) if fact.origin == "topic" else fact)
    return f"{label}: {text}" if label and len(f"{label}: {text}") <= MAX_LENGTH else text
