"""Codex's hooks. Its terminal never says that a conversation has closed; the next start sees to that."""

from moh.clients.dialect import HookDialect


class CodexDialect(HookDialect):
    name = "codex"
    conversation_variable = "CODEX_THREAD_ID"


DIALECT = CodexDialect()
