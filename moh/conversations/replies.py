"""Showing an agent's replies to `model.command`, each once, for what it found out on the way."""

from moh.base.state import read_state, write_state
from moh.base.text import shorten
from moh.clients.events import Event
from moh.conversations.archive import Archive
from moh.memory.suggestions import Suggestion

_VERSION = 1
_MOST_REPLIES = 20
_LONGEST_REPLY = 2000


def suggest_from_replies(archive: Archive) -> list[Suggestion]:
    """Ask once about the last reply of each new turn. Nothing that an agent says is captured."""
    config = archive.project.config
    if not (config.capture and config.model_command):
        return []
    from moh.capture.with_llm import findings_by_model
    from moh.memory.actions.suggest import suggest_all
    from moh.memory.store import Store

    state = archive.state_folder / "replies.json"
    replies, end = _closing_replies(archive, read_state(state, _VERSION, lambda kept: int(kept["read"])) or 0)
    texts = {number: shorten(reply.text, _LONGEST_REPLY) for number, reply in enumerate(replies, 1)}
    found = [
        Suggestion(each.text, "model", each.words, archive.id, replies[number - 1].line)
        for number, each in findings_by_model(config, texts) or ()
        if "[redacted" not in each.text
    ]
    new = suggest_all(Store(archive.project), found)
    with archive.writing():
        write_state(state, _VERSION, {"read": end})
    return new


def _closing_replies(archive: Archive, start: int) -> tuple[list[Event], int]:
    """The reply that ends each of the latest turns after an offset, and the offset that was reached."""
    by_turn: dict[int, Event] = {}
    end = start
    for event, _, end in archive.entries(start):  # noqa: B007
        if event.kind == "assistant":
            by_turn[event.turn] = event
            by_turn.pop(event.turn - _MOST_REPLIES, None)
    return list(by_turn.values())[-_MOST_REPLIES:], end
