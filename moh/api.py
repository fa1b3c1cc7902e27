"""Memory for programs: what the commands do, as one class."""

import os
import sys
from collections.abc import Sequence

from moh.base.errors import MohError, write_warnings
from moh.base.hints import TYPE_CHECKING
from moh.base.project import Project
from moh.memory.fact import Fact
from moh.memory.hits import Hit
from moh.memory.store import Store

if TYPE_CHECKING:
    from moh.conversations.history import HistoryHit, IndexingProgress
    from moh.memory.actions.recall import Recall
    from moh.memory.actions.remember import Saved
    from moh.search.semantic import BatchProgress


class Memory:
    """The memory of the project that holds `path`. Every call sees the files as they are at that moment.

    A refused fact raises `Refused`; a bad call, unreadable input or failed write raises `MohError`.
    """

    def __init__(self, path: str | os.PathLike[str] = ".") -> None:
        self.root = Project(path).root

    @property
    def store(self) -> Store:
        return Store(Project(self.root))

    def remember(
        self,
        text: str,
        *,
        type: str | None = None,
        topic: str | None = None,
        paths: str | Sequence[str] = (),
        replaces: str | Sequence[str] = (),
        private: bool = False,
        commit: bool = False,
    ) -> "Saved":
        """Save a fact. `paths` are the globs it applies to, and `replaces` the IDs of facts it supersedes."""
        from moh.memory.actions.remember import remember

        with write_warnings() as warnings:
            saved = remember(
                self.store, text, type=type, topic=topic, paths=_listed(paths), replaces=_listed(replaces),
                private=private, commit=commit,
            )  # fmt: skip
        return _warned(saved, warnings)

    def edit(
        self,
        id: str,
        text: str | None = None,
        *,
        paths: str | Sequence[str] | None = None,
        type: str | None = None,
        commit: bool = False,
    ) -> "Saved":
        """Reword, rescope or retype a fact, and keep the rest. Empty `paths` make it apply everywhere."""
        from moh.memory.actions.edit import edit

        globs = None if paths is None else _listed(paths)
        with write_warnings() as warnings:
            saved = edit(self.store, id, text, paths=globs, type=type, commit=commit)
        return _warned(saved, warnings)

    def restore(self, id: str, *, commit: bool = False) -> "Saved":
        """Bring back a forgotten or replaced fact, in place of whatever has replaced it."""
        from moh.memory.actions.restore import restore

        with write_warnings() as warnings:
            saved = restore(self.store, id, commit=commit)
        return _warned(saved, warnings)

    def recall(
        self, task: str | None = None, *, paths: str | Sequence[str] = (), budget: int | None = None
    ) -> "Recall":
        """What an agent should know before a task, in at most `budget` tokens. `.text` is ready to inject."""
        from moh.lint.false_alarms import unaccepted_staleness
        from moh.memory.actions.recall import recall

        store = self.store
        return recall(
            store, task, paths=_listed(paths), budget=budget, staleness=unaccepted_staleness(store.project)
        )

    def search(
        self,
        query: str,
        limit: int = 10,
        semantic: bool = False,
        *,
        all: bool = False,
        regex: bool = False,
        progress: "BatchProgress" = iter,
    ) -> list[Hit]:
        """The best hits in memory, notes and instructions. `all` adds replaced and archived facts.

        `semantic` needs the extra of that name. `progress` may wrap the batches it embeds, as `tqdm` does.
        """
        limit = _checked_limit(query, limit)
        if semantic and regex:
            raise MohError("a regular expression has no meaning to match; leave out --regex or --semantic")
        if semantic:
            return self.store.search_by_meaning(query, limit, all=all, progress=progress)
        return self.store.search(query, limit, all=all, regex=regex)

    def search_history(
        self, query: str, limit: int = 10, *, progress: "IndexingProgress" = iter
    ) -> "list[HistoryHit]":
        """The best passages in the archived conversations, one for each turn.

        `progress` may wrap the conversations that are new to the index, as `tqdm` does.
        """
        from moh.conversations.history import search_history

        return search_history(Project(self.root), query, _checked_limit(query, limit), progress)

    def facts(self, *, all: bool = False) -> list[Fact]:
        """The facts that stand, shared and private. `all` adds replaced and archived ones."""
        return self.store.facts(all=all)

    def instructions(self) -> list[Fact]:
        """What the project's instruction files say, read in place."""
        return self.store.instructions()

    def forget(self, id: str) -> Fact:
        """Move a fact to the archive, or reject a suggestion. Neither is captured or suggested again."""
        from moh.memory.actions.forget import forget
        from moh.memory.actions.suggest import find_suggestion, reject, suggestion_id

        store = self.store
        if suggestion := find_suggestion(store, id):
            reject(store, suggestion.id, suggestion.text)
            return suggestion.as_fact(store.project)._replace(status="archived")
        fact = forget(store, id)
        if fact.note.captured:
            reject(store, suggestion_id(fact.text), fact.text)
        return fact


def _warned(saved: "Saved", warnings: Sequence[str]) -> "Saved":
    return saved._replace(warnings=[*saved.warnings, *warnings]) if warnings else saved


def _listed(values: str | Sequence[str] | None) -> Sequence[str]:
    return [values] if isinstance(values, str) else values or ()


def _checked_limit(query: str, limit: int) -> int:
    """Refuse an empty query, and bring the limit within what a slice takes."""
    if not query.strip():
        raise MohError("the query is empty; say what to look for")
    return min(max(limit, 0), sys.maxsize)
