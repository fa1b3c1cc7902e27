"""Codex CLI's rollout files, in their three generations.

The newest logs each finished item, and nothing else needs reading. Those before it log messages as events and
tool calls as the model saw them. The oldest has only what the model saw, with no envelope and no times.
"""

import json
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
    duration,
    elapsed,
    finished,
    mapping,
    number_in,
    patched_paths,
    text_of,
    whole,
)

_NOT_THE_USER = (
    "# AGENTS.md instructions", "<environment_context>", "<user_instructions>", "<hook_prompt",
    "<turn_aborted>", "<user_shell_command>", "<user_action>", "<subagent_notification>", "<skill>",
)  # fmt: skip
_AFTER_IDE_CONTEXT = "## My request for Codex:"
_SHELL_FLAGS = ("-lc", "-c", "-Command", "/c")
_RESULT_HEADERS = ("Exit code:", "Chunk ID:", "Wall time:", "Command: ")
_REFUSALS = ("exec command rejected", "patch rejected", "aborted by user")
_FAILURES = ("apply_patch verification", "failed", "exec_command failed", "execution error")
_TIMED_OUT = 124


class CodexReader(Reader):
    agent = "codex"
    tools: ClassVar[Mapping[str, EventKind]] = {
        "shell": "shell", "shell_command": "shell", "exec_command": "shell", "container.exec": "shell",
        "read_file": "read", "view_image": "read",
        "grep_files": "search", "list_dir": "search",
    }  # fmt: skip

    @staticmethod
    def origin(record: Record) -> LogHeader | None:
        if record.get("type") == "session_meta":
            meta = mapping(record.get("payload"))
            subagent = meta.get("thread_source") == "subagent" or "subagent" in mapping(meta.get("source"))
            is_script = meta.get("source") in ("exec", "mcp") or meta.get("originator") == "codex_exec"
            return LogHeader(
                text_of(meta.get("id")), text_of(meta.get("cwd")), subagent,
                speaker="script" if is_script else "person", parent=text_of(meta.get("forked_from_id")),
            )  # fmt: skip
        if record.keys() >= {"id", "timestamp", "instructions"}:
            return LogHeader(text_of(record["id"]))
        return LogHeader() if record.get("type") in ("response_item", "event_msg") else None

    def parse(self, record: Record) -> Iterator[Event]:
        if "type" not in record and ("instructions" in record or "record_type" in record):
            return  # The oldest generation's header and markers.
        kind, payload = record["type"], record.get("payload")
        if payload is None:
            yield from self._bare_message(record) if kind == "message" else self._tool_traffic(record)
        elif kind == "compacted":
            yield self.event("compacted", text_of(payload.get("message")))
        elif kind == "event_msg":
            yield from self._event(payload)
        elif kind == "response_item" and not self.notes.get("logs_items"):
            yield from self._tool_traffic(payload)

    def _event(self, payload: Record) -> Iterator[Event]:
        match payload["type"]:
            case "item_completed":
                yield from self._item(payload["item"])
            case "user_message":
                self.notes["logs_items"] = False
                yield from self._prompt(text_of(payload["message"]))
            case "agent_message":
                yield from self.message("assistant", text_of(payload["message"]))
            case "thread_rolled_back":
                yield from self.rewind(int(payload["num_turns"]))
            case "error":
                yield from self.message("error", text_of(payload["message"]))
            case "task_complete":
                yield from self.message("error", text_of(mapping(payload.get("error")).get("message")))
            case "token_count" if payload["info"] is not None:
                self.tokens = whole(payload["info"]["last_token_usage"]["total_tokens"])
                self.window = whole(payload["info"].get("model_context_window")) or self.window

    def _item(self, item: Record) -> Iterator[Event]:
        status = item.get("status")
        outcome = {"failed": status == "failed", "denied": status == "declined"}
        match item["type"]:
            case "UserMessage":
                self.notes["logs_items"] = True
                yield from self._prompt(text_of(item["content"]))
            case _ if not self.notes.get("logs_items"):
                return
            case "AgentMessage":
                yield from self.message("assistant", text_of(item["content"]))
            case "CommandExecution":
                took, exit_code = mapping(item.get("duration")), whole(item.get("exit_code"))
                yield finished(
                    self.event("shell", _command(item["command"])), text_of(item.get("aggregated_output")),
                    seconds=duration(took["secs"] + took["nanos"] / 1e9) if took else None,
                    exit_code=exit_code, timed_out=exit_code == _TIMED_OUT, **outcome,
                )  # fmt: skip
            case "FileChange":
                for path in mapping(item["changes"]):
                    yield finished(self.event("edit", path), text_of(item.get("stderr")), **outcome)
            case "McpToolCall":
                output = text_of(mapping(item.get("result")).get("content"))
                yield finished(self.event("tool", f"{item['server']}.{item['tool']}"), output, **outcome)

    def _bare_message(self, message: Record) -> list[Event]:
        text = text_of(message["content"])
        if message["role"] == "assistant":
            return self.message("assistant", text)
        return self._prompt(text) if message["role"] == "user" else []

    def _prompt(self, text: str) -> list[Event]:
        if _AFTER_IDE_CONTEXT in text:
            text = text.rpartition(_AFTER_IDE_CONTEXT)[2].strip()
        if text.lstrip().startswith(_NOT_THE_USER):
            return []
        never_ended, self.open_calls = list(self.open_calls.values()), {}  # A server, say.
        return [*never_ended, *self.message("user", text, typed=True)]

    def _tool_traffic(self, item: Record) -> Iterator[Event]:
        if item["type"] in ("function_call", "custom_tool_call", "local_shell_call"):
            self._begin(item)
        elif item["type"].endswith("_call_output") and (call := self.open_calls.pop(item["call_id"], None)):
            yield from self._end(call, text_of(item["output"]))

    def _begin(self, item: Record) -> None:
        name = item.get("name", "shell")
        arguments = json.loads(item["arguments"]) if "arguments" in item else item.get("action", item)
        command = _command(arguments.get("command") or arguments.get("cmd"))
        patch = command if command.startswith("apply_patch") else text_of(arguments.get("input"))
        if paths := patched_paths(patch):
            call = self.event("edit", "\n".join(paths))
        elif name == "write_stdin":  # The agent waits for a command that it left running.
            running = self.open_calls.pop(f"process {arguments['session_id']}", None)
            if running is None:
                return
            call = running
        else:
            call = self.call(name, {**arguments, "command": command})
        self.hold(item["call_id"], call)

    def _end(self, call: Event, result: str) -> Iterator[Event]:
        header, output, exit_code, seconds = _result(result)
        if process := number_in(r"Process running with session ID (\d{1,10})", header):
            self.hold(f"process {process}", call._replace(seconds=elapsed(call.time, self.time)))
            return
        if call.seconds is not None or seconds is None:
            seconds = elapsed(call.time, self.time)
        refused = exit_code is None and output.lstrip().startswith(_REFUSALS)
        failed = exit_code is None and output.startswith(_FAILURES)
        timed_out = exit_code == _TIMED_OUT or (failed and "timed out" in output)
        for subject in call.text.split("\n") if call.kind == "edit" else [call.text]:
            yield finished(
                call._replace(text=subject), output, exit_code=exit_code if call.kind == "shell" else None,
                failed=failed or bool(exit_code), denied=refused, timed_out=timed_out, seconds=seconds,
            )  # fmt: skip


