"""A project's memory, shared and private, as it is on disk at the moment of each call."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from moh.base.digest import sha256
from moh.base.errors import MohError, Refused, warn
from moh.base.files import TEMPORARY_SUFFIX, inside, make_private_folder
from moh.base.hints import TYPE_CHECKING, TypeVar
from moh.base.lock import locked
from moh.base.project import Project
from moh.instructions.files import InstructionFile
from moh.instructions.listing import known_instructions
from moh.memory.catalog import Catalog
from moh.memory.catalog_table import VERSION
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.markdown.layout import (
    INDEX,
    MEMORY,
    NOTES,
    MemoryFile,
    find_memory_files,
    global_folder,
    is_markdown,
    private_files,
    private_folder,
)
from moh.search.cache import copy_cache, discard, with_cache
from moh.search.documents import Document

if TYPE_CHECKING:
    from moh.memory.hits import Hit
    from moh.search.semantic import BatchProgress

Result = TypeVar("Result")

_UNUSED_CACHE_SECONDS = 30 * 24 * 3600
_CACHES = ("*.sqlite", "*.triggers")
_OF_A_WORKTREE = "[0-9a-f]" * 12 + ".sqlite"
_LEFT_OUT = f"this sparse checkout leaves out {MEMORY}; run `git sparse-checkout add .agents`"


class Store:
    """Finds, reads and locks a project's memory. What changes it is in `actions/`."""

    is_global = False

    def __init__(self, project: Project) -> None:
        self.project = project

    @property
    def private_folder(self) -> Path:
        return private_folder(self.project)

    def holder_of(self, id: str) -> "Store":
        """The store through which the fact with this ID is changed."""
        return GlobalStore(self.project) if self.get(id).is_global else self

    def projects(self) -> list[Project]:
        """The projects whose private records may quote its facts."""
        return [self.project]

    def query(self, question: Callable[[Catalog], Result], *, near: Sequence[str] | None = ()) -> Result:
        """Put a question to the catalog. It may be asked twice, so it must change nothing.

        `near` says where to look for untracked new instruction files, as for `known_instructions`.
        """
        root, files, instructing = self.project.root, self.files(), self.instruction_files(near)
        cache = self._cache_file() if files or instructing else None
        return with_cache(cache, VERSION, lambda db: question(Catalog(db, root, files, instructing)))

    def instruction_files(self, near: Sequence[str] | None = None) -> list[InstructionFile]:
        found = known_instructions(self.project, near)
        with suppress(MohError):  # A broken moh.json stops no one from reading memory.
            if found and not self.project.config.instructions:
                return []
        return found

    def instructions(self) -> list[Fact]:
        """Every instruction once, in the order written."""
        by_id: dict[str, Fact] = {}
        for line in self.query(Catalog.instructions, near=None):
            by_id.setdefault(line.id, line)
        return list(by_id.values())

    def files(self) -> dict[str, MemoryFile]:
        if self._is_left_out():
            warn(_LEFT_OUT)
        return find_memory_files(self.project)

    def facts(self, *, all: bool = False) -> list[Fact]:
        return self.query(lambda catalog: catalog.facts(all=all))

    def search(self, query: str, limit: int = 10, *, all: bool = False, regex: bool = False) -> list["Hit"]:
        from moh.memory.hits import pattern_hits, ranked_hits  # No hook searches.

        find = pattern_hits if regex else ranked_hits
        return self.query(
            lambda catalog: list(islice(find(catalog, query, all=all, instructions=True), limit)), near=None
        )

    def search_by_meaning(
        self, query: str, limit: int = 10, *, all: bool = False, progress: "BatchProgress" = iter
    ) -> list["Hit"]:
        """Search with embeddings as well as words.

        It needs the `semantic` extra, and downloads the model the first time.
        """
        from moh.memory.hits import Hit, distinct
        from moh.search.embedding import load_embedder
        from moh.search.semantic import SemanticIndex

        embedder = load_embedder(self.project.config.semantic_model)
        # The catalog is let go before the slow part, or no other call could update it.
        lines, by_words = self.query(
            lambda catalog: (catalog.searchable(), list(catalog.numbered_matches(query))), near=None
        )
        if not lines:
            return []
        index = SemanticIndex(embedder, self._cache_file("vectors"), progress)
        documents = [Document(number, line.text, line.context) for number, line in lines.items()]
        hits = (
            Hit(lines[number], score, weak)
            for number, score, weak in index.search(query, documents, by_words)
        )
        return list(islice(distinct(hits, all=all), limit))

    def team_lines(self) -> list[Fact]:
        """Every shared line as a teammate sees it, with no private fact overriding any."""
        every = self.files()
        files = {name: file for name, file in every.items() if name.startswith(f"{MEMORY}/")}
        if every.keys() - files.keys() <= {NOTES}:  # Nothing overrides, so the cache has the answer.
            return [line for line in self.query(Catalog.lines) if line.file in files]
        return with_cache(None, VERSION, lambda db: Catalog(db, self.project.root, files).lines())

    def get(self, id: str, *, instructions: bool = False) -> Fact:
        return self.query(lambda catalog: find(catalog, id, instructions=instructions), near=None)

    @property
    def author(self) -> str | None:
        from moh.git.checkout import user_name  # Most reads need no git.
        from moh.memory.markdown.line import author

        return author(user_name(self.project))

    def is_for_me(self, fact: Fact) -> bool:
        """Whether a fact applies to this user. A teammate's preferences and feedback do not."""
        return fact.by is None or fact.by == self.author

    def folder(self, *, private: bool) -> str:
        """The shared or the private folder, spelt as the names of its files start."""
        return self.private_folder.as_posix() if private else MEMORY

    def path(self, name: str) -> Path:
        """The real file behind the name of a `MemoryFile`."""
        root = self.private_folder if os.path.isabs(name) else self.project.root
        real = inside(root, self.project.root / name)
        if is_markdown(name) and not is_markdown(real.name):
            raise MohError(f"{name} is a link to a file that is not Markdown; remove the link")
        return real

    def adds_files_only(self) -> bool:
        """Whether shared memory may only gain new files here, so that branches never conflict."""
        mode = self.project.config.save
        if mode != "auto":
            return mode == "file"
        from moh.git.checkout import on_default_branch

        return not on_default_branch(self.project)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold off other writers, from reading the state to writing the change."""
        if self._is_left_out():
            raise MohError(_LEFT_OUT)
        with locked(self.project.lock_folder):
            for private in (False, True):
                self._sweep(self.project.root / self.folder(private=private))
            yield

    def discard_caches(self) -> None:
        """Delete the caches of every worktree.

        A cache keeps deleted words in its free pages, and a table of triggers has what facts quote.
        """
        folders = [project.home / "cache" for project in self.projects()]
        with suppress(OSError):
            for cache in (file for each in folders for kind in _CACHES for file in each.glob(kind)):
                if not discard(cache):
                    warn(f"{cache} may still hold the text, and could not be deleted; delete it yourself")

    def _sweep(self, folder: Path) -> None:
        """Remove the drafts of a writer that was killed. They were never acknowledged."""
        for swept in (folder, folder / "new", folder / "archive"):
            with suppress(OSError):
                if os.path.realpath(swept) != str(swept):
                    continue  # A link may lead to files that are not moh's.
                for name in os.listdir(swept):
                    if name.endswith(TEMPORARY_SUFFIX):
                        (swept / name).unlink()

    def _cache_file(self, name: str = "") -> Path | None:
        """The path of the cache with this name, or else of this worktree's own. None if there can be none."""
        file = f"{name or sha256(os.fsencode(self.project.root)).hexdigest()[:12]}.sqlite"
        try:
            cache = self.project.private_folder("cache") / file
            if not cache.exists():  # A new worktree is the moment to drop the caches of old ones.
                for other in cache.parent.glob("*.sqlite"):
                    if time.time() - other.stat().st_mtime > _UNUSED_CACHE_SECONDS:
                        discard(other)
                if not name and (others := list(cache.parent.glob(_OF_A_WORKTREE))):
                    # What an index's lines stand for depends on the branch's history, so it is read again.
                    copy_cache(max(others, key=os.path.getmtime), cache, forgetting=INDEX)
        except OSError:
            return None
        return cache

    def _is_left_out(self) -> bool:
        if (self.project.root / MEMORY).exists():
            return False
        from moh.git.checkout import is_left_out

        return is_left_out(self.project, MEMORY)


