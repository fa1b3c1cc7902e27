"""The suggestions that wait for a person, and those that a person has decided on.

Each is one file in a private folder that the catalog never reads, so nothing can serve it to an agent.
"""

import time
from collections.abc import Collection, Iterable
from pathlib import Path

from moh.base.hints import Any, Literal, NamedTuple
from moh.base.project import Project
from moh.base.state import read_state, write_state
from moh.memory.fact import Fact, FactMeta

VERSION = 1
MOST_WAITING = 100
KEPT_DAYS = 60
_FOLDER = "suggestions"

SuggestionSource = Literal["message", "agent", "lesson", "model", "log"]
"""What the user typed, the running agent, a mended error, `model.command`, or a log that may be anyone's."""


class Suggestion(NamedTuple):
    """A fact that no agent gets until a person accepts it."""

    text: str
    source: SuggestionSource = "agent"
    words: str = ""
    """What it came from, for the person who decides."""
    conversation: str = ""
    log_line: int = 0
    type: str = ""
    topic: str = ""
    paths: tuple[str, ...] = ()
    is_global: bool = False
    """It is meant for all of the user's projects."""
    id: str = ""
    made: float = 0

    def as_fact(self, project: Project) -> Fact:
        meta = FactMeta(time.strftime("%Y-%m-%d", time.localtime(self.made)), paths=self.paths)
        file = _file(project, "waiting", self.id).as_posix()
        return Fact(self.id, self.text, "", self.type, self.topic, True, file, 1, 1, "new", False, meta)

    def to_json(self, project: Project) -> dict[str, object]:
        return self.as_fact(project).to_json() | {
            "status": "suggested",
            "source": self.source,
            "words": self.words,
            "conversation": self.conversation or None,
            "log_line": self.log_line or None,
            "global": self.is_global,
        }


def waiting_suggestions(project: Project) -> list[Suggestion]:
    """The suggestions that have neither lapsed nor been decided on, oldest first."""
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    fresh = (each for each in _read(project, "waiting") if each.made > oldest)
    return [each for each in fresh if not is_decided(project, each.id)][-MOST_WAITING:]


def decided_suggestions(project: Project) -> list[Suggestion]:
    """What was accepted or rejected. Only a rejected one keeps its text, by which a rewording is known."""
    return _read(project, "decided")


def is_decided(project: Project, id: str) -> bool:
    return _file(project, "decided", id).exists()


def add_suggestions(project: Project, suggestions: Iterable[Suggestion]) -> None:
    """Write suggestions, and delete those that have lapsed."""
    for suggestion in suggestions:
        _write(project, "waiting", suggestion)
    standing = {each.id for each in waiting_suggestions(project)}
    oldest = time.time() - 1  # A later one may be another process's, written since the list was made.
    lapsed = [each.id for each in _read(project, "waiting") if each.id not in standing and each.made < oldest]
    drop_suggestions(project, lapsed)


def drop_suggestions(project: Project, ids: Collection[str]) -> None:
    """Remove suggestions without a decision, so that they may be made again."""
    for id in ids:
        _file(project, "waiting", id).unlink(missing_ok=True)


def mark_decided(project: Project, id: str, rejected_text: str = "") -> None:
    _write(project, "decided", Suggestion(rejected_text, id=id, made=time.time()))
    drop_suggestions(project, [id])


def purge_from_suggestions(project: Project, text: str) -> None:
    """Take a text out of every suggestion that has it. None of them can then be made again."""
    for each in (*_read(project, "waiting"), *_read(project, "decided")):
        if text and text.casefold() in f"{each.text}\n{each.words}".casefold():
            mark_decided(project, each.id)


def _read(project: Project, state: str) -> list[Suggestion]:
    files = (project.home / _FOLDER / state).glob("*.json")
    found = (each for file in files if (each := read_state(file, VERSION, _built)) and each.id == file.stem)
    return sorted(found, key=lambda each: each.made)


def _built(fields: dict[str, Any]) -> Suggestion:
    checked = {"text": fields["text"].strip(), "paths": tuple(fields["paths"]), "made": float(fields["made"])}
    return Suggestion(**fields | checked)


def _write(project: Project, state: str, suggestion: Suggestion) -> None:
    project.private_folder(_FOLDER, state)
    write_state(_file(project, state, suggestion.id), VERSION, suggestion._asdict())


def _file(project: Project, state: str, id: str) -> Path:
    return project.home / _FOLDER / state / f"{id}.json"
