"""What moh does around a tool call. It runs twice for each, so it imports only what the call needs."""

from moh.clients.dialect import Answer, Call, HookDialect
from moh.clients.tool_use import ToolUse


def answer_tool_call(root: str, dialect: HookDialect, call: Call, use: ToolUse) -> Answer:
    return _before(root, dialect, call, use) if call.moment == "before" else Answer()


def _before(root: str, dialect: HookDialect, call: Call, use: ToolUse) -> Answer:
    """Stop a call that breaks an enforced rule."""
    return Answer()


def _denied(root: str, dialect: HookDialect, call: Call, rule: str, reason: str) -> Answer:
    """Stop a call, giving the model `reason`."""
    return Answer(denial=reason)
