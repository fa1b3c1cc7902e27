"""Claude Code. Its compaction hooks would pass a line for the user on to the model, so moh uses none."""

from moh.clients.protocol import HookDialect


def _typed(prompt: str) -> str:
    """A finished background task comes through the prompt hook too."""
    return "" if prompt.lstrip().startswith("<task-notification>") else prompt


DIALECT = HookDialect("claude", typed=_typed)
