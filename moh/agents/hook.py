"""`moh hook AGENT`: a client's payload on stdin, an answer on stdout, and exit 0 whatever happens.

A client takes any other exit code as an order to block the prompt or to restart the model.
"""

import json
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from moh.agents.faults import faults_logged
from moh.base.errors import MohError
from moh.base.files import decode
from moh.base.project import Project
from moh.clients.claude import hook as claude
from moh.clients.codex import hook as codex
from moh.clients.gemini import hook as gemini
from moh.clients.opencode import hook as opencode
from moh.clients.protocol import Call

DIALECTS = {client.DIALECT.name: client.DIALECT for client in (claude, codex, gemini, opencode)}


def run_hook(args: Sequence[str]) -> int:
    if not os.environ.get("MOH_INSIDE"):
        with warnings.catch_warnings(action="ignore"), faults_logged(" ".join(["hook", *args]), os.curdir):
            _answer(args)
    return 0


def _answer(args: Sequence[str]) -> None:
    if sys.stdin.isatty():
        print("moh: hook is for agents to call; `moh doctor` tries it out", file=sys.stderr)
        return
    payload = sys.stdin.buffer.read()  # Before anything can fail, or the client's write would.
    if len(args) != 1 or args[0] not in DIALECTS:
        raise MohError(f"name one of {', '.join(DIALECTS)} in the hook's command")
    protocol = DIALECTS[args[0]]
    call = protocol.read(_parsed(payload))
    if call is None:
        return
    from moh.agents.handlers import HookHandler

    project = _project_of(call)
    with faults_logged(f"{protocol.name} {call.event}", project.root):
        if answer := HookHandler(project, protocol, call).answer().to_json(call.event):
            _send(json.dumps(answer))


def _send(line: str) -> None:
    try:
        print(line, flush=True)
    except OSError:
        sys.stdout.close()  # Or the flush at exit would fail too, and set the exit code.
        raise


def _parsed(payload: bytes) -> dict[str, object]:
    try:
        fields = json.loads(decode(payload).text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise MohError("the payload on stdin is not a JSON object")
    return fields


def _project_of(call: Call) -> Project:
    """Claude Code's `cwd` follows the agent into a submodule; the conversation stays where it began."""
    here = Project(call.folder if os.path.isdir(call.folder) else os.curdir)
    began = os.environ.get("CLAUDE_PROJECT_DIR")
    if began and Path(began).resolve() in here.root.parents and (outer := Project(began)).home != here.home:
        return outer
    return here
