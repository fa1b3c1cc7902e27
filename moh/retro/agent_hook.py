"""The agent hook that the report suggests for a rule that is still being broken."""

import json
import re

from moh.retro.findings.finding import AGENTS

_PLAIN_WORDS = re.compile(r"[\w./: *-]+", re.ASCII)
# Pieces of a `grep -E` pattern over the JSON of a tool call.
_ANY_TEXT = '[^"]*'
_EARLIER_COMMANDS = '([^"]*[;&|] *)?'
_OTHER_ARGUMENTS = '( [^";&|]*)? '


def refusing_hook(action: str, target: str) -> str | None:
    """Give a PreToolUse entry that refuses to "run" a command or "edit" a path.

    None unless the target is plain words, since a shell runs the hook.
    """
    if not _PLAIN_WORDS.fullmatch(target):
        return None
    literal = re.sub(r"\*+/?", _ANY_TEXT, target.replace(".", "[.]").rstrip("/*"))
    if action == "edit":
        matcher, pattern = "Edit|Write", f'"file_path": ?"{_ANY_TEXT}/{literal}[/"]'
    else:
        is_a_flag = target.startswith("-")
        start = f"{_ANY_TEXT} " if is_a_flag else _EARLIER_COMMANDS
        words = literal.replace(" ", _OTHER_ARGUMENTS)
        matcher, pattern = "Bash", f'"command": ?"{start}{words}[ ";]'
    command = f"if grep -qE '{pattern}'; then echo 'Refused by a rule in {AGENTS}' >&2; exit 2; fi"
    return json.dumps({"matcher": matcher, "hooks": [{"type": "command", "command": command}]})
