"""opencode: messages of the form `{info, parts}`, from `opencode export` or from its database."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from moh.clients.checkouts import Checkouts
from moh.clients.events import Event, EventKind
from moh.clients.logs import Log, LogSource
from moh.clients.opencode import database
from moh.clients.reader import (
    LogHeader,
    Reader,
    Record,
    elapsed,
    finished,
    mapping,
    moment,
    patched_paths,
    text_of,
    whole,
)

_REFUSAL = "The user rejected permission to use this specific tool call with the following feedback: "


class OpencodeReader(Reader):
    agent = "opencode"
    deletes_undone_turns = True
    tools: ClassVar[Mapping[str, EventKind]] = {
        "bash": "shell",
        "read": "read",
        "grep": "search", "glob": "search", "list": "search",
        "edit": "edit", "multiedit": "edit", "write": "edit",
    }  # fmt: skip

    @staticmethod
    def origin(record: Record) -> LogHeader | None:
        info = mapping(record.get("info"))
        if "parts" in record and "role" in info:
            return LogHeader(text_of(info.get("sessionID")))
        if "messages" in record and "id" in info:
            conversation, cwd = text_of(info["id"]), text_of(info.get("directory"))
            return database.header_of(conversation, cwd, info.get("parentID"), info.get("permission"))
        return None

    def parse(self, record: Record) -> Iterator[Event]:
        info, parts = record["info"], record["parts"]
        self.time = moment(info["time"]["created"])
        if info["role"] == "user":
            # A fork's copies get new IDs, and keep their times.
            text = text_of([*filter(_is_spoken, parts)])
            yield from self.message("user", text, typed=True, key=str(self.time))
        elif info.get("summary"):
            self.tokens = 0
            yield self.event("compacted", text_of([*filter(_is_spoken, parts)]))
        else:
            yield from self._assistant(info, parts)

    def _assistant(self, info: Record, parts: list[Record]) -> Iterator[Event]:
        tokens = mapping(info.get("tokens"))
        counts = [tokens.get("input"), tokens.get("output"), *mapping(tokens.get("cache")).values()]
        self.tokens = sum(whole(count) or 0 for count in counts) or self.tokens
        for part in parts:
            if _is_spoken(part):
                yield from self.message("assistant", text_of(part))
            elif part.get("type") == "tool" and part["state"]["status"] in ("completed", "error"):
                yield from self._calls(part["tool"], part["state"])
        error = mapping(info.get("error"))
        if error and error.get("name") != "MessageAbortedError":
            yield from self.message("error", text_of(mapping(error.get("data")).get("message")))

    def _calls(self, name: str, state: Record) -> Iterator[Event]:
        arguments, times = mapping(state.get("input")), mapping(state.get("time"))
        output, failed = text_of(state.get("error") or state.get("output")), state["status"] == "error"
        edits = [self.event("edit", path) for path in patched_paths(text_of(arguments.get("patchText")))]
        for call in edits or [self.call(name, arguments)]:
            yield finished(
                call, output, failed=failed, denied=failed and "user rejected permission" in output,
                exit_code=whole(mapping(state.get("metadata")).get("exit")),
                timed_out=call.kind == "shell" and "after exceeding timeout" in output[-500:],
                seconds=elapsed(moment(times.get("start")), moment(times.get("end"))),
            )  # fmt: skip
        if failed and (said := output.removeprefix("Error: ")).startswith(_REFUSAL):
            yield from self.message("user", said.removeprefix(_REFUSAL), typed=True, key=str(self.time))


def _is_spoken(part: Record) -> bool:
    return part.get("type") == "text" and not (part.get("synthetic") or part.get("ignored"))


def _in_database(path: Path, conversation: str = "") -> list[Log]:
    return [
        database.DatabaseLog(path, OpencodeReader, header) for header in database.sessions(path, conversation)
    ]


def _find(checkouts: Checkouts) -> list[Log]:
    return [log for path in database.database_paths() for log in _in_database(path)]


LOGS = LogSource(OpencodeReader, _find, _in_database)
