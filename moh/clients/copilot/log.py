"""Copilot: JSON Lines of events, each with a `type` and its `data`. Sub-agents write to the same log."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from moh.clients.checkouts import Checkouts
from moh.clients.copilot.hook import sessions_folder
from moh.clients.events import Event, EventKind
from moh.clients.logs import Log, LogSource, readable
from moh.clients.reader import (
    LogHeader,
    Reader,
    Record,
    elapsed,
    finished,
    mapping,
    patched_paths,
    text_of,
    whole,
)

_HOOKS_WORDS = r'\n*Tool "[^"\n]*" \w+\. Additional guidance from '
_EXIT_LINE = r"\n?<[^<>\n]*with exit code -?\d+>$"


class CopilotReader(Reader):
    agent = "copilot"
    deletes_undone_turns = True
    tools: ClassVar[Mapping[str, EventKind]] = {
        "bash": "shell", "powershell": "shell", "run_in_terminal": "shell",
        "view": "read", "read_file": "read",
        "grep": "search", "rg": "search", "glob": "search", "grep_search": "search", "file_search": "search",
        "edit": "edit", "create": "edit", "create_file": "edit", "replace_string_in_file": "edit",
    }  # fmt: skip

    @staticmethod
    def origin(record: Record) -> LogHeader | None:
        data = mapping(record.get("data"))
        if record.get("type") != "session.start" or "sessionId" not in data:
            return None
        return LogHeader(text_of(data["sessionId"]), text_of(mapping(data.get("context")).get("cwd")))

    def parse(self, record: Record) -> Iterator[Event]:
        kind, data = record["type"], mapping(record.get("data"))
        if record.get("agentId") or data.get("parentToolCallId"):
            return
        if kind == "user.message":
            # A skill, a hook or another agent names itself as the source.
            if data.get("source") in (None, "user") and not data.get("isAutopilotContinuation"):
                yield from self.message("user", text_of(data["content"]), typed=True)
        elif kind == "assistant.message":
            yield from self.message("assistant", text_of(data.get("content")))
        elif kind == "tool.execution_start":
            self.hold(data["toolCallId"], self._call(data["toolName"], data.get("arguments")))
        elif kind == "tool.execution_complete":
            if call := self.open_calls.pop(data["toolCallId"], None):
                yield self._result(call, data)
        elif kind == "session.usage_record":
            usage = data["usage"]
            self.tokens = whole(usage.get("inputTokens")) or self.tokens
            self.window = whole(usage.get("maxPromptTokens")) or self.window
        elif kind == "session.compaction_complete" and data.get("success"):
            self.tokens = whole(data.get("postCompactionTokens")) or 0
            yield self.event("compacted", text_of(data.get("summaryContent")))
        elif kind == "session.error":
            yield from self.message("error", text_of(data["message"]))

    def _call(self, name: str, arguments: object) -> Event:
        patch = text_of(arguments) or text_of(mapping(arguments).get("input"))
        if name == "apply_patch" and (paths := patched_paths(patch)):
            return self.event("edit", paths[0])
        return self.call(name, arguments)

    def _result(self, call: Event, data: Record) -> Event:
        error = mapping(data.get("error"))
        output = text_of(error.get("message") or mapping(data.get("result")).get("content"))
        output = re.sub(_EXIT_LINE, "", re.split(_HOOKS_WORDS, output, maxsplit=1)[0])
        return finished(
            call, output, failed=not data["success"], denied=error.get("code") in ("denied", "rejected"),
            exit_code=whole(mapping(data.get("shellExecution")).get("exitCode")),
            seconds=elapsed(call.time, self.time),
        )  # fmt: skip


def _find(checkouts: Checkouts) -> Iterator[Log]:
    return readable(Path(sessions_folder()).glob("*/events.jsonl"), CopilotReader.agent)


LOGS = LogSource(CopilotReader, _find)
