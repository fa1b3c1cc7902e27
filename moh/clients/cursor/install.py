"""Setting up Cursor."""

from collections.abc import Mapping

from moh.clients.command_line import hook_command
from moh.clients.cursor.hook import DIALECT
from moh.clients.flat_hooks import FlatHooks
from moh.clients.hook_entries import all_tools_but
from moh.clients.install import Client, mcp_server, skill

_IDLE_TOOLS = ("AskQuestion", "Glob", "Task", "TodoWrite", "Web.*")
_MATCHERS = {
    # A command has an event of its own, and a read cannot be denied.
    "preToolUse": all_tools_but([*_IDLE_TOOLS, "Grep", "Read", "Shell"]),
    "postToolUse": all_tools_but(_IDLE_TOOLS),
    "postToolUseFailure": "Shell",
}


def _entry(event: str) -> Mapping[str, object]:
    matcher = {"matcher": _MATCHERS[event]} if event in _MATCHERS else {}
    # Otherwise a hook at `stop` is skipped once another has sent the model back five times.
    limit = {"loop_limit": None} if event == "stop" else {}
    return {"command": hook_command(DIALECT.name), "timeout": 30, **matcher, **limit}


_HOOKS = FlatHooks(".cursor/hooks.json", DIALECT, "command", _entry)

CLIENT = Client(
    title="Cursor",
    signs=(".cursor", ".cursorrules"),
    dialect=DIALECT,
    patches=lambda project: (_HOOKS.patch(), skill()),
    mcp=lambda project: mcp_server(".cursor/mcp.json"),
    hook_commands=_HOOKS.commands,
    notes=lambda project: ["trust this workspace when it asks."],
)
