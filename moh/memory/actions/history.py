"""Where a fact came from, and what a topic says as a whole."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from moh.base.files import read_text
from moh.base.text import split_lines
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.markdown.layout import MEMORY_FOLDERS, MemoryFile
from moh.memory.store import Store
from moh.secrets.in_files import without_secrets
from moh.syntax.markdown import scan

_COMMIT_FORMAT = "--format=%h%x00%an%x00%as%x00%s"


class Commit(NamedTuple):
    id: str
    author: str
    date: str
    subject: str


class FactHistory(NamedTuple):
    fact: Fact
    commit: Commit | None
    """The commit that first had it. None for a private fact, or one not committed yet."""
    replaced: Sequence[Fact]
    successor: Fact | None

    def to_json(self) -> dict[str, object]:
        return {
            "facts": [self.fact.to_json()],
            "commit": self.commit._asdict() if self.commit else None,
            "replaced": [fact.to_json() for fact in self.replaced],
            "replaced_by": self.successor.to_json() if self.successor else None,
        }


class Topic(NamedTuple):
    files: dict[str, str]
    """The text of each file of the topic, less what is never served, with retired facts marked."""
    facts: Sequence[Fact]

    def to_json(self) -> dict[str, object]:
        return {"facts": [fact.to_json() for fact in self.facts], "files": self.files}


def history(store: Store, id: str) -> FactHistory:
    """A fact with the commit that added it, what it replaced, and what replaced it."""
    fact = store.get(id, instructions=True)

    def with_id(id: str | None) -> list[Fact]:
        return [line for line in store.query(lambda catalog: catalog.with_id(id or "none")) if line.text][:1]

    replaced = [line for old in fact.note.replaces for line in with_id(old.id)]
    successor = next(iter(with_id(fact.replaced_by)), None)
    return FactHistory(fact, _first_commit(store, fact), replaced, successor)


def find_topic(store: Store, name: str) -> Topic | None:
    """Find a topic by its name or its file's, exactly or else in any case."""
    lines = store.query(lambda catalog: catalog.lines())
    for spelling in (str, str.lower):
        wanted = spelling(name.removesuffix(".md"))
        files = [file for file in store.files().values() if _is_called(file, wanted, spelling)]
        names = {file.name for file in files}
        own = [line for line in lines if line.file in names or spelling(line.topic) == wanted]
        if files or own:
            facts = [line for line in own if line.status == "active" and line.text and not line.shadow]
            return Topic({file.name: _served(store, file, own) for file in files}, facts)
    return None


def _is_called(file: MemoryFile, wanted: str, spelling: Callable[[str], str]) -> bool:
    if wanted == spelling(file.name.removesuffix(".md")):
        return True
    return file.origin not in ("new", "archive") and wanted == spelling(file.topic)


def _served(store: Store, file: MemoryFile, lines: Sequence[Fact]) -> str:
    return served_text(read_text(store.path(file.name)), [line for line in lines if line.file == file.name])


def served_text(text: str, facts: Sequence[Fact] = ()) -> str:
    """A file without its hidden text, conflict markers and secrets, and with retired facts marked."""
    text = without_secrets(text)
    retired = {fact.end_line: fact.status for fact in facts if fact.status != "active"}
    shown = []
    for line, raw in zip(scan(text), split_lines(text), strict=True):
        if line.kind not in ("comment", "conflict"):
            words = raw.rstrip("\r\n")
            if line.hidden or line.is_masked:
                words = f"{'#' * line.level} {line.text}" if line.kind == "heading" else line.text
            shown.append(f"{words} [{retired[line.number]}]" if line.number in retired else words)
    return "\n".join(shown)


def _first_commit(store: Store, fact: Fact) -> Commit | None:
    if fact.private or not store.project.in_git or not fact.text:
        return None
    from moh.git.repo import Git

    git = Git(store.project.root)
    if fact.origin == INSTRUCTION:  # Its text is put together from several lines, so no search would find it.
        blamed = git.attempt("blame", "--porcelain", f"-L{fact.line},+1", "--", fact.file).output.split()
        found = git.attempt("log", "-1", _COMMIT_FORMAT, blamed[0].decode(), "--") if blamed else None
        line = found.output.decode(errors="replace").rstrip("\n") if found else ""
        return Commit(*line.split("\0", 3)) if line else None
    # The date tells this save from an earlier one. Of a wrapped line, only the start is in one piece.
    for words in (f"{fact.text} ({fact.date}"[-1000:], fact.text[:200], fact.text[:40]):
        found = git.attempt("log", _COMMIT_FORMAT, f"-S{words}", "--", *MEMORY_FOLDERS)
        if commits := found.output.decode(errors="replace").split("\n")[:-1]:
            return Commit(*commits[-1].split("\0", 3))
    return None
