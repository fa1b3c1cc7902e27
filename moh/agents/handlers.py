"""What moh does as a conversation starts, at each prompt, after each turn, and as it closes.

Each moment imports what it needs, since the user waits for the prompt's.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from moh.agents.faults import faults_logged, load_settings
from moh.agents.sessions import Session, all_sessions, stored, update
from moh.base.errors import Busy
from moh.base.hints import TYPE_CHECKING, Any
from moh.base.locate import real_path_from_root
from moh.base.project import Project
from moh.clients.dialect import Answer, Call, HookDialect
from moh.memory.ledger import Ledger

if TYPE_CHECKING:
    from moh.agents.context import Context
    from moh.conversations.archive import Archive
    from moh.memory.recipient import Recipient

_QUICK_READ_BYTES = 2 * 1024 * 1024


class HookHandler:
    """One call of a hook. A part that fails is logged, and the others still do their work."""

    def __init__(self, project: Project, dialect: HookDialect, call: Call) -> None:
        self._project, self._dialect, self._call = project, dialect, call
        new = Session(dialect.name, call.conversation or call.log)
        self._session = stored(project, new.key) or new
        self._ledger = Ledger(project.home, new.client, new.id)
        self._unsaved: dict[str, Any] = {}

    def answer(self) -> Answer:
        moments = {
            "start": self._start,
            "subagent": self._subagent,
            "prompt": self._prompt,
            "turn": self._turn,
            "close": self._close,
        }
        try:
            return moments[self._call.moment]()
        finally:
            self._save()

    def _start(self) -> Answer:
        from datetime import UTC, datetime

        from moh.retro.notices import notice

        self._check_in()
        self._load_settings()
        answer = Answer()
        with self._logged():
            answer = Answer(self._opening())
        if self._call.source != "compact":
            with self._logged():
                answer = answer._replace(for_user=notice(self._project, datetime.now(UTC)) or "")
            with self._logged():
                self._close_others()
        return answer

    def _opening(self) -> str:
        """The text for the model as a conversation starts, resumes or comes out of a compaction."""
        from moh.agents.context import new_since

        session, source = self._session, self._call.source
        if not self._dialect.takes_context_at_start:
            return ""
        if source == "compact":
            return self._brief(self._recorded(), compactions=session.compactions + 1)
        if source == "resume" and session.briefed and Path(session.log).is_file():
            # The history still holds the last briefing, and a second would pile up on it.
            return self._give(new_since(self._project, self._recipient(self._in_window())))
        # A client's plugin may start afresh in each process, in conversations old and new.
        is_old = source != "resume" and session.compactions > 0
        return self._brief(self._recorded() if is_old else None, compactions=session.compactions)

    def _subagent(self) -> Answer:
        """Give a sub-agent the start's rules, as its window has none of its parent's."""
        from moh.agents.context import briefing

        self._load_settings()
        text, given = briefing(self._project, self._recipient())
        self._record("subagent", agent=self._call.agent, given=given, empties_window=True)
        return Answer(text)

    def _prompt(self) -> Answer:
        from moh.agents.asking import Asking
        from moh.agents.context import for_prompt

        self._check_in()
        if self._dialect.delegating_tools and self._ledger.acting():  # A sub-agent was cut short.
            self._record("prompt", acting="")
        if not self._dialect.announces_compaction and (archive := self._recorded()):
            compactions = archive.progress().client_compactions
            if compactions > self._session.compactions:
                return Answer(self._brief(archive, compactions=compactions), self._take_news())
        if not (self._dialect.takes_context_at_start or self._session.briefed):
            text = self._brief(None, compactions=0)
        elif self._call.prompt:
            recipient = self._recipient(self._in_window())
            text = self._give(for_prompt(self._project, self._call.prompt, recipient))
        else:
            text = ""
        request = Asking(str(self._project.root), self._dialect, self._call).at_prompt()
        return Answer("\n\n".join(filter(None, (text, request))), self._take_news())

    def _turn(self) -> Answer:
        """Archive the turn and capture from it. The model is told nothing, as that would start another."""
        from moh.agents.worker import archived, detach, follow_up, keep_up
        from moh.conversations.recording import unread_bytes

        self._check_in()
        self._save()
        project, session = self._project, self._session
        with self._logged(), self._worker_if_busy():
            if self._call.continued and self._dialect.logs_hooks_as_user:
                keep_up(project, session, use_model=False, only=self._call.prompt)
            elif unread_bytes(project, Path(session.log), session.id) > _QUICK_READ_BYTES:
                detach(project, "keep-up", [session])
            elif archive := archived(project, session):  # First, as this needs no settings.
                if project.config.model_command:
                    detach(project, "keep-up", [session])
                else:
                    follow_up(archive, session)
        self._session = stored(project, session.key) or session
        return Answer(for_user=self._take_news())

    def _close(self) -> Answer:
        """Hand the closing work to a worker. A client allows about a second, and may call three times."""
        from moh.agents.worker import detach

        if self._session.state == "open":
            self._check_in()
            self._note(state="closing")
            self._save()
            detach(self._project, "close", [self._session])
        return Answer()

    def _close_others(self) -> None:
        """Close the project's other conversations, as no client can be relied on to say that one ended."""
        from moh.agents.worker import detach

        others = (each for each in all_sessions(self._project) if each.key != self._session.key)
        if unclosed := [each for each in others if each.state != "closed"]:
            detach(self._project, "close", unclosed)

    def _brief(self, compacted: "Archive | None", *, compactions: int) -> str:
        from moh.agents.context import briefing

        self._load_settings()
        text, given = briefing(self._project, self._recipient(), self._call.prompt, compacted=compacted)
        is_emptied = compactions > self._session.compactions or self._call.source == "clear"
        self._record("start", given=given, empties_window=is_emptied)
        self._note(briefed=True, given=(), compactions=compactions)
        return text

    def _give(self, context: "Context") -> str:
        if context.given:
            self._record(self._call.moment, given=context.given)
        return context.text

    def _recipient(self, settled: Collection[str] = ()) -> "Recipient":
        from moh.memory.recipient import Recipient

        started_in = real_path_from_root(str(self._project.root), self._call.folder) or ""
        return Recipient(self._dialect.name, started_in, settled)

    def _in_window(self) -> set[str]:
        return self._ledger.settled().union(self._session.given)

    def _record(self, moment: str, **fields: Any) -> None:
        with self._logged():
            self._ledger.add(moment, **fields)

    def _take_news(self) -> str:
        news = self._session.news
        if news:
            with self._logged():
                update(self._project, self._session, lambda now: now._replace(news=now.news[len(news) :]))
        return f"moh: {'; '.join(news)}" if news else ""

    def _recorded(self) -> "Archive | None":
        """The conversation's archive, brought up to date."""
        from moh.agents.worker import archived

        with self._logged():
            return archived(self._project, self._session)
        return None

    def _load_settings(self) -> None:
        load_settings(self._project, f"{self._dialect.name} {self._call.event}")

    def _check_in(self) -> None:
        """Note that the conversation is open, and where its log is."""
        call, session = self._call, self._session
        # On resume, a client's start may name a stub in place of the log.
        keeps_log = call.moment == "start" and session.log
        log = session.log if keeps_log else call.log or session.log
        self._note(log=log, window=call.window or session.window, seen=time.time(), state="open")

    def _note(self, **changes: Any) -> None:
        self._session = self._session._replace(**changes)
        self._unsaved |= changes

    def _save(self) -> None:
        changes, self._unsaved = self._unsaved, {}
        if changes and self._session.id:
            with self._logged():
                update(self._project, self._session, lambda now: now._replace(**changes))

    @contextmanager
    def _worker_if_busy(self) -> Iterator[None]:
        """Leave the turn's work to a worker, which can wait, if another writer is in the way."""
        try:
            yield
        except Busy:
            from moh.agents.worker import detach

            detach(self._project, "keep-up", [self._session])

    def _logged(self) -> AbstractContextManager[None]:
        return faults_logged(f"{self._dialect.name} {self._call.event}", self._project.root)
