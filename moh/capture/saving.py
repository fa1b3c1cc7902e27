"""Saves what messages teach as private facts, which stay private until `moh share`."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from moh.base.errors import Refused
from moh.base.project import Project
from moh.capture.extraction import facts_in
from moh.clients.events import Said

# Most turns teach nothing, so they are spared the import of the store and of the model's machinery.
if TYPE_CHECKING:
    from moh.memory.fact import Fact

_MESSAGES_PER_QUESTION = 40


class Captured(NamedTuple):
    fact: "Fact"
    log_line: int


def capture(project: Project, messages: Sequence[Said], *, use_model: bool = True) -> list[Captured]:
    """Save the facts in the user's messages. Those that may be anyone's give none."""
    if not project.config.capture:
        return []
    own = [(said.line, said.text) for said in messages if said.speaker != "anyone"]
    found = _candidates(project, own, use_model)
    clean = [(line, text) for line, text in found if is_clean(text, project.root)]
    return _save(project, clean) if clean else []


def withdraw(project: Project, ids: Collection[str]) -> None:
    """Forget captures whose words were taken back, unless a person has shared them since."""
    from moh.memory.actions.forget import forget
    from moh.memory.actions.share import captured_facts
    from moh.memory.store import Store

    store = Store(project)
    for fact in captured_facts(store):
        if fact.id in ids:
            forget(store, fact.id)


def _save(project: Project, found: list[tuple[int, str]]) -> list[Captured]:
    from moh.memory.actions.remember import remember
    from moh.memory.store import Store

    store = Store(project)
    captured: dict[str, Captured] = {}
    for line, text in found:
        saved = remember(store, text, private=True, captured=True)
        if saved.action == "saved":
            captured.setdefault(saved.fact.id, Captured(saved.fact, line))
    return list(captured.values())


def _candidates(
    project: Project, messages: Sequence[tuple[int, str]], use_model: bool
) -> Iterator[tuple[int, str]]:
    """Once the model has failed it is not asked again, so a slow one costs one time-out."""
    asking = use_model and bool(project.config.model_command)
    for start in range(0, len(messages), _MESSAGES_PER_QUESTION):
        batch = messages[start : start + _MESSAGES_PER_QUESTION]
        found = _by_model(project, batch) if asking else None
        if found is None:
            asking = False
            found = [(line, fact) for line, text in batch for fact in facts_in(text)]
        yield from found


def _by_model(project: Project, batch: Sequence[tuple[int, str]]) -> list[tuple[int, str]] | None:
    from moh.capture.with_llm import facts_by_model

    found = facts_by_model(project.config, {number: text for number, (_, text) in enumerate(batch, 1)})
    return None if found is None else [(batch[number - 1][0], fact) for number, fact in found]


def is_clean(text: str, root: Path) -> bool:
    """Nobody is there to heed a warning, so what would earn one is not captured."""
    from moh.memory.screening import named_files, screen

    try:
        return "[redacted" not in text and not screen(text, root) and not named_files(text)
    except Refused:
        return False
