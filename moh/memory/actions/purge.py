"""Removing a fact's text from every file, for what should never have been saved."""

import re
from collections.abc import Sequence
from functools import partial

from moh.base.edits import Edit
from moh.base.errors import warn
from moh.memory.fact import Fact
from moh.memory.filing import Filing
from moh.memory.identity import canonical, stands_for
from moh.memory.ledger import purge_from_ledgers
from moh.memory.markdown.layout import MemoryFile
from moh.memory.markdown.parse import parse_file
from moh.memory.markdown.placement import is_spent, without
from moh.memory.store import Store
from moh.memory.suggestions import purge_from_suggestions
from moh.memory.writing import write

_QUOTED_REPLACEMENT = (
    r"(?i)(?P<mention>replaces:?\s+`?(?P<id>[0-9a-f]{7})`?)"  # replaces 3f9a1c2
    r'\s+["“](?P<quote>[^"“”]*)["”]'  # "Use npm"
)


def purge(store: Store, id: str) -> Fact:
    """Remove a fact's text from every file and cache.

    It leaves a marker of IDs, so that a merge cannot bring the fact, or what it replaced, back to life.
    """
    store = store.holder_of(id)
    with store.writing():
        fact, files = store.get(id), store.files()
        every = store.query(lambda catalog: catalog.lines())
        lines = [line for line in every if line.is_global == fact.is_global]
        copies = [line for line in lines if _is_copy(line, fact)]
        ids = {copy.id for copy in copies if copy.shadow != "echo"}
        reached = [line for line in lines if line.private or not fact.private]
        quoting = [line for line in reached if any(_quotes(*old, fact, ids) for old in line.note.replaces)]
        edits = []
        for private in (False, True):
            if own := _in_scope(copies, private):
                edits.append(_marker(store, own))
        for name in dict.fromkeys(line.file for line in (*copies, *quoting)):
            edits.append(Edit(store.path(name), partial(_purged, files[name], fact, ids)))
        write(store, edits)
        store.discard_caches()
        for project in store.projects():
            purge_from_ledgers(project, ids, fact.text)
            purge_from_suggestions(project, fact.text)
    for line in every:
        if fact.text and line not in copies and canonical(fact.text) in canonical(line.text):
            warn(f"{line.location} holds the same words, and was left as it is")
    return fact._replace(status="archived")


def _is_copy(line: Fact, fact: Fact) -> bool:
    """Whether a line has the fact's text, for any paths or author, or sums it up in the index.

    Purging a private fact leaves the team's files alone.
    """
    if not fact.text or line.origin == "notes" or (fact.private and not line.private):
        return False
    is_summary = line.origin == "index" and stands_for(line.text, fact)
    return is_summary or canonical(line.text) == canonical(fact.text)


def _quotes(id: str, quote: str, fact: Fact, ids: set[str]) -> bool:
    return bool(quote) and (id in ids or stands_for(quote, fact))


def _in_scope(copies: Sequence[Fact], private: bool) -> list[Fact]:
    return [copy for copy in copies if copy.private == private and copy.shadow != "echo"]


def _marker(store: Store, copies: Sequence[Fact]) -> Edit:
    lines = set()
    for copy in copies:
        replaced = "".join(f" replaces {old.id}" for old in copy.note.replaces)
        lines.add(f"- purged {copy.id}{replaced}\n")
    return Filing(store, private=copies[0].private).own_file("archive", "purged", "".join(sorted(lines)))


def _purged(file: MemoryFile, fact: Fact, ids: set[str], old: str) -> str | None:
    """A file's text without the fact or any quote of it, or None if the file is to go."""

    def unquoted(found: re.Match[str]) -> str:
        quote = " ".join(found["quote"].split())
        return found["mention"] if _quotes(found["id"], quote, fact, ids) else found[0]

    new = without(old, (line for line in parse_file(file, old) if _is_copy(line, fact)))
    new = re.sub(_QUOTED_REPLACEMENT, unquoted, new)
    # A file of one fact has that fact's words in its name.
    return None if not old or (file.origin in ("new", "archive") and is_spent(new)) else new
