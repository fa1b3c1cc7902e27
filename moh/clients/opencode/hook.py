"""opencode, through moh's own plugin, which speaks as the other clients do."""

from moh.clients.protocol import HookDialect

DIALECT = HookDialect(
    "opencode",
    events={"SessionStart": "start", "UserPromptSubmit": "prompt", "Stop": "turn"},
)
