"""The text that hooks give the model. It comes from memory and the archive, never from retro's findings."""

from collections.abc import Collection, Mapping, Sequence

from moh.base.hints import TYPE_CHECKING, NamedTuple
from moh.base.project import Project
from moh.base.text import printable
from moh.clients.dialect import MAX_CONTEXT_BYTES
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.labels import recalled_line
from moh.memory.ledger import Given
from moh.memory.recipient import Recipient
from moh.memory.store import Store

if TYPE_CHECKING:
    from moh.conversations.archive import Archive
    from moh.memory.actions.recall import Recall, Staleness

_BYTES_A_TOKEN = 4
_BYTES_FOR_FILES = 4000  # The rest comes as the agent reads them.
_MORE = "More project memory that may bear on this. Apply it silently."


class Context(NamedTuple):
    text: str = ""
    given: Sequence[Given] = ()


def opening_recall(
    project: Project, task: str = "", max_bytes: int = MAX_CONTEXT_BYTES, recipient: Recipient | None = None
) -> "Recall":
    from moh.lint.false_alarms import unaccepted_staleness
    from moh.memory.actions.recall import recall

    budget = min(project.config.budget_tokens, max_bytes // _BYTES_A_TOKEN)
    return recall(
        Store(project), task, budget=budget, staleness=unaccepted_staleness(project), recipient=recipient
    )


def briefing(
    project: Project, recipient: Recipient, prompt: str = "", *, compacted: "Archive | None" = None
) -> Context:
    """Give recall and what the prompt calls for, and after a client's compaction, moh's own summary too."""
    room = MAX_CONTEXT_BYTES // (2 if compacted else 1)
    recalled = opening_recall(project, prompt, room, recipient)
    text = recalled.text
    lines = (*recalled.facts, *recalled.notes)
    given = [Given(fact.id, fact.text, _opening_reason(fact, recalled.known_rules)) for fact in lines]
    if prompt:
        briefed = recipient._replace(settled={each.id for each in given})
        more = for_prompt(project, prompt, briefed, room - _size(text) - 1)
        text += f"\n{more.text}" if more.text else ""
        given += more.given
    if compacted:
        from moh.conversations.resume import restored_context

        text += "\n" + restored_context(compacted, MAX_CONTEXT_BYTES - _size(text) - 1)
    return Context(printable(text).strip(), given)


def _opening_reason(fact: Fact, known_rules: Collection[Fact]) -> str:
    from moh.memory.standing_rule import is_standing_rule

    if fact.origin == "notes":
        return "a project note"
    if fact.origin == INSTRUCTION:
        return f"this client does not load {fact.file}"
    is_rule = fact in known_rules or is_standing_rule(fact.text, fact.type)
    return "a standing rule" if is_rule else "there was room for it"


def new_since(project: Project, recipient: Recipient) -> Context:
    """The part of recall that the model has not had."""
    recalled = opening_recall(project, recipient=recipient)
    new = [fact for fact in (*recalled.facts, *recalled.notes) if fact.id not in recipient.settled]
    return _listed(project, dict.fromkeys(new, "new since the conversation began"), MAX_CONTEXT_BYTES)


def for_prompt(
    project: Project, prompt: str, recipient: Recipient, max_bytes: int = MAX_CONTEXT_BYTES
) -> Context:
    """The facts for the files that a prompt names, then those for its distinctive words."""
    from moh.agents.prompt import facts_for_files, facts_for_words

    reasons, size = {}, 0
    for fact, reason in facts_for_files(project, prompt, recipient).items():
        if (size := size + _size(recalled_line(fact))) <= _BYTES_FOR_FILES:
            reasons[fact] = reason
    settled = {*recipient.settled, *(fact.id for fact in reasons)}
    reasons |= facts_for_words(project, prompt, recipient._replace(settled=settled))
    return _listed(project, reasons, max_bytes)


def _listed(project: Project, reasons: Mapping[Fact, str], max_bytes: int) -> Context:
    why_stale = _quick_staleness(project, reasons)
    text, given = _MORE, []
    lines = {fact: recalled_line(fact, why_stale(fact)) for fact in reasons}
    if len(lines) > 1:
        from moh.memory.disputes import with_disputes

        lines = with_disputes(lines)
    for fact, line in lines.items():
        longer = f"{text}\n{printable(line)}"
        if _size(longer) <= max_bytes:
            text = longer
            given.append(Given(fact.id, fact.text, reasons[fact]))
    return Context(text, given) if given else Context()


def _quick_staleness(project: Project, facts: Collection[Fact]) -> "Staleness":
    """Judge staleness only where some fact plainly names code, as it costs the prompt hook time."""
    if not any(fact.paths or "`" in fact.text or "/" in fact.text for fact in facts):
        return lambda _: None
    from moh.lint.false_alarms import unaccepted_staleness

    return unaccepted_staleness(project)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
