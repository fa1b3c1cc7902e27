"""Which of the facts that an activity calls for an agent gets now."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from moh.agents.delivery.activity import Activity
from moh.agents.delivery.page import MAX_BYTES, fitting_lines, page
from moh.agents.delivery.refresh import refresh
from moh.agents.delivery.table import TriggerTable, near
from moh.base.hints import NamedTuple
from moh.base.project import Project
from moh.lint.false_alarms import unaccepted_staleness
from moh.memory.catalog import Catalog
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.labels import wordings
from moh.memory.ledger import Given, Ledger
from moh.memory.recipient import Recipient
from moh.memory.store import Store
from moh.syntax.globs import matching

_MOST_CONSIDERED = 200


class Due(NamedTuple):
    facts: dict[Fact, str]
    """Each with its reason, the most pressing first."""
    passed: list[str]
    """The IDs of those that match, and are someone else's or already known."""


def facts_due(
    project: Project, activity: Activity, recipient: Recipient, table: TriggerTable | None = None
) -> Due:
    """Find what an activity calls for that the recipient lacks."""
    store, began = Store(project), time.time_ns()
    triggers = table or TriggerTable(str(project.root), str(project.home))

    def due(catalog: Catalog) -> Due:
        refresh(triggers, project, catalog, activity, began)
        found = Due({}, [])
        occasions = [each for each in triggers.occasions(activity) if each.id not in recipient.settled]
        known = _known_wordings(catalog, activity, recipient) if occasions else set()
        for id, reason, _ in occasions:
            if len(found.facts) == _MOST_CONSIDERED:
                break
            lines = [line for line in catalog.with_ids([id]) if line.status == "active"]
            fact = next((line for line in lines if not line.shadow), None)
            if fact and store.is_for_me(fact) and _is_news(catalog, fact, activity, recipient, known):
                found.facts[fact] = reason
                known |= wordings(fact) if _applies(fact.paths, activity) else set()
            elif lines:
                found.passed.append(id)
        return found

    return store.query(due, near=near(activity))


def deliver(project: Project, activity: Activity, due: Due, ledger: Ledger, agent: str) -> str:
    """Take as much of what is due as one call may carry, and enter it in the ledger."""
    judge = unaccepted_staleness(project)

    def why_stale(fact: Fact) -> str | None:
        if fact.origin == INSTRUCTION:
            return judge(fact)
        # A glob that has just matched is not stale, and asking would take longer than all the rest.
        unproven = tuple(glob for glob in fact.paths if not _applies([glob], activity))
        return judge(fact._replace(note=fact.note._replace(paths=unproven)))

    waiting, passed = list(_lists_first(due.facts)), due.passed
    while waiting or passed:
        lines = fitting_lines(waiting, why_stale)
        waiting = [fact for fact in waiting if fact not in lines] if lines else waiting[1:]
        wanted = [Given(fact.id, fact.text, due.facts[fact]) for fact in lines]
        if won := {each.id for each in ledger.claim(agent, wanted, passed)}:
            return page({fact: line for fact, line in lines.items() if fact.id in won}, waiting)
        passed = []  # A hook that runs beside this one took them all, so this one takes the next.
    return ""


def _lists_first(facts: Iterable[Fact]) -> Iterator[Fact]:
    """Where a guide is too long for one call, put its list items before its prose and examples."""
    for _, group in groupby(facts, key=lambda fact: fact.file):
        lines = list(group)
        is_too_long = lines[0].origin == INSTRUCTION and sum(len(line.text) for line in lines) > MAX_BYTES
        yield from sorted(lines, key=lambda line: is_too_long and line.shape != "item")


def _is_news(catalog: Catalog, fact: Fact, activity: Activity, recipient: Recipient, known: set[str]) -> bool:
    if fact.origin == INSTRUCTION:
        file = catalog.instruction_files[fact.file]
        if file.is_loaded(recipient.client, recipient.started_in) or file.name in activity.shown:
            return False
    return not known or known.isdisjoint(wordings(fact))


def _known_wordings(catalog: Catalog, activity: Activity, recipient: Recipient) -> set[str]:
    """What the recipient has been told of this place, by moh or by its own client."""
    told = catalog.with_ids(recipient.settled)
    for name, file in catalog.instruction_files.items():
        if file.is_loaded(recipient.client, recipient.started_in) and _applies(file.paths, activity):
            told += catalog.lines_in(name)
    applying = {paths for paths in {fact.paths for fact in told} if _applies(paths, activity)}
    # A teammate's own preference is settled without having been told, and a copy only with its original.
    return {
        key
        for fact in told
        if fact.paths in applying and not (fact.by or fact.shadow)
        for key in wordings(fact)
    }


def _applies(globs: Sequence[str], activity: Activity) -> bool:
    return not globs or any(any(matching(glob, near(activity))) for glob in globs)
