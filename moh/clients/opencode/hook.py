"""opencode's hooks, which moh's own plugin calls in the words that the other clients use."""

from collections.abc import Mapping

from moh.clients.dialect import HookDialect, Moment

_EVENTS: Mapping[str, Moment] = {"SessionStart": "start", "UserPromptSubmit": "prompt", "Stop": "turn"}


class OpencodeDialect(HookDialect):
    name = "opencode"
    events = _EVENTS


DIALECT = OpencodeDialect()
