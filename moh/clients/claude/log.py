"""Claude Code, from 1.0 on: JSON Lines with a record for each content block."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from moh.clients.checkouts import Checkouts
from moh.clients.claude.speaker import speaker_of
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
_BEFORE_FEEDBACK = "the user said:\n"
_NOT_FEEDBACK = "The user wants to clarify these questions."  # The client's words for a menu choice.
_AFTER_FEEDBACK = "\n\nNote: The user's next message"
_ROOT = ""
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
        if "parts" in record["message"]:  # Qwen Code's records are otherwise the same.
            return None
        subagent = bool(record.get("isSidechain") and record.get("agentId"))
        conversation, cwd = text_of(record.get("sessionId")), text_of(record.get("cwd"))
        parent = text_of(mapping(record.get("forkedFrom")).get("sessionId"))
        return LogHeader(conversation, cwd, subagent, parent=parent)

    def parse(self, record: Record) -> Iterator[Event]:
        if record.get("isSidechain"):
            return
        branch = self._follow(record)
        if record["type"] == "assistant":
            self.notes["last_reply"] = text_of(record.get("uuid"))
            yield from self._assistant(record)
        elif record["type"] == "user":
            yield from self._user(record, branch)
        elif record["type"] == "attachment":
            yield from self._queued_prompt(record)
        elif record.get("subtype") == "compact_boundary":
            self.tokens = whole(mapping(record.get("compactMetadata")).get("postTokens")) or 0

    def _follow(self, record: Record) -> str | None:
        """The place before an earlier prompt from which a record's line of parents branches off, if any.

        A rewind leaves no record. The next prompt only has an older parent.
        """
        if "parentUuid" not in record:
            return None
        parent, conversation = text_of(record["parentUuid"]), text_of(record.get("sessionId"))
        # Logs that link no records have no parents at all, and nor has the record after a compaction.
        starts_over = record["type"] == "user" and self.notes.get("linked") == conversation
        self.notes["linked"] = conversation if parent else None
        branch: str | None
        tip, branch = self.notes.pop("branch", (None, None))
        if parent != tip:
            branch = parent if self.is_marked(parent) and (parent or starts_over) else None
        if branch is not None and not record.get("isCompactSummary"):
            self.notes["branch"] = [text_of(record.get("uuid")), branch]
        return branch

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

    def _user(self, record: Record, branch: str | None) -> Iterator[Event]:
        results = _blocks(record["message"], "tool_result")
        for block in results:
            if call := self.open_calls.pop(block["tool_use_id"], None):
                result = self._result(call, block, record)
                yield result
                yield from self._feedback(result, record)
            else:
                self.skip("tool results without a call")
        text = text_of(record["message"]["content"])
        if record.get("isCompactSummary"):
            yield self.event("compacted", text)
        elif not (results or record.get("isMeta") or record.get("promptSource") == "system"):
            yield from self._turn(text, record, branch)

    def _turn(self, text: str, record: Record, branch: str | None) -> Iterator[Event]:
        """Read a prompt, and take back the turns that it stands in place of."""
        text, typed = _prompt_in(text)
        if not text.strip():
            return
        key = text_of(record.get("uuid"))
        if branch is not None and self.is_marked(branch) and not self.is_marked(f"prompt {key}"):
            yield from self.rewind_to(branch)
        self.notes.pop("branch", None)
        if key and "parentUuid" in record:
            parent = text_of(record["parentUuid"]) or _ROOT
            self.mark(parent, self.notes.pop("last_reply", "") or parent, f"prompt {key}")
        yield from self._said(text, record, typed=typed)

    def _feedback(self, result: Event, record: Record) -> list[Event]:
        """Read what the person typed while refusing a call. Any tool's output could imitate it."""
        if not (result.denied and result.output.startswith("The user doesn't want to proceed")):
            return []
        said = result.output.partition(_BEFORE_FEEDBACK)[2].partition(_AFTER_FEEDBACK)[0].strip()
        return [] if said.startswith(_NOT_FEEDBACK) else self._said(said, record, typed=True)

    def _queued_prompt(self, record: Record) -> Iterator[Event]:
        """Read what the person typed while the agent worked, which is logged as an attachment."""
        attachment = record["attachment"]
        if attachment["type"] == "queued_command" and attachment.get("commandMode", "prompt") == "prompt":
            by_person = mapping(attachment.get("origin")).get("kind", "human") == "human"
            if by_person and not attachment.get("isMeta"):
                text, typed = _prompt_in(text_of(attachment["prompt"]))
                yield from self._said(text, record, typed=typed)

    def _said(self, text: str, record: Record, *, typed: bool) -> list[Event]:
        if self.speaker != "anyone":  # A person can resume a script's conversation, so each record tells.
            self.speaker = speaker_of(text_of(record.get("entrypoint")), text_of(record.get("promptSource")))
        return self.message("user", text, typed=typed, key=text_of(record.get("uuid")))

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


def _prompt_in(text: str) -> tuple[str, bool]:
    """The prompt in a message of the user's role, if it holds one, and whether it stands as it was typed."""
    text = without_tags(text, *_ADDED_TO_PROMPTS)
    if text.lstrip().startswith("<command-message>"):  # A slash command that goes to the model.
        return " ".join(re.findall(r"<command-(?:name|args)>([^<]+)", text)), False
    return ("", False) if text.lstrip().startswith(_NOT_THE_USER) else (text, True)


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
