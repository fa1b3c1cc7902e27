from moh.clients.dialect import HookDialect

_EVENTS = {"hello": "start", "ask": "prompt", "done": "turn", "bye": "close"}
_KEYS = {**HookDialect.keys, "event": "on", "conversation": "chat", "log": "diary"}


class ToyDialect(HookDialect):
    name = "toy"
    events = _EVENTS
    keys = _KEYS

    def write(self, call, answer):
        return {"whisper": answer.for_model, "say": answer.for_user}

    def context_in(self, written):
        return written["whisper"]


DIALECT = ToyDialect()