def _result(result: str) -> tuple[str, str, int | None, float | None]:
    """The header, output, exit code and seconds in a result, which is JSON or text under a header."""
    if result.startswith('{"output"'):
        wrapper = json.loads(result)
        meta = mapping(wrapper.get("metadata"))
        return (
            "",
            text_of(wrapper["output"]),
            whole(meta.get("exit_code")),
            duration(meta.get("duration_seconds")),
        )
    if not result.startswith(_RESULT_HEADERS):
        return "", result, None, None
    header, _, output = result.partition("\nOutput:")
    wall = re.search(r"Wall time: (\d+\.?\d*)", header)
    exit_code = number_in(r"(?:Exit code:|exited with code) (-?\d{1,10})", header)
    return header, output.removeprefix("\n"), exit_code, duration(float(wall[1])) if wall else None


def _command(words: object) -> str:
    """The command as the agent wrote it, without the shell that ran it."""
    if not isinstance(words, list):
        return text_of(words)
    if len(words) > 2 and words[-2] in _SHELL_FLAGS and re.search(r"(?i)(sh|shell|cmd)(\.exe)?$", words[0]):
        return text_of(words[-1])
    if words[0] == "apply_patch":
        return "\n".join(words)
    import shlex

    return shlex.join(words)


def home_folder() -> Path:
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")


def _find(checkouts: Checkouts) -> Iterator[Log]:
    paths: list[Path] = []
    for folder in ("sessions", "archived_sessions"):
        for name in ("rollout-*.jsonl", "rollout-*.jsonl.zst"):
            paths += (home_folder() / folder).rglob(name)
    return readable(paths, CodexReader.agent)


LOGS = LogSource(CodexReader, _find)
