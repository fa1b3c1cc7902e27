"""The text that hooks give the model. It comes from memory and the archive, never from retro's findings."""

from collections.abc import Collection, Sequence
from itertools import islice, takewhile
from typing import TYPE_CHECKING, NamedTuple

from moh.base.project import Project
from moh.base.text import printable
from moh.clients.dialect import MAX_CONTEXT_BYTES
from moh.memory.actions.recall import Recall, Staleness, recall, recalled_line
from moh.memory.catalog import Catalog
from moh.memory.fact import Fact
from moh.memory.hits import ranked_hits
from moh.memory.ledger import Given
from moh.memory.standing_rule import is_standing_rule
from moh.memory.store import Store

if TYPE_CHECKING:
    from moh.conversations.archive import Archive

_MOST_HITS = 5
_HITS_CONSIDERED = 10
_BYTES_A_TOKEN = 4
_MORE = "More project memory that may bear on this. Apply it silently."


class Context(NamedTuple):
    text: str = ""
    given: Sequence[Given] = ()


def opening_recall(
    project: Project, task: str = "", max_bytes: int = MAX_CONTEXT_BYTES, client: str = ""
) -> Recall:
    from moh.staleness.facts import staleness

    budget = min(project.config.budget_tokens, max_bytes // _BYTES_A_TOKEN)
    return recall(Store(project), task, budget=budget, staleness=staleness(project), client=client)


def briefing(
    project: Project, task: str = "", *, compacted: "Archive | None" = None, client: str = ""
) -> Context:
    """Give recall, and for a conversation that its client has compacted, moh's own summary too."""
    recalled = opening_recall(project, task, MAX_CONTEXT_BYTES // (2 if compacted else 1), client)
    text = recalled.text
    if compacted:
        from moh.conversations.resume import restored_context

        text += "\n" + restored_context(compacted, MAX_CONTEXT_BYTES - _size(text) - 1)
    return Context(
        printable(text).strip(),
        [Given(fact.id, fact.text, _opening_reason(fact)) for fact in (*recalled.facts, *recalled.notes)],
    )


def _opening_reason(fact: Fact) -> str:
    if fact.origin == "notes":
        return "a project note"
    return "a standing rule" if is_standing_rule(fact) else "there was room for it"


def new_since(project: Project, given: Collection[str], client: str) -> Context:
    """The part of recall that the model has not had."""
    recalled = opening_recall(project, client=client)
    new = [fact for fact in (*recalled.facts, *recalled.notes) if fact.id not in given]
    return _listed(project, new, "new since the conversation began")


def hits_for(project: Project, prompt: str, given: Collection[str]) -> Context:
    store = Store(project)

    def strong(catalog: Catalog) -> list[Fact]:
        hits = takewhile(lambda hit: not hit.weak, ranked_hits(catalog, prompt))
        return list(islice((hit.fact for hit in hits if store.is_for_me(hit.fact)), _HITS_CONSIDERED))

    new = [fact for fact in store.query(strong) if fact.id not in given]
    return _listed(project, new[:_MOST_HITS], "it matches the prompt's words")


def _listed(project: Project, facts: Sequence[Fact], reason: str) -> Context:
    why_stale = _quick_staleness(project, facts)
    text, given = _MORE, []
    lines = {fact: recalled_line(fact, why_stale(fact)) for fact in facts}
    if len(lines) > 1:
        from moh.memory.disputes import with_disputes

        lines = with_disputes(lines)
    for fact, line in lines.items():
        longer = f"{text}\n{printable(line)}"
        if _size(longer) <= MAX_CONTEXT_BYTES:
            text = longer
            given.append(Given(fact.id, fact.text, reason))
    return Context(text, given) if given else Context()


def _quick_staleness(project: Project, facts: Sequence[Fact]) -> Staleness:
    """Judge staleness only where some fact plainly names code, as it costs the prompt hook time."""
    if not any(fact.paths or "`" in fact.text or "/" in fact.text for fact in facts):
        return lambda _: None
    from moh.staleness.facts import staleness

    return staleness(project)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
