"""Which facts a prompt calls for: those for the files that it names, and the best for a distinctive word."""

from collections.abc import Iterator
from functools import cache

from moh.agents.named_files import named_files
from moh.base.project import Project
from moh.memory.catalog import Catalog
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.labels import wordings
from moh.memory.recipient import Loaded, Recipient
from moh.memory.store import Store
from moh.search.distinctive import Lead, both_ends

_MOST_FOR_A_WORD = 2
_MOST_FOR_WORDS = 4
_NEARLY_THE_BEST = 0.7
_UNMISTAKABLE = 0.95


def facts_for_files(project: Project, prompt: str, recipient: Recipient) -> dict[Fact, str]:
    """What the agent would get for reading the files that a prompt names, each with its reason."""
    named = named_files(project, both_ends(prompt), recipient.started_in)
    if not named:
        return {}
    from moh.agents.delivery.activity import Activity, project_paths
    from moh.agents.delivery.choice import facts_due

    due = facts_due(project, Activity(project_paths(str(project.root), named)), recipient)
    return {fact: f"a file in the prompt: {reason}" for fact, reason in due.facts.items()}


def facts_for_words(project: Project, prompt: str, recipient: Recipient) -> dict[Fact, str]:
    """The best facts for the prompt's distinctive words, each with its reason."""
    store = Store(project)
    return store.query(lambda catalog: _best(store, catalog, prompt, recipient))


def _best(store: Store, catalog: Catalog, prompt: str, recipient: Recipient) -> dict[Fact, str]:
    """What the agent has already holds its place, or each repeat of a word would bring worse facts."""
    loaded = cache(lambda: Loaded(catalog, recipient))
    found = []
    for fact, lead in catalog.leads(prompt):
        can_wait = fact.origin == INSTRUCTION and fact.paths and lead.score < _UNMISTAKABLE  # For its files.
        if store.is_for_me(fact) and not can_wait:
            found.append((fact, lead))
    return {
        fact: f'the prompt says "{lead.words[0]}"'
        for fact, lead in _outstanding(found)
        if fact.id not in recipient.settled and not loaded().says(fact)
    }


def _outstanding(found: list[tuple[Fact, Lead]]) -> Iterator[tuple[Fact, Lead]]:
    """The best one or two, then the best for each other subject. Each wording comes once."""
    said: set[str] = set()
    answered: set[str] = set()
    taken = 0
    for fact, lead in found:
        is_close = taken < _MOST_FOR_A_WORD and lead.score >= _NEARLY_THE_BEST * found[0][1].score
        is_another_subject = lead.words[0] not in answered and lead.score >= _UNMISTAKABLE
        if taken < _MOST_FOR_WORDS and (is_close or is_another_subject) and said.isdisjoint(wordings(fact)):
            said |= wordings(fact)
            answered.update(lead.words)
            taken += 1
            yield fact, lead
