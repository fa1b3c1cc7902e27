"""Erasing a purged fact's words from the conversations, so that no search or summary brings them back."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from moh.base.project import Project
from moh.clients.cursor import journal
from moh.conversations.archive import ERASED, Archive, archives, as_line


def erase(project: Project, text: str, logs: Iterable[str]) -> None:
    """Put `[purged]` wherever a conversation has these words, in any case and with any gaps.

    Of the project's `logs`, only the journals that moh wrote are changed. A client's own log is the client's.
    """
    words = text.rstrip(".!。").split()
    if len(" ".join(words)) < len(ERASED):
        return  # So few letters would match by chance, and their mark would not fit in their place.
    pattern = re.compile(r"\s+".join(map(re.escape, words)), re.IGNORECASE)
    for log in logs:
        journal.reword(Path(log), lambda message: pattern.sub(ERASED, message))
    for archive in archives(project):
        with archive.writing():
            _erase_in(archive, pattern)


def _erase_in(archive: Archive, pattern: re.Pattern[str]) -> None:
    """Write each such line again at the same length, as other files hold offsets into the archive."""
    lines = []
    for event, start, end in archive.entries(rewound=True):
        sections = {name: [pattern.sub(ERASED, line) for line in old] for name, old in event.sections.items()}
        texts: dict[str, Any] = {
            name: pattern.sub(ERASED, getattr(event, name)) for name in ("text", "output")
        }
        if (erased := event._replace(sections=sections, **texts)) != event:
            lines.append((start, as_line(erased.to_json()).rstrip().ljust(end - start - 1)))
    if not lines:
        return
    with archive.path.open("r+b") as file:
        for start, line in lines:
            file.seek(start)
            file.write(line)
    progress = archive.progress()
    archive.date(progress)
    archive.save(progress._replace(title=archive.title()))
