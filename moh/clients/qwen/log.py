"""Qwen Code: JSON Lines whose records are linked as Claude Code's are, and hold Gemini's message parts."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from moh.clients.checkouts import Checkouts
from moh.clients.events import Event, EventKind
from moh.clients.logs import Log, LogSource, readable
from moh.clients.reader import (
    LogHeader,
    Reader,
    Record,
    elapsed,
    finished,
    mapping,
    number_in,
    text_of,
    whole,
    without_tags,
)

_ADDED_TO_PROMPTS = ("qwen:user-prompt-submit-context", "system-reminder")


class QwenReader(Reader):
    agent = "qwen"
    file_name_is_id = True
    tools: ClassVar[Mapping[str, EventKind]] = {
        "run_shell_command": "shell",
        "read_file": "read",
        "grep_search": "search", "glob": "search", "list_directory": "search",
        "edit": "edit", "write_file": "edit", "notebook_edit": "edit",
    }  # fmt: skip

    @staticmethod
    def origin(record: Record) -> LogHeader | None:
        if "sessionId" not in record or "parts" not in mapping(record.get("message")):
            return None
        parent = text_of(mapping(record.get("forkedFrom")).get("sessionId"))
        is_subagent = bool(record.get("isSidechain"))
        return LogHeader(text_of(record["sessionId"]), text_of(record.get("cwd")), is_subagent, parent=parent)

    def parse(self, record: Record) -> Iterator[Event]:
        if record["type"] == "user":
            yield from self._user(record)
        elif record["type"] == "assistant":
            usage = mapping(record.get("usageMetadata"))
            self.tokens = whole(usage.get("promptTokenCount")) or self.tokens
            self.window = whole(record.get("contextWindowSize")) or self.window
            yield from self.message("assistant", text_of(record["message"]["parts"]))
            for call in _parts(record, "functionCall"):
                self.hold(call.get("id"), self.call(call["name"], call.get("args")))
        elif record["type"] == "tool_result":
            for result in _parts(record, "functionResponse"):
                if held := self.open_calls.pop(str(result.get("id")), None):
                    yield self._result(held, mapping(result.get("response")), record)
        elif record.get("subtype") == "chat_compression":
            self.tokens = 0
            yield self.event("compacted")
        elif record.get("subtype") == "rewind":
            yield from self._rewind(text_of(record.get("parentUuid")))

    def _user(self, record: Record) -> list[Event]:
        if record.get("provenance", "real_user") != "real_user":
            return []
        shown = text_of(mapping(record.get("systemPayload")).get("displayText"))
        text = (shown or without_tags(text_of(record["message"]["parts"]), *_ADDED_TO_PROMPTS)).strip()
        self.mark(text_of(record.get("parentUuid")))
        is_command = re.match(r"/[\w:-]+(\s|$)", text)
        return self.message("user", text, typed=not is_command, key=text_of(record.get("uuid")))

    def _result(self, call: Event, response: Record, record: Record) -> Event:
        outcome = mapping(record.get("toolCallResult"))
        output = text_of(response.get("error") or response.get("output"))
        exit_code = number_in(r"(?m)^Exit Code: (-?\d{1,10})$", output) if call.kind == "shell" else None
        # What the user was shown has none of a hook's words.
        shown = outcome.get("resultDisplay")
        if call.kind == "shell" and exit_code is not None:
            output = text_of(mapping(shown).get("output", shown))
        return finished(
            call, output, exit_code=exit_code, failed="error" in response,
            denied=outcome.get("status") == "cancelled" or outcome.get("errorType") == "execution_denied",
            seconds=elapsed(call.time, self.time),
        )  # fmt: skip

    def _rewind(self, parent: str) -> list[Event]:
        """A rewind's record has the parent that the first undone prompt had."""
        if self.is_marked(parent):
            return self.rewind_to(parent)
        self.skip("rewinds to a prompt that moh cannot find")
        return []


def _parts(record: Record, kind: str) -> list[Record]:
    return [part[kind] for part in record["message"]["parts"] if kind in part]


def home_folder() -> Path:
    return Path(os.environ.get("QWEN_HOME") or Path.home() / ".qwen")


def _find(checkouts: Checkouts) -> Iterator[Log]:
    projects = Path(os.environ.get("QWEN_RUNTIME_DIR") or home_folder(), "projects")
    paths: list[Path] = []
    for root in checkouts.roots:
        paths += projects.glob(re.sub(r"[^a-zA-Z0-9]", "-", str(root)) + "*/chats/*.jsonl")
    return readable(paths, QwenReader.agent)


LOGS = LogSource(QwenReader, _find)
