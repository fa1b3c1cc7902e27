"""Claude Code's hooks. moh uses none for compaction: they pass a line for the user to the model."""

from moh.clients.dialect import HookDialect, Payload


class ClaudeDialect(HookDialect):
    name = "claude"
    # A payload's `cwd` follows the agent into a submodule.
    project_variable = "CLAUDE_PROJECT_DIR"
    conversation_variable = "CLAUDE_CODE_SESSION_ID"

    def ignores(self, payload: Payload) -> bool:
        # Cursor runs these hooks too, and expects other answers.
        return "cursor_version" in payload or super().ignores(payload)

    def typed(self, prompt: str) -> str:
        # A finished background task comes through the prompt hook too.
        return "" if prompt.lstrip().startswith("<task-notification>") else prompt


DIALECT = ClaudeDialect()
