"""The plain format, for any other agent: JSON Lines of `{"role": …, "content": …}`."""

from collections.abc import Iterator
from typing import cast

from moh.clients.events import Event, EventKind
from moh.clients.reader import LogHeader, Reader, Record, duration, finished, text_of, whole

ROLES = ("user", "assistant", "tool", "error")
_OTHER_NAMES = {"human": "user", "ai": "assistant", "model": "assistant", "function": "tool"}


class PlainReader(Reader):
    agent = "plain"
    keeps_whole_output = True  # The log is written for moh, and its tool messages are what the model saw.

    @staticmethod
    def origin(record: Record) -> LogHeader | None:
        if _role(record.get("role")) in ROLES and "content" in record:
            return LogHeader(text_of(record.get("conversation")))
        return None

    def parse(self, record: Record) -> Iterator[Event]:
        role, content = _role(record["role"]), text_of(record.get("content"))
        self.tokens = whole(record.get("tokens")) or self.tokens
        self.window = whole(record.get("window")) or self.window
        if role == "tool":
            yield finished(
                self._call(record), content, exit_code=whole(record.get("exit_code")),
                seconds=duration(record.get("seconds")), timed_out=record.get("timed_out") is True,
            )  # fmt: skip
        elif role not in ROLES:
            self.skip("lines whose role is not user, assistant, tool or error")
        elif not content.strip():
            self.skip("lines with no text as their content")
        else:
            yield from self.message(cast(EventKind, role), content, typed=role == "user")

    def _call(self, record: Record) -> Event:
        if command := text_of(record.get("command")):
            return self.event("shell", command)
        for kind in ("read", "search", "edit"):
            if subject := text_of(record.get(kind)):
                return self.event(kind, subject)
        return self.event("tool", text_of(record.get("name")))


def _role(name: object) -> str:
    role = text_of(name).strip().lower()
    return _OTHER_NAMES.get(role, role)
