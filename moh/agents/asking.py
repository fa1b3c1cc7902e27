"""Asks the running agent, now and then, to suggest what will last, as it can word a fact well.

Every shell call passes through here, so it imports no more than the tool hook has loaded already.
"""

import os
from collections.abc import Callable, Sequence

from moh.agents.faults import faults_logged
from moh.agents.origin import home_of
from moh.base.digest import conversation_key, sha256
from moh.base.hints import Any, NamedTuple
from moh.base.state import read_state, write_state
from moh.clients.dialect import Call, HookDialect
from moh.clients.tool_use import ToolUse

VERSION = 1
QUIET_PROMPTS = 4
AFTER_A_CUE = (
    "moh: if the user has just said something that will still hold next month, put it in one sentence that"
    ' stands alone and run `moh remember --suggest "…"` (without --suggest if they asked you to remember it).'
    " If not, ignore this."
)
AFTER_A_FIGHT = (
    "moh: that worked after a failure. If the cause would trip up the next agent too, put the error and its"
    ' fix in one sentence and run `moh remember --suggest "…"`. If not, ignore this.'
)
_KEPT_SECONDS = 30 * 24 * 3600
_KEPT_FAILURES = 5
_STUBBORN_FAILURES = 3
_LOOKED_AT_CHARACTERS = 1000
_ONLY_LOOKS = (
    "cat", "cd", "diff", "echo", "find", "grep", "head", "ls", "moh", "rg", "sed", "tail", "test", "which",
)  # fmt: skip
_SIGNS_OF_FAILURE = (
    "error:", "err!", "fatal:", "not found", "no such file", "permission denied", "no module named",
    "missing script", "refused", "*** ", "failed ", "exit code 1",
)  # fmt: skip


class _Asked(NamedTuple):
    """What one conversation has been asked. Losing it costs no more than a repeated line."""

    cue_rests: int = 0
    fight_rests: int = 0
    """For how many more prompts each line is held back."""
    failures: tuple[list[str], ...] = ()
    """The commands that failed in this turn, as digests of their words, since a word may be a secret."""
    edited: bool = False
    """Whether a file has changed since the last failure."""


class Asking:
    """One call of a hook, which may add a line for the model. Its faults are logged, not raised."""

    def __init__(self, root: str, dialect: HookDialect, call: Call) -> None:
        self._root, self._dialect, self._call = root, dialect, call
        key = conversation_key(dialect.name, call.conversation or call.log)
        self._file = os.path.join(home_of(root), "asked", f"{key}.json")
        self._before = read_state(self._file, VERSION, _asked_from) or _Asked()

    def at_prompt(self) -> str:
        with faults_logged(self._during, self._root):
            from moh.capture.cues import has_cue

            before = self._before
            asks = not before.cue_rests and has_cue(self._call.prompt) and self._is_welcome()
            cue_rests = QUIET_PROMPTS if asks else max(before.cue_rests - 1, 0)
            self._save(_Asked(cue_rests, max(before.fight_rests - 1, 0)))
            return AFTER_A_CUE if asks else ""
        return ""

    def after_call(self, use: ToolUse, is_first: Callable[[], bool]) -> str:
        """`is_first` tells this hook from its copies, where a client runs more than one."""
        with faults_logged(self._during, self._root):
            if "remember" in use.command and "moh" in use.command:
                self._take_suggestions(use.command)
            elif not (self._call.agent or self._before.fight_rests):
                return self._follow(use, is_first)
        return ""

    def _follow(self, use: ToolUse, is_first: Callable[[], bool]) -> str:
        """Keep track of failing commands, and ask once one of them has been got to work."""
        before = self._before
        has_failed = bool(use.error) and (self._dialect.tells_failures or _reads_as_failure(use.error))
        if use.edits and before.failures:
            self._save(before._replace(edited=True))
        if not (has_failed or before.failures) or not (words := _telling_words(use)) or not is_first():
            return ""
        if has_failed:
            self._save(before._replace(failures=(*before.failures, words)[-_KEPT_FAILURES:], edited=False))
            return ""
        tries = [failed for failed in before.failures if _is_retry(failed, words)]
        # The same test that passes after an edit is ordinary work.
        was_changed = bool(tries) and words not in tries and not before.edited
        asks = (was_changed or len(tries) >= _STUBBORN_FAILURES) and self._is_welcome()
        left = tuple(failed for failed in before.failures if failed not in tries)
        self._save(before._replace(failures=left, fight_rests=QUIET_PROMPTS + 1 if asks else 0))
        return AFTER_A_FIGHT if asks else ""

    def _take_suggestions(self, command: str) -> None:
        """Save what the call suggested. A sandbox keeps the command itself from writing, but not a hook."""
        from moh.capture.suggest_calls import suggestions_in

        if suggestions := suggestions_in(command):
            from moh.agents.faults import unobtrusively
            from moh.base.project import Project
            from moh.memory.actions.suggest import suggest_all
            from moh.memory.store import Store

            with unobtrusively():
                suggest_all(Store(Project(self._root)), suggestions)

    def _is_welcome(self) -> bool:
        from moh.base.errors import MohError
        from moh.base.project import Project

        try:
            return Project(self._root).config.capture and not self._dialect.is_scripted(self._call)
        except MohError:  # Settings that cannot be read may have turned capture off.
            return False

    def _save(self, asked: _Asked) -> None:
        if asked == self._before:
            return
        from pathlib import Path

        from moh.base.files import sweep
        from moh.base.project import Project

        if not os.path.exists(self._file):
            sweep(Project(self._root).private_folder("asked"), _KEPT_SECONDS)
        write_state(Path(self._file), VERSION, asked._asdict())

    @property
    def _during(self) -> str:
        return f"{self._dialect.name} {self._call.event}"


def _asked_from(fields: dict[str, Any]) -> _Asked:
    failures = tuple(map(list, fields["failures"]))
    return _Asked(int(fields["cue_rests"]), int(fields["fight_rests"]), failures, bool(fields["edited"]))


def _reads_as_failure(output: str) -> bool:
    end = "\n".join(output[-_LOOKED_AT_CHARACTERS:].lower().splitlines()[-5:]).replace(" 0 failed", "")
    return any(sign in end for sign in _SIGNS_OF_FAILURE)


def _telling_words(use: ToolUse) -> list[str]:
    """Digests of a command line's words. Empty if it only looks around, where a failure is just a "no"."""
    from moh.syntax.command_line import commands_run

    script = use.command[:_LOOKED_AT_CHARACTERS]
    doing = [run for run in commands_run(script, use.folder) if run.program not in _ONLY_LOOKS]
    words = [word for run in doing for word in run.words]
    settings = [word for word in script.split() if "=" in word] if words else []  # As in `TZ=UTC pytest`.
    return [sha256(word.encode(errors="replace")).hexdigest()[:4] for word in dict.fromkeys(words + settings)]


def _is_retry(failed: Sequence[str], words: Sequence[str]) -> bool:
    """Whether a command is another go at one that failed: it has its arguments, or most of its words."""
    shared = set(failed) & set(words)
    return 3 * len(shared) >= 2 * len(failed) or (len(failed) > 1 and shared >= set(failed[1:]))
