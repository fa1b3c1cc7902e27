"""Payloads that real clients sent, played to `moh hook` with the project and the log swapped for a test's."""

import json
import time
from pathlib import Path
from typing import NamedTuple

from moh.agents.faults import read_faults
from moh.agents.sessions import all_sessions
from moh.base.project import Project
from tests.support import ROOT, Repo

SAMPLES = Path(__file__).parent / "samples"
LOGS = ROOT / "tests/conversations/samples"
PAYLOADS = json.loads((SAMPLES / "payloads.json").read_text())
_USUAL = {"start": "SessionStart-startup", "prompt": "UserPromptSubmit", "close": "SessionEnd-other"}
_GEMINI = {**_USUAL, "prompt": "BeforeAgent", "Stop": "AfterAgent", "close": "SessionEnd-exit"}


class Heard(NamedTuple):
    model: str
    user: str


class Replay:
    """One conversation in one client."""

    def __init__(self, repo: Repo, client: str, log: Path, **fields: object) -> None:
        self.repo, self.client, self.log = repo, client, log
        self._fields = {"cwd": str(repo.path), "transcript_path": str(log), **fields}

    def payload(self, name: str, **fields: object) -> dict[str, object]:
        name = (_GEMINI if self.client == "gemini" else _USUAL).get(name, name)
        return PAYLOADS[self.client][name] | self._fields | fields

    def send(self, name: str, **fields: object) -> Heard:
        payload = self.payload(name, **fields)
        done = self.repo.moh("hook", self.client, stdin=json.dumps(payload))
        assert (done.code, done.err) == (0, "")
        answer = json.loads(done.out or "{}")
        user, specific = answer.pop("systemMessage", ""), answer.pop("hookSpecificOutput", {})
        assert not answer
        assert not specific or specific.keys() == {"hookEventName", "additionalContext"}
        assert not specific or specific["hookEventName"] == payload["hook_event_name"]
        return Heard(specific.get("additionalContext", ""), user)

    def opening(self) -> str:
        """All that the model is given up to its first request."""
        return self.send("start").model + self.send("prompt", prompt="Hello").model

    def play_sample(self, name: str = "", lines: int | None = None) -> None:
        """Have the log hold a captured conversation, or its first lines."""
        sample = (LOGS / f"{name or self.client}.jsonl").read_bytes().splitlines(keepends=True)
        self.log.write_bytes(b"".join(sample[:lines]))

    def say(self, text: str) -> None:
        """Add an exchange to the log, in the plain format."""
        with self.log.open("a") as log:
            for role, content in (("user", text), ("assistant", "Done.")):
                log.write(json.dumps({"role": role, "content": content}) + "\n")


def wait_for_the_worker(repo) -> None:
    """Wait until no conversation's closing work is still under way."""
    deadline = time.monotonic() + 60
    while any(session.state == "closing" for session in all_sessions(Project(repo.path))):
        assert time.monotonic() < deadline, read_faults()
        time.sleep(0.05)
