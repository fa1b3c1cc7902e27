"""How full a conversation's window is."""

from moh.base.hints import NamedTuple
from moh.conversations.archive import Archive, Progress


class Gauge(NamedTuple):
    tokens: int
    window: int

    @property
    def share(self) -> float:
        return self.tokens / self.window


def gauge(archive: Archive, progress: Progress | None = None) -> Gauge:
    """The client's own count where it gives one, else an estimate. The archive itself is not read."""
    progress = progress or archive.progress()
    window = _usual_window(archive, progress)
    tokens = progress.estimate if progress.tokens is None else progress.tokens
    return Gauge(tokens, min(window, progress.limit or window))


def window_notice(archive: Archive) -> str | None:
    """A line for the user, given once each time that a provider's error lowers the window."""
    if not _is_news(archive, archive.progress()):
        return None
    with archive.writing():
        progress = archive.progress()
        if not _is_news(archive, progress):
            return None
        archive.save(progress._replace(announced_limit=progress.limit))
    return (
        f"The model's window is {progress.limit:,} tokens, not {_usual_window(archive, progress):,}; "
        "moh uses the lower limit for the rest of this conversation"
    )


def _is_news(archive: Archive, progress: Progress) -> bool:
    return progress.announced_limit != progress.limit < _usual_window(archive, progress)


def _usual_window(archive: Archive, progress: Progress) -> int:
    return progress.window or archive.project.config.window
