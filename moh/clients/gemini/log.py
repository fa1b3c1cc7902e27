"""Gemini CLI: JSON Lines in which a message is written again as it grows; earlier, one JSON document."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from moh.base.digest import sha256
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
    moment,
    number_in,
    text_of,
    whole,
    without_tags,
)

_REMEMBERED_IDS = 200
_SUMMARY_TAGS = ("<state_snapshot>", "<summary>", "<scratchpad>")
_AFTER_SUMMARY = "Got it. Thanks for the additional context!"
_AFTER_PROMPT = "--- Content from referenced files ---"
_NOT_THE_USER = ("System: Please continue", "I ran the following shell command:", "Here is the user's editor")


class GeminiReader(Reader):
    agent = "gemini"
    tools: ClassVar[Mapping[str, EventKind]] = {
        "run_shell_command": "shell",
        "read_file": "read",
        "grep_search": "search", "search_file_content": "search", "glob": "search",
        "list_directory": "search",
        "replace": "edit", "write_file": "edit",
    }  # fmt: skip

    @staticmethod
    def origin(record: Record) -> LogHeader | None:
        if "projectHash" not in record:
            return None
        return LogHeader(text_of(record.get("sessionId")), subagent=record.get("kind") == "subagent")

    def parse(self, record: Record) -> Iterator[Event]:
        if "$patch" in record or "$set" in record:
            self.notes["replaying"] = False
        elif "$rewindTo" in record:
            yield from self._rewind(record["$rewindTo"])
        elif "projectHash" in record:
            return  # Not a message.
        elif self.notes.get("replaying"):
            return  # After its summary the client writes the turns that it keeps again, under new IDs.
        elif record["type"] == "user":
            yield from self._user(record)
        elif record["type"] == "gemini":
            yield from self._assistant(record)
        elif record["type"] == "error" and self._is_new(record["id"]):
            yield from self.message("error", text_of(record["content"]))

    def _rewind(self, prompt_id: str) -> list[Event]:
        if self.is_marked(prompt_id):
            return self.rewind_to(prompt_id)
        self.skip("rewinds to a prompt that moh cannot find")
        return []

    def _user(self, record: Record) -> Iterator[Event]:
        sent, shown = text_of(record["content"]), text_of(record.get("displayContent"))
        text = without_tags((shown or sent).partition(_AFTER_PROMPT)[0], "hook_context")
        opening = text.lstrip()
        if not shown and opening.startswith(_SUMMARY_TAGS):
            self.notes["replaying"], self.tokens = True, 0
            yield self.event("compacted", text)
            return
        is_prompt = opening and not opening.startswith(("<session_context>", *_NOT_THE_USER))
        # A prompt that a hook added to has its display form beside it. A hook's own words have none.
        from_hook = not shown and "<hook_context>" in sent and not sent.startswith("<hook_context>")
        if is_prompt and self._is_new(record["id"]) and not from_hook:
            self.mark(record["id"])
            yield from self.message("user", text, typed=not re.match(r"/[\w:-]+(\s|$)", opening))

    def _assistant(self, record: Record) -> Iterator[Event]:
        text = text_of(record.get("content"))
        if text == _AFTER_SUMMARY:  # The summary before it was in no known form.
            self.notes["replaying"], self.tokens = True, 0
            yield self.event("compacted")
            return
        self.tokens = whole(mapping(record.get("tokens")).get("total")) or self.tokens
        if text and self._is_new(record["id"]):
            yield from self.message("assistant", text)
        for call in record.get("toolCalls", ()):
            if call["status"] in ("success", "error", "cancelled") and self._is_new(call["id"]):
                yield self._call(call)

    def _call(self, call: Record) -> Event:
        event = self.call(call["name"], call.get("args"))
        parts = call["result"] if isinstance(call.get("result"), list) else []
        response = mapping(mapping(mapping(next(iter(parts), None)).get("functionResponse")).get("response"))
        output = text_of(response.get("error") or response.get("output"))
        output = re.sub(r"</?untrusted_context>|(?m:^Process Group PGID: .*)", "", output)
        timed_out = event.kind == "shell" and "exceeded the timeout" in output
        exit_code = None
        if event.kind == "shell" and call["status"] == "success" and not timed_out:
            exit_code = number_in(r"(?m)^Exit Code: (-?\d{1,10})$", output[-500:]) or 0
        return finished(
            event, output.strip().removeprefix("Output: "), exit_code=exit_code, timed_out=timed_out,
            failed=call["status"] == "error", denied=call["status"] == "cancelled",
            seconds=elapsed(self.time, moment(call.get("timestamp"))),
        )  # fmt: skip

    def _is_new(self, record_id: str) -> bool:
        seen = self.notes.get("seen", [])
        if record_id in seen:
            return False
        self.notes["seen"] = [*seen[-_REMEMBERED_IDS:], record_id]
        return True


def home_folder() -> Path:
    return Path(os.environ.get("GEMINI_CLI_HOME") or Path.home(), ".gemini")


def _find(checkouts: Checkouts) -> Iterator[Log]:
    """Find logs by the folder that they are filed in, as they do not say where they were made."""
    # Older versions name that folder by a hash of the project's path.
    folders = {sha256(os.fsencode(root)).hexdigest(): str(root) for root in checkouts.roots}
    with suppress(AttributeError, LookupError, OSError, TypeError, ValueError):
        named = json.loads((home_folder() / "projects.json").read_bytes())["projects"]
        folders |= {str(name): cwd for cwd, name in named.items() if checkouts.hold(cwd)}
    for name, cwd in folders.items():
        paths = (home_folder() / "tmp" / name / "chats").glob("session-*.json*")
        for log in readable(paths, GeminiReader.agent):
            log.origin = log.origin._replace(cwd=cwd)
            yield log


LOGS = LogSource(GeminiReader, _find)
