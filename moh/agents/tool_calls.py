"""What moh does around a tool call. It runs twice for each, so it imports only what the call needs."""

import os
from collections.abc import Callable
from functools import cache

from moh.agents.faults import faults_logged
from moh.agents.origin import home_of
from moh.clients.dialect import Answer, Call, HookDialect
from moh.clients.tool_use import ToolUse

_LONGEST_CALL = 400


def answer_tool_call(
    root: str, dialect: HookDialect, call: Call, use: ToolUse, is_first: Callable[[], bool]
) -> Answer:
    """`is_first` tells this hook from its copies. It writes a file, so it is asked only on a match."""
    if use.name in dialect.delegating_tools:
        return _hand_over(root, dialect, call)
    if call.moment == "before":
        return _before(root, dialect, call, use, is_first)
    from moh.agents.delivery.hook import context_after

    is_first = cache(is_first)  # To ask again would count as another copy.
    context = context_after(root, dialect, call, use, is_first)
    if not (use.command or use.edits):
        return Answer(context)
    from moh.agents.asking import Asking

    request = Asking(root, dialect, call).after_call(use, is_first)
    return Answer("\n\n".join(filter(None, (context, request))))


def _hand_over(root: str, dialect: HookDialect, call: Call) -> Answer:
    """Note that the calls to come are a sub-agent's, or the conversation's own again."""
    from moh.memory.ledger import Ledger

    ledger = Ledger(home_of(root), dialect.name, call.conversation or call.log)
    ledger.add("tool", acting=os.urandom(4).hex() if call.moment == "before" else "")
    return Answer()


def _before(
    root: str, dialect: HookDialect, call: Call, use: ToolUse, is_first: Callable[[], bool]
) -> Answer:
    """Stop a call that breaks an enforced rule. Every copy of the hook does, and one records it."""
    if not (use.command or use.edits):
        return Answer()
    from moh.enforce.calls import OWN_RULE, first_breach
    from moh.enforce.folder import rules_on_disk

    breach = first_breach(root, [*rules_on_disk(root).rules, OWN_RULE], use)
    if breach is None:
        return Answer()
    with faults_logged(f"{dialect.name} {call.event}", root):
        if is_first():
            _record_denial(root, dialect, call, use, breach.rule.id)
    return Answer(denial=breach.reason)


def _record_denial(root: str, dialect: HookDialect, call: Call, use: ToolUse, rule: str) -> None:
    """Keep a stopped call for `moh why`."""
    from moh.base.text import one_line, shorten
    from moh.memory.ledger import Ledger
    from moh.secrets.detect import redact_ends

    files = dict.fromkeys(edit.path.removeprefix(os.path.join(root, "")) for edit in use.edits)
    shown, _ = redact_ends(use.command or " ".join([use.name, *files]), _LONGEST_CALL)
    ledger = Ledger(home_of(root), dialect.name, call.conversation or call.log)
    ledger.add("tool", call.agent, denied=(rule, shorten(one_line(shown), _LONGEST_CALL)))
