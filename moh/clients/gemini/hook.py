"""Gemini CLI's hooks."""

from collections.abc import Mapping

from moh.clients.dialect import HookDialect, Moment

_EVENTS: Mapping[str, Moment] = {
    "SessionStart": "start",
    "BeforeAgent": "prompt",
    "AfterAgent": "turn",
    "SessionEnd": "close",
}


class GeminiDialect(HookDialect):
    name = "gemini"
    events = _EVENTS
    # Context given at the start makes `--resume` drop the first turn, and stops a /command from expanding.
    takes_context_at_start = False
    # PreCompress fires before every request, and no event follows a real compaction.
    announces_compaction = False
    # The reason for which a hook sends the model back looks like a prompt, there and in the log.
    logs_hooks_as_user = True

    def typed(self, prompt: str) -> str:
        # Context from other hooks is glued in front of the prompt.
        return prompt.rpartition("</hook_context>")[2]


DIALECT = GeminiDialect()
