"""Saves what messages teach: what is sure as a private fact, and the rest as a suggestion."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from moh.base.errors import Refused
from moh.base.project import Project
from moh.capture.extraction import Remark, statements_in
from moh.capture.tiers import Tier
from moh.clients.events import Said
from moh.memory.suggestions import Suggestion, decided_suggestions, drop_suggestions

# Most turns teach nothing, so they are spared the import of the store and of the model's machinery.
if TYPE_CHECKING:
    from moh.memory.fact import Fact

_MESSAGES_PER_QUESTION = 40


class Captured(NamedTuple):
    fact: "Fact"
    log_line: int


class Taught(NamedTuple):
    """What was new in some messages, in each tier."""

    captured: list[Captured]
    suggested: list[Suggestion]


def capture(
    project: Project, messages: Sequence[Said], *, conversation: str = "", use_model: bool = True
) -> Taught:
    """Save what the user's messages say, and what the agent suggested in answer to them."""
    sure: list[Suggestion] = []
    unsure: list[Suggestion] = []
    if project.config.capture:
        for said, statements in _statements(project, messages, use_model):
            for tier, found in _with_the_agents_wording(project, said, statements):
                is_sure = tier is Tier.CAPTURED and said.speaker != "anyone"
                found = found._replace(conversation=conversation, log_line=said.line)
                (sure if is_sure and is_clean(found.text, project.root) else unsure).append(found)
    captured = _save(project, sure) if sure else []
    return Taught(captured, _suggest(project, unsure) if unsure else [])


def withdraw(project: Project, ids: Collection[str]) -> None:
    """Drop what came from words that were taken back, unless a person has decided on it since."""
    from moh.memory.actions.forget import forget
    from moh.memory.actions.share import captured_facts
    from moh.memory.store import Store

    drop_suggestions(project, [id for id in ids if id.isalnum()])
    store = Store(project)
    for fact in captured_facts(store):
        if fact.id in ids:
            forget(store, fact.id)


def is_clean(text: str, root: Path) -> bool:
    """Whether `remember` would save a text without a warning, which nobody would be there to heed."""
    from moh.memory.screening import named_files, screen

    try:
        return "[redacted" not in text and not screen(text, root) and not named_files(text)
    except Refused:
        return False


def _statements(
    project: Project, messages: Sequence[Said], use_model: bool
) -> Iterator[tuple[Said, list[Remark]]]:
    """Once the model has failed it is not asked again, so a slow one costs one time-out."""
    asking = use_model and bool(project.config.model_command)
    for start in range(0, len(messages), _MESSAGES_PER_QUESTION):
        batch = messages[start : start + _MESSAGES_PER_QUESTION]
        found = _by_model(project, batch) if asking else None
        if found is None:
            asking = False
            found = [statements_in(said.text) for said in batch]
        yield from zip(batch, found, strict=True)


def _by_model(project: Project, batch: Sequence[Said]) -> list[list[Remark]] | None:
    from moh.capture.with_llm import facts_by_model

    facts = facts_by_model(project.config, {number: said.text for number, said in enumerate(batch, 1)})
    if facts is None:
        return None
    found: list[list[Remark]] = [[] for _ in batch]
    for number, statement in facts:
        found[number - 1].append(statement)
    for said, own in zip(batch, found, strict=True):
        if not _sure(own):  # A model that overlooks a "remember" must not lose it.
            own[:] = _sure(statements_in(said.text)) or own
    return found


def _sure(statements: Sequence[Remark]) -> list[Remark]:
    return [each for each in statements if each.tier is Tier.CAPTURED]


def _with_the_agents_wording(
    project: Project, said: Said, statements: list[Remark]
) -> Iterator[tuple[Tier, Suggestion]]:
    """A turn's statements, less those that its agent put better, and then the agent's suggestions."""
    worded: list[tuple[Tier, Suggestion]] = []
    if said.suggesting or said.is_live:
        from moh.capture.by_agent import worded_by_agent

        worded, statements = worded_by_agent(project, said, statements)
    for text, tier, words in statements:
        yield tier, Suggestion(text, "log" if said.speaker == "anyone" else "message", words)
    yield from worded


def _save(project: Project, found: Sequence[Suggestion]) -> list[Captured]:
    from moh.memory.actions.remember import remember_all
    from moh.memory.actions.suggest import draft_of, hides_text, suggestion_id, was_rejected
    from moh.memory.store import Store

    store, decided = Store(project), decided_suggestions(project)
    found = [each for each in found if not was_rejected(each.text, decided) and not hides_text(each.text)]
    drafts = [draft_of(store, each, private=True, captured=True) for each in found]
    saves = remember_all(store, drafts) if drafts else []
    drop_suggestions(project, [suggestion_id(each.text) for each in found])
    pairs = zip(saves, found, strict=True)
    return [Captured(saved.fact, each.log_line) for saved, each in pairs if saved.action == "saved"]


def _suggest(project: Project, found: Sequence[Suggestion]) -> list[Suggestion]:
    from moh.memory.actions.suggest import suggest_all
    from moh.memory.store import Store

    return suggest_all(Store(project), [each for each in found if "[redacted" not in each.text])
