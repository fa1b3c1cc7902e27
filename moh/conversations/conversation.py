"""`Conversation`: the archive, compaction and capture for an agent written in Python."""

import os
import time
import uuid
from collections import Counter
from collections.abc import Callable
from typing import Any

from moh.base.errors import MohError, warn
from moh.base.project import Project
from moh.base.text import estimate_tokens
from moh.clients.events import CALLS, Event
from moh.clients.plain import ROLES, PlainReader
from moh.conversations.archive import Archive, Header, tokens_in
from moh.conversations.compaction import compact, latest_summary, sections_through, unsummarised
from moh.conversations.limits import is_too_long
from moh.conversations.messages import capture_new
from moh.conversations.redacting import storable
from moh.conversations.summary import render
from moh.conversations.window import gauge, window_notice

Message = dict[str, str]


class Conversation:
    """A history that stays inside the model's window, while the archive keeps all of it.

    `path` is any folder of the project. Give the `id` of an archived conversation to go on with it.
    """

    def __init__(
        self, path: str | os.PathLike[str] = ".", id: str | None = None, *, window: int | None = None
    ) -> None:
        if window is not None and window < 1:
            raise MohError("window must be a number of tokens above 0")
        self._project = Project(path)
        self._archive = Archive(self._project, id or str(uuid.uuid4()))
        self._window = window
        self.id = self._archive.id

    @property
    def tokens(self) -> int:
        """About how many tokens `messages()` holds."""
        return self._archive.progress().estimate

    @property
    def window(self) -> int:
        progress = self._archive.progress()
        return gauge(self._archive, progress._replace(window=self._window or progress.window)).window

    def ask(self, prompt: str, send: Callable[[list[Message]], str]) -> str:
        """One whole turn. `send` calls the model, and is called again with less after a "too long" error."""
        self.add("user", prompt)
        while True:
            try:
                reply = send(self.messages())
            except Exception as error:
                if not self.recover(error):
                    raise
            else:
                self.add("assistant", reply)
                return reply

    def add(self, role: str, content: str, *, tokens: int | None = None, **details: Any) -> None:
        """Archive a message, and compact if that is due. A reply also has facts captured from its prompt.

        `tokens` is the provider's count for the conversation so far. `details` are the plain format's keys.
        """
        if role not in ROLES:
            raise MohError(f"role must be one of {', '.join(ROLES)}; got {role!r}")
        if not isinstance(content, str):
            raise MohError("content must be text")
        record = {"timestamp": time.time(), **details, "role": role, "content": content}
        self._append(PlainReader().read(record, line=0), tokens)
        if self.tokens > self._budget:
            self._make_room(self._budget)
        if role == "assistant":
            capture_new(self._archive)

    def messages(self) -> list[Message]:
        """What to send: the latest summary in the user's role, then every later message word for word."""
        progress = self._archive.progress()
        events = [latest_summary(self._archive, progress), *unsummarised(self._archive, progress)]
        return [message for event in events if event and (message := _as_message(event))]

    def recover(self, error: BaseException | str) -> bool:
        """Take in a provider's error. True if the history was too long and is now shorter."""
        before = self._archive.progress().summarised
        self.add("error", str(error))
        if not is_too_long(str(error)):
            return False
        if notice := window_notice(self._archive):
            warn(notice)
        if self._archive.progress().summarised == before:  # The error names no limit, or moh's count is low.
            self._make_room(self.tokens // 2)
        return self._archive.progress().summarised > before

    def compact(self) -> str | None:
        """Summarise all but the last exchanges now. None where there is nothing older to summarise."""
        summary = compact(self._archive)
        return summary.text if summary else None

    @property
    def _budget(self) -> int:
        return int(self.window * self._project.config.threshold)

    def _append(self, events: list[Event], tokens: int | None) -> None:
        archive = self._archive
        with archive.writing():
            if not archive.exists():
                archive.create(Header("python", round(time.time(), 3), str(self._project.root)))
            progress = archive.append([storable(event, None) for event in events], archive.progress())
            estimate, window = tokens or progress.estimate, self._window or progress.window
            archive.save(progress._replace(estimate=estimate, tokens=None, window=window))

    def _make_room(self, budget: int) -> None:
        """Keep as many of the last exchanges as fit beside the summary, and at least one."""
        archive, progress = self._archive, self._archive.progress()
        sizes: Counter[int] = Counter()
        for event in unsummarised(archive, progress):
            sizes[event.turn] += tokens_in(event)
        tail = [sizes[turn] for turn in sorted(sizes)][-self._project.config.keep_exchanges :]
        room = budget - estimate_tokens(render(sections_through(archive, progress, progress.turns)))
        while len(tail) > 1 and sum(tail) > room:
            del tail[0]
        compact(archive, keep=len(tail))


def _as_message(event: Event) -> Message | None:
    if event.kind == "summary":
        return {"role": "user", "content": f"# Summary of this conversation so far\n\n{event.text}"}
    if event.kind in CALLS:
        return {"role": "tool", "name": event.text, "content": event.output}
    return {"role": event.kind, "content": event.text} if event.kind in ("user", "assistant") else None
