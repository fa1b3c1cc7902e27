"""Proving a client's hooks by playing a short conversation to them, with a scratch moh home."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from moh.agents.faults import fault_log, read_faults
from moh.agents.sessions import all_sessions, update
from moh.base.errors import MohError
from moh.base.project import Project
from moh.base.text import one_line, shorten
from moh.clients.command_line import hook_command, installed_moh
from moh.clients.dialect import HookDialect, Moment, Payload
from moh.clients.hook_entries import hook_events
from moh.conversations.archive import Archive
from moh.enforce.calls import OWN_RULE

_COMMAND = "quokka tune"
_FACT = f"Always rehearse the quokka harpsichord before `{_COMMAND}`"
_CONVERSATION = "smoke-test"
_PATIENCE_SECONDS = 60
# With no caches, the look back that follows a conversation would read a large repository from scratch.
_SETTINGS = {"retro": {"enabled": False}, "memory": {"instructions": False}}


def smoke_test(project: Project, dialect: HookDialect) -> str | None:
    """Try a client's hooks and say what went wrong, if anything. The user's private data is not touched."""
    with tempfile.TemporaryDirectory(prefix="moh-doctor-", ignore_cleanup_errors=True) as scratch:
        try:
            _SmokeTest(project, dialect, Path(scratch)).play()
        except MohError as error:
            return str(error)
    return None


class _SmokeTest:
    def __init__(self, project: Project, dialect: HookDialect, home: Path) -> None:
        self._dialect, self._home, self._log = dialect, home, home / "log.jsonl"
        self._events = {moment: event for event, moment in reversed(hook_events(dialect).items())}
        self._moh = installed_moh() or "moh"
        self._project = Project(project.root)
        self._project.home = home / "projects" / project.home.name

    def play(self) -> None:
        (self._home / "config.json").write_text(json.dumps(_SETTINGS))
        self._run([self._moh, "remember", "--private", _FACT])
        # The start may hand the planted fact over, after which no prompt would; so the prompt comes first.
        answer = self._call("prompt", prompt="quokka harpsichord")
        if self._dialect.takes_context_at_prompt:
            self._expect("prompt", lambda: _FACT in answer, "gave no memory")
        opening = self._call("start", source="startup")
        if self._dialect.takes_context_at_start:
            self._expect("start", lambda: bool(opening), "gave no memory")
        self._play_tool_calls()
        self._log.write_text(json.dumps({"role": "user", "content": "Hello"}) + "\n")
        self._call("turn")
        self._expect("turn", Archive(self._project, _CONVERSATION).exists, "archived nothing")
        if "close" in self._events:
            self._play_close()

    def _play_tool_calls(self) -> None:
        """Each is another sub-agent's, as a fact comes only once to each. No command is really run."""
        if "before" in self._events:
            printed = self._printed("before", self._dialect.sample_action(OWN_RULE.run[0], "first"))
            self._expect("before", lambda: '"deny"' in printed, "let a forbidden command through")
        if "after" in self._events:
            answer = self._call("after", self._dialect.sample_action(_COMMAND, "second"))
            self._expect("after", lambda: _FACT in answer, "gave no memory")
        if "subagent" in self._events:
            opening = self._call("subagent", self._dialect.sample_action("", "third"))
            self._expect("subagent", lambda: bool(opening), "gave no memory")

    def _play_close(self) -> None:
        """Run the closing work here. The hook would detach it, and it would outlive the scratch home."""
        sessions = all_sessions(self._project)
        for session in sessions:  # The hook starts no worker for a session that has one.
            update(self._project, session, lambda now: now._replace(state="closing"))
        self._call("close")
        self._run([sys.executable, "-P", "-m", "moh.agents.worker", "close", *(s.key for s in sessions)])
        self._expect("close", self._is_closed, "started work that did not finish")

    def _is_closed(self) -> bool:
        return any(session.state == "closed" for session in all_sessions(self._project))

    def _faults(self) -> list[str]:
        return [fault.message for fault in read_faults(fault_log(self._home))]

    def _expect(self, moment: Moment, holds: Callable[[], bool], otherwise: str) -> None:
        if faults := self._faults():
            raise MohError(f"the {self._events[moment]} hook failed: {faults[0]}")
        if not holds():
            raise MohError(f"the {self._events[moment]} hook {otherwise}; is the moh on PATH this one?")

    def _call(self, moment: Moment, action: Payload | None = None, **fields: str) -> str:
        """Call a hook as the client would, and return what the model would get."""
        printed = self._printed(moment, action, **fields)
        try:
            return self._dialect.context_in(json.loads(printed))
        except (AttributeError, LookupError, ValueError):  # It printed nothing, or it is some other moh.
            return ""

    def _printed(self, moment: Moment, action: Payload | None = None, **fields: str) -> str:
        payload = self._dialect.sample_payload(
            event=self._events[moment],
            conversation=_CONVERSATION,
            folder=str(self._project.root),
            log=str(self._log),
            **fields,
        )
        name, shell = self._dialect.name, shutil.which("sh")
        command = [shell, "-c", hook_command(name)] if shell else [self._moh, "hook", name]
        return self._run(command, json.dumps({**payload, **(action or {})}))

    def _run(self, command: list[str], stdin: str = "") -> str:
        env = {**os.environ, "MOH_HOME": str(self._home), "MOH_INSIDE": ""}
        try:
            done = subprocess.run(
                command, cwd=self._project.root, env=env, input=stdin, capture_output=True,
                encoding="utf-8", errors="replace", timeout=_PATIENCE_SECONDS,
            )  # fmt: skip
        except subprocess.TimeoutExpired:
            raise MohError(f"moh gave no answer in {_PATIENCE_SECONDS} s") from None
        if done.returncode:
            raise MohError(f"the moh on PATH failed: {shorten(one_line(done.stderr), 200)}")
        return done.stdout
