"""Copying facts from another tool's memory, or from any Markdown. The source is only read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from moh.base.errors import MohError, Refused
from moh.base.files import inside, read_text
from moh.language.sentences import sentences_of
from moh.memory.actions.remember import Draft, Saved, draft, plan
from moh.memory.fact import TYPES, Fact
from moh.memory.identity import match_key
from moh.memory.labels import context_label
from moh.memory.markdown.layout import INDEX, MemoryFile, markdown_files
from moh.memory.markdown.parse import CONTEXT_SEPARATOR, parse_file
from moh.memory.resolution import resolve
from moh.memory.screening import MAX_LENGTH
from moh.memory.store import Store
from moh.memory.writing import write
from moh.syntax.front_matter import front_matter
from moh.syntax.markdown import scan

# Where other tools keep their memory in a project.
_OTHER_TOOLS_MEMORY = ("memory-bank", ".clinerules", ".serena/memories", ".cursor/rules", ".cursorrules")
_PASSING_HEADING = r"(?i)\W*(current (focus|status|work|task)|next steps?|to-?do|in progress|what.s left)"
_CHECKBOX = r"\[[ xX]\] "
_WIKI_LINK = r"\[\[[^\[\]]*\]\]"
_LOCAL_LINK = r"\[([^\[\]]*)\]\([^():]*\)"  # The group is its label.
_BOLD = r"(?<![\w/])\*\*([^*/]+)\*\*"  # Not the stars of a glob.
# Up to a space, comma, quote or bracket, though `{ts,tsx}` stays whole.
_GLOB = r"""(?:\{[^{}]*\}|[^\s,"'\[\]`]){1,150}"""


class Skipped(NamedTuple):
    source: str
    text: str
    reason: str


class _Candidate(NamedTuple):
    source: Fact
    text: str
    type: str | None
    paths: Sequence[str]


class Preview(NamedTuple):
    drafts: Sequence[Draft]
    skipped: Sequence[Skipped]

    def to_json(self) -> dict[str, object]:
        return {
            "candidates": [
                {"text": d.text, "type": d.type, "paths": list(d.meta.paths)} for d in self.drafts
            ],
            "skipped": [skipped._asdict() for skipped in self.skipped],
        }


def preview(store: Store, source: Path, *, topic: str | None = None, private: bool = False) -> Preview:
    """The facts that an import would save, and those that it would skip, with the reason."""
    drafts: dict[str, Draft] = {}
    skipped = []
    for fact, text, type, paths in _candidates(source):
        try:
            _require_lasting(fact)
            new = draft(store, text, type=type, topic=topic, paths=paths, private=private)
            new = new._replace(meta=new.meta._replace(by=fact.by or new.meta.by))
            if match_key(text) in drafts or plan(store, new, supersede=False)[0].action == "duplicate":
                raise Refused("already in memory")
            if _was_retired(store, new):
                raise Refused("forgotten or replaced earlier")
            drafts[match_key(text)] = new
        except Refused as refusal:
            skipped.append(Skipped(fact.location, text, str(refusal)))
    return Preview(list(drafts.values()), skipped)


def bring_in(store: Store, drafts: Sequence[Draft]) -> list[Saved]:
    """Save the drafts of an import.

    An imported fact may be older than the one it contradicts, so it replaces nothing.
    """
    saves = []
    for new in drafts:
        with store.writing():
            saved, edits = plan(store, new, supersede=False)
            write(store, edits)
        saves.append(saved)
    return saves


def _was_retired(store: Store, new: Draft) -> bool:
    return any(copy.status != "active" for copy in store.query(lambda c: c.copies(new.text, new.meta)))


def _require_lasting(fact: Fact) -> None:
    if "[redacted" in f"{fact.text} {fact.context}":
        raise Refused("it holds a secret")
    headings = fact.context.split(CONTEXT_SEPARATOR)
    if re.match(_CHECKBOX, fact.text) or any(re.match(_PASSING_HEADING, heading) for heading in headings):
        raise Refused("a task or a status, not a fact")
    if fact.shape == "code":
        raise Refused("a code block")


def _candidates(source: Path) -> Iterator[_Candidate]:
    texts = {path: read_text(path) for path in _files(source)}
    files = {
        path: MemoryFile(str(path), "index" if path.name == INDEX else "topic", path.stem) for path in texts
    }
    facts = resolve([fact for path, text in texts.items() for fact in parse_file(files[path], text)])
    fronts = {
        str(path): {key: value for key, (value, _) in front_matter(scan(text)).items()}
        for path, text in texts.items()
    }
    for fact in facts:
        front = fronts[fact.file]
        # A Cursor rule's description says when to load the rule, and nothing about the project.
        is_trigger = fact.shape == "front" and ("globs" in front or "alwaysapply" in front)
        if fact.status == "active" and not fact.shadow and not is_trigger and not _is_pointer(fact):
            is_typed = front.get("type") in TYPES or fact.type != "project"
            for text in _sentences(fact):
                yield _Candidate(fact, text, fact.type if is_typed else None, fact.paths or _globs(front))


def _files(source: Path) -> list[Path]:
    """The files to import from a file, a folder or a project's root.

    A project's root stands for the memory that other tools keep in it.
    """
    if not source.exists():
        raise MohError(f"{source} does not exist")
    known = [source / name for name in _OTHER_TOOLS_MEMORY if (source / name).exists()]
    files = []
    for path in known or [source]:
        inside(source, path)
        files += [path / name for name in markdown_files(path, source)] if path.is_dir() else [path]
    if not files:
        raise MohError(f"{source} holds no Markdown; name a file or a folder that does")
    return [file for file in files if {"archive", "node_modules"}.isdisjoint(file.relative_to(source).parts)]


def _is_pointer(fact: Fact) -> bool:
    """Whether a line is nothing but links, with a label at most."""
    rest = re.sub(f"{_WIKI_LINK}|{_LOCAL_LINK}", "", fact.text)
    return rest != fact.text and len(re.findall(r"\w+", rest)) < 2


def _globs(front: Mapping[str, str]) -> list[str]:
    if front.get("alwaysapply", "").lower() == "true":
        return []
    listed = front.get("globs") or front.get("paths") or ""
    return [glob for glob in re.findall(_GLOB, listed) if glob != "-"]


def _sentences(fact: Fact) -> list[str]:
    """The text in pieces short enough for facts, each able to stand without its heading."""
    text = re.sub(_LOCAL_LINK, r"\1", fact.text)
    text = re.sub(_BOLD, r"\1", text)
    pieces = [text] if len(text) <= MAX_LENGTH else sentences_of(text)
    label = "" if fact.shape == "front" else context_label(fact)
    return [f"{label}: {piece}" if label else piece for piece in pieces if piece]
