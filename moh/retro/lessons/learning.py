"""Suggesting lessons from a project's archives. Each archive is read again only when it has grown."""

from typing import NamedTuple

from moh.base.project import Project
from moh.conversations.archive import archives
from moh.memory.actions.suggest import suggest_all, suggestion_id
from moh.memory.store import Store
from moh.memory.suggestions import Suggestion
from moh.retro.evidence.cache import KEPT, portable_events
from moh.retro.findings.local_state import read_private, write_private
from moh.retro.lessons.changes import CommandChange
from moh.retro.lessons.lesson import Lesson, lessons_from
from moh.retro.lessons.mends import Mend, mends_in


class _ReadArchive(NamedTuple):
    """What an archive held when it was this long."""

    size: int
    mends: list[Mend]


def suggest_lessons(project: Project) -> list[Suggestion]:
    """Suggest the lessons that are new."""
    if not project.config.retro_enabled:
        return []
    stored, offered = _stored(project)
    current = {}
    for archive in archives(project)[-KEPT:]:
        size, read = archive.size(), stored.get(archive.id)
        if read is None or read.size != size:
            read = _ReadArchive(size, list(mends_in(portable_events(archive))))
        current[archive.id] = read
    lessons = list(lessons_from({id: read.mends for id, read in current.items()}, offered))
    new = suggest_all(Store(project), [_as_suggestion(lesson) for lesson in lessons])
    if lessons or current != stored:
        offered |= {error: lesson.fix for lesson in lessons for error in lesson.errors}
        write_private(project, "lessons", {"conversations": current, "offered": offered})
    return new


def _as_suggestion(lesson: Lesson) -> Suggestion:
    """It is named after its error, so that a rejected one does not return with another fix."""
    where = lesson.conversation, lesson.log_line
    id = suggestion_id(lesson.errors[0])
    return Suggestion(lesson.text, "lesson", lesson.evidence, *where, "project", "lessons", id=id)


def _stored(project: Project) -> tuple[dict[str, _ReadArchive], dict[str, str]]:
    """What each archive held, and the fix of each error that a lesson has quoted."""
    stored = read_private(project, "lessons")
    conversations = {}
    try:
        for id, (size, rows) in stored["conversations"].items():
            mends = [Mend(error, CommandChange(*map(tuple, change)), line) for error, change, line in rows]
            conversations[id] = _ReadArchive(size, mends)
        return conversations, dict(stored["offered"])
    except (AttributeError, LookupError, TypeError, ValueError):
        return {}, {}
