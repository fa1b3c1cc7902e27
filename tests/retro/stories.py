"""Conversations in a few words each, as events or as logs that moh archives."""

import json
from datetime import UTC, datetime, timedelta

from moh.base.project import Project
from moh.clients.events import Event
from moh.conversations.recording import record
from moh.retro.checks.registry import CHECKS
from moh.retro.evidence.observation import Reading

START = datetime(2026, 3, 2, 12, tzinfo=UTC)
UNGUARDED = {"package.json": '{\n"scripts": {\n"lint": "eslint .",\n"test": "vitest run"\n}\n}\n'}


def user(text="Go on"):
    return Event("user", text, typed=True)


def shell(command, seconds=2, output="", code=0, **more):
    return Event("shell", command, output=output, exit_code=code, seconds=seconds, failed=bool(code), **more)


def unknown(command, output):
    return shell(command, 0, output, 127)


def edit(path="src/cart.js"):
    return Event("edit", path)


def read(path):
    return Event("read", path)


def search(pattern, output=""):
    return Event("search", pattern, output=output)


def readings(observe, *conversations):
    """A conversation a day, each opened by a request."""
    for day, events in enumerate(conversations):
        numbered, turn = [], 0
        for event in [user("Fix the cart"), *events]:
            turn += event.kind == "user"
            numbered.append(event._replace(turn=turn))
        started = (START + timedelta(days=day)).timestamp()
        yield Reading(f"c{day}", started, started + 60, 0, list(observe(numbered)))


def findings(check, *conversations):
    """What the check in a module finds."""
    return list(check.find(list(readings(observer(check), *conversations))))


def observer(check):
    """The `observe` of the check in a module, where it looks at nothing but the events."""
    return lambda events: list(CHECKS[check.CATEGORY].observe(None, events, ""))


def archive(repo, day, *events):
    """Archive the conversation of that day, and give its ID."""
    records = [{"role": "user", "content": "Fix the cart", "conversation": f"c{day}"}, *map(_plain, events)]
    when = (START + timedelta(days=day)).isoformat()
    log = repo.path / ".git" / f"c{day}.jsonl"
    log.write_text("".join(json.dumps({**fields, "timestamp": when}) + "\n" for fields in records))
    return record(Project(repo.path), log).archive.id


def _plain(event):
    if event.kind == "user":
        return {"role": "user", "content": event.text}
    call = {"command" if event.kind == "shell" else event.kind: event.text}
    return {
        "role": "tool",
        "content": event.output,
        "exit_code": event.exit_code,
        "seconds": event.seconds,
        **call,
    }
