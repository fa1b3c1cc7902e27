"""Claude Code, from 1.0 on: JSON Lines with a record for each content block."""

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

# Versions before 2.1.115 do not say who wrote a message in the user's role, so its start has to tell.
_NOT_THE_USER = (
    "<command-", "<local-command-", "<bash-", "<task-notification>", "<teammate-message",
    "<user-memory-input>", "<user-prompt-submit-hook>", "<session-start-hook>", "[Request interrupted",
    "Stop hook feedback:", "Caveat: The messages below were generated", "This session is being continued",
)  # fmt: skip
_ADDED_TO_PROMPTS = ("system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics")
_DENIALS = (
    "The user doesn't want",
    "Permission to use",
    "Claude requested permissions",
    "[Request interrupted",
)
_USAGE = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")


class ClaudeReader(Reader):
    agent = "claude"
    file_name_is_id = True  # A forked log starts with records that bear its parent's ID.
    tools: ClassVar[Mapping[str, EventKind]] = {
        "Bash": "shell", "PowerShell": "shell",
        "Read": "read", "NotebookRead": "read",
        "Grep": "search", "Glob": "search", "LS": "search",
        "Edit": "edit", "MultiEdit": "edit", "Write": "edit", "NotebookEdit": "edit",
    }  # fmt: skip

    @staticmethod
    def origin(record: Record) -> LogHeader | None:
        if record.get("type") not in ("user", "assistant") or "role" not in mapping(record.get("message")):
            return None
        subagent = bool(record.get("isSidechain") and record.get("agentId"))
        return LogHeader(text_of(record.get("sessionId")), text_of(record.get("cwd")), subagent)

    def parse(self, record: Record) -> Iterator[Event]:
        if record.get("isSidechain"):
            return
        if record["type"] == "assistant":
            yield from self._assistant(record)
        elif record["type"] == "user":
            yield from self._user(record)
        elif record["type"] == "attachment":
            yield from self._queued_prompt(record["attachment"])
        elif record.get("subtype") == "compact_boundary":
            self.tokens = whole(mapping(record.get("compactMetadata")).get("postTokens")) or 0

    def _assistant(self, record: Record) -> Iterator[Event]:
        message = record["message"]
        usage = mapping(message.get("usage"))
        self.tokens = sum(whole(usage.get(name)) or 0 for name in _USAGE) or self.tokens
        if record.get("isApiErrorMessage"):
            yield from self.message("error", text_of(message["content"]))
        elif message.get("model") != "<synthetic>":
            yield from self.message("assistant", text_of(message["content"]))
        for block in _blocks(message, "tool_use"):
            self.hold(block["id"], self.call(block["name"], block.get("input")))

    def _user(self, record: Record) -> Iterator[Event]:
        results = _blocks(record["message"], "tool_result")
        for block in results:
            if call := self.open_calls.pop(block["tool_use_id"], None):
                yield self._result(call, block, record)
        text = text_of(record["message"]["content"])
        if record.get("isCompactSummary"):
            yield self.event("compacted", text)
        elif not (results or record.get("isMeta") or record.get("promptSource") == "system"):
            yield from self._prompt(text)

    def _queued_prompt(self, attachment: Record) -> Iterator[Event]:
        """Read what the person typed while the agent worked, which is logged as an attachment."""
        if attachment["type"] == "queued_command" and attachment.get("commandMode", "prompt") == "prompt":
            by_person = mapping(attachment.get("origin")).get("kind", "human") == "human"
            if by_person and not attachment.get("isMeta"):
                yield from self._prompt(text_of(attachment["prompt"]))

    def _prompt(self, text: str) -> list[Event]:
        text = without_tags(text, *_ADDED_TO_PROMPTS)
        if text.lstrip().startswith("<command-message>"):  # A slash command that goes to the model.
            return self.message("user", " ".join(re.findall(r"<command-(?:name|args)>([^<]+)", text)))
        return [] if text.lstrip().startswith(_NOT_THE_USER) else self.message("user", text, typed=True)

    def _result(self, call: Event, block: Record, record: Record) -> Event:
        output = without_tags(text_of(block.get("content")), "system-reminder").strip()
        failed = bool(block.get("is_error"))
        denied = failed and ("toolDenialKind" in record or output.startswith(_DENIALS))
        exit_code = None
        if call.kind == "shell" and not mapping(record.get("toolUseResult")).get("backgroundTaskId"):
            exit_code = number_in(r"^(?:Error: )?Exit code (\d{1,10})", output) if failed else 0
        return finished(
            call, output, failed=failed, denied=denied, exit_code=exit_code,
            seconds=elapsed(call.time, self.time), timed_out=failed and "Command timed out" in output,
        )  # fmt: skip


def _blocks(message: Record, kind: str) -> list[Record]:
    content = message["content"]
    return [block for block in content if mapping(block).get("type") == kind] if type(content) is list else []


def home_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def _find(checkouts: Checkouts) -> Iterator[Log]:
    paths: list[Path] = []
    for root in checkouts.roots:
        name = re.sub(r"[^a-zA-Z0-9]", "-", str(root))
        # A long name is cut, and a subfolder's is longer.
        paths += (home_folder() / "projects").glob(f"{name[:100]}*/*.jsonl")
    return readable(paths, ClaudeReader.agent)


LOGS = LogSource(ClaudeReader, _find)
