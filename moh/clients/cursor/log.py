"""Cursor: JSON Lines of messages, with no times and no tool results. Its docs do not give the format."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from moh.clients.checkouts import Checkouts
from moh.clients.events import Event, EventKind
from moh.clients.logs import Log, LogSource, readable
from moh.clients.reader import LogHeader, Reader, Record, mapping, text_of


class CursorReader(Reader):
    agent = "cursor"
    file_name_is_id = True
    tools: ClassVar[Mapping[str, EventKind]] = {
        "Shell": "shell",
        "Read": "read", "ReadFile": "read",
        "Grep": "search", "Glob": "search", "SemanticSearch": "search",
        "Write": "edit", "StrReplace": "edit", "Delete": "edit",
    }  # fmt: skip

    @staticmethod
    def origin(record: Record) -> LogHeader | None:
        is_message = record.get("role") in ("user", "assistant") and "content" not in record
        return LogHeader() if is_message and "content" in mapping(record.get("message")) else None

    def parse(self, record: Record) -> Iterator[Event]:
        if record.get("role") == "user":
            text = text_of(record["message"]["content"])
            # Attached files and rules stand around what was typed.
            _, is_wrapped, rest = text.rpartition("<user_query>")
            typed = rest.partition("</user_query>")[0].strip()
            yield from self.message("user", typed, typed=bool(is_wrapped) or not typed.startswith("<"))
        elif record.get("role") == "assistant":
            content = record["message"]["content"]
            yield from self.message("assistant", text_of(content))
            for block in map(mapping, content if isinstance(content, list) else ()):
                if block.get("type") == "tool_use":
                    yield self.call(block["name"], block.get("input"))


def _find(checkouts: Checkouts) -> Iterator[Log]:
    """Find logs by the folder that they are filed in, as they do not say where they were made."""
    for root in checkouts.roots:
        name = re.sub(r"[^a-zA-Z0-9]+", "-", str(root)).strip("-")
        folder = Path.home() / ".cursor/projects" / name / "agent-transcripts"
        for log in readable([*folder.glob("*.jsonl"), *folder.glob("*/*.jsonl")], CursorReader.agent):
            log.origin = log.origin._replace(cwd=str(root))
            yield log


LOGS = LogSource(CursorReader, _find)
