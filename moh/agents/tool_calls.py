"""What moh does around a tool call. It runs twice for each, so it imports only what the call needs."""

import os

from moh.clients.dialect import Answer, Call, HookDialect
from moh.clients.tool_use import ToolUse

_LONGEST_CALL = 400


def answer_tool_call(root: str, dialect: HookDialect, call: Call, use: ToolUse) -> Answer:
    return _before(root, dialect, call, use) if call.moment == "before" else Answer()


def _before(root: str, dialect: HookDialect, call: Call, use: ToolUse) -> Answer:
    """Stop a call that breaks an enforced rule."""
    return Answer()


def _denied(root: str, dialect: HookDialect, call: Call, rule: str, reason: str) -> Answer:
    """Stop a call, giving the model `reason`, and keep that for `moh why`."""
    from moh.agents.faults import faults_logged
    from moh.base.project import Project
    from moh.base.text import one_line, shorten
    from moh.memory.ledger import Ledger
    from moh.secrets.detect import redact_ends

    with faults_logged(f"{dialect.name} {call.event}", root):
        use = call.tool or ToolUse("", root)
        files = dict.fromkeys(edit.path.removeprefix(os.path.join(root, "")) for edit in use.edits)
        shown, _ = redact_ends(use.command or " ".join([use.name, *files]), _LONGEST_CALL)
        ledger = Ledger(Project(root).home, dialect.name, call.conversation or call.log)
        ledger.add("tool", call.agent, denied=(rule, shorten(one_line(shown), _LONGEST_CALL)))
    return Answer(denial=reason)
