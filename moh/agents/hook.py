"""`moh hook AGENT`: a client's payload on stdin, an answer on stdout, and exit 0 whatever happens.

A client takes any other exit code as an order to block the prompt or to restart the model.
"""

import os
import sys
from collections.abc import Sequence

from moh.agents.faults import faults_logged, unobtrusively
from moh.agents.origin import root_of_call
from moh.base.hints import NoReturn
from moh.base.quick_imports import load_pathlib
from moh.base.quick_json import dump_json, parse_json
from moh.clients.dialect import PLUGIN_FLAG, Answer, Call, HookDialect
from moh.clients.registry import dialect_of, dialects


def run_hook(args: Sequence[str]) -> int:
    if not os.environ.get("MOH_INSIDE"):
        with faults_logged(" ".join(["hook", *args]), os.curdir):
            _answer(args)
    return 0


def _answer(args: Sequence[str]) -> None:
    if sys.stdin.isatty():
        print("moh: hook is for agents to call; `moh doctor` tries it out", file=sys.stderr)
        return
    payload = sys.stdin.buffer.read()  # Before anything can fail, or the client's write would.
    wired = dialect_of(args[0]) if args and tuple(args[1:]) in ((), (PLUGIN_FLAG,)) else None
    if wired is None:
        _refuse(f"name one of {', '.join(dialects())} in the hook's command")
    fields = _parsed(payload)
    dialect = dialect_of(wired.caller(fields)) or wired
    call = dialect.read(fields)
    if call is None:
        return
    root = root_of_call(call, dialect, must_use_moh=PLUGIN_FLAG in args)
    if root is None:
        return
    if call.moment == "after" and dialect.follows_compaction(call):
        call = call._replace(moment="start", source="compact", tool=None)

    def is_first() -> bool:
        load_pathlib()  # All that follows a match needs it.
        from moh.agents.copies import is_first_copy

        return is_first_copy(root, dialect, call, wired, args)

    with faults_logged(f"{dialect.name} {call.event}", root):
        answer = Answer()
        if call.tool:
            from moh.agents.tool_calls import answer_tool_call

            answer = answer_tool_call(root, dialect, call, call.tool, is_first)
        elif is_first():
            answer = _answer_to(dialect.with_log(call, fields), dialect, root)
        if written := dialect.write(call, answer):
            _send(written)


def _answer_to(call: Call, dialect: HookDialect, root: str) -> Answer:
    if call.moment == "aside":
        return Answer()
    from moh.agents.handlers import HookHandler
    from moh.base.project import Project

    with unobtrusively():
        return HookHandler(Project(root), dialect, call).answer()


def _send(fields: dict[str, object]) -> None:
    try:
        print(dump_json(fields), flush=True)
    except OSError:
        sys.stdout.close()  # Or the flush at exit would fail too, and set the exit code.
        raise


def _refuse(message: str) -> NoReturn:
    from moh.base.errors import MohError

    raise MohError(message)


def _parsed(payload: bytes) -> dict[str, object]:
    try:
        fields = parse_json(payload)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        _refuse("the payload on stdin is not a JSON object")
    return fields
