"""Codex CLI. Its terminal client never says that a conversation has closed; the next start sees to that."""

from moh.clients.protocol import HookDialect

DIALECT = HookDialect("codex")