class GlobalStore(Store):
    """The user's global facts alone. A project's `Store` reads them too, but never changes them."""

    is_global = True

    @property
    def private_folder(self) -> Path:
        return global_folder()

    def projects(self) -> list[Project]:
        found = []
        for home in self.project.home.parent.glob("*/"):
            found.append(Project(self.project.root))
            found[-1].home = home
        return found

    def files(self) -> dict[str, MemoryFile]:
        return private_files(self.private_folder)

    def instruction_files(self, near: Sequence[str] | None = None) -> list[InstructionFile]:
        return []

    @contextmanager
    def writing(self) -> Iterator[None]:
        with locked(make_private_folder(self.private_folder)):
            self._sweep(self.private_folder)
            yield

    def _cache_file(self, name: str = "") -> Path | None:
        return None


def find(catalog: Catalog, id: str, *, instructions: bool = False) -> Fact:
    """The fact whose ID starts so. Without `instructions`, naming one is refused, as moh never changes it."""
    found = catalog.with_id(id.lower(), instructions=True) if id.isalnum() else []
    lines = [line for line in found if line.origin not in ("notes", INSTRUCTION)]
    lines = lines or [line for line in found if line.origin == INSTRUCTION]
    ids = sorted({line.id for line in lines})
    if len(ids) > 1:
        raise MohError(f"{id} could be {', '.join(ids[:5])}{', …' if ids[5:] else ''}; give more of the ID")
    if not lines:
        raise Refused(f"no fact has the ID {id}; `moh list --all` shows them")
    if lines[0].origin == INSTRUCTION and not instructions:
        raise Refused(f"{ids[0]} is an instruction, which moh only reads; change it at {lines[0].location}")
    return min(
        lines, key=lambda line: (not line.text, line.status != "active", bool(line.shadow), line.is_global)
    )


def stands_for_team(catalog: Catalog, line: Fact) -> bool:
    """Whether a line is shared and in force for teammates, even if a private fact overrides it here."""
    if line.private:
        return False
    if line.status != "replaced":
        return line.status == "active"
    return all(successor.private for successor in catalog.with_id(line.replaced_by or ""))
