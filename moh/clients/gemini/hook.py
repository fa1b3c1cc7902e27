"""Gemini CLI."""

from moh.clients.protocol import HookDialect


def _typed(prompt: str) -> str:
    """Context from other hooks is glued in front of the prompt."""
    return prompt.rpartition("</hook_context>")[2]


DIALECT = HookDialect(
    "gemini",
    events={"SessionStart": "start", "BeforeAgent": "prompt", "AfterAgent": "turn", "SessionEnd": "close"},
    typed=_typed,
    # Context given at the start makes `--resume` drop the first turn, and stops a /command from expanding.
    takes_context_at_start=False,
    # PreCompress fires before every request, and no event follows a real compaction.
    announces_compaction=False,
    # The reason for which a hook sends the model back looks like a prompt, there and in the log.
    logs_hooks_as_user=True,
)
