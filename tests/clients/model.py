"""A mock model on loopback that speaks each client's wire format, and keeps every request."""

import json
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

# Says nothing of the conversation, so whatever a model knows after a compaction came from moh.
REPLY = "<summary>Work went on.</summary>"
# Qwen Code refuses a reply that starts with a tag, and takes its summary from this one.
_CHAT_REPLY = "Done. <state_snapshot>Work went on.</state_snapshot>"

Events = Iterator[dict[str, Any]]


class ToolCall(NamedTuple):
    name: str
    arguments: dict[str, Any] | str
    """Text for a tool that takes a script."""


class Reply(NamedTuple):
    id: str
    call: ToolCall | None
    tokens: int


def _anthropic(reply: Reply) -> Events:
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": REPLY}
    if reply.call:
        block = {"type": "tool_use", "id": f"toolu_{reply.id}", "name": reply.call.name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(reply.call.arguments)}
    usage = {"input_tokens": reply.tokens, "output_tokens": 1}
    message = {
        "id": f"msg_{reply.id}",
        "type": "message",
        "role": "assistant",
        "model": "mock",
        "content": [],
    }
    yield {"type": "message_start", "message": {**message, "usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    stop = "tool_use" if reply.call else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage}
    yield {"type": "message_stop"}


def _openai_responses(reply: Reply) -> Events:
    content = [{"type": "output_text", "text": REPLY}]
    item = {"type": "message", "id": f"msg_{reply.id}", "role": "assistant", "content": content}
    if reply.call:
        namespace, _, name = reply.call.name.rpartition(".")
        item = {"call_id": f"call_{reply.id}", "name": name, "namespace": namespace or None}
        if isinstance(reply.call.arguments, str):
            item |= {"type": "custom_tool_call", "input": reply.call.arguments}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(reply.call.arguments)}
    usage = {"input_tokens": reply.tokens, "output_tokens": 1, "total_tokens": reply.tokens + 1}
    yield {"type": "response.created", "response": {"id": reply.id}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": reply.id, "usage": usage}}


def _openai_chat(reply: Reply) -> Events:
    delta: dict[str, Any] = {"role": "assistant", "content": _CHAT_REPLY}
    if reply.call:
        function = {"name": reply.call.name, "arguments": json.dumps(reply.call.arguments)}
        delta["tool_calls"] = [
            {"index": 0, "id": f"call_{reply.id}", "type": "function", "function": function}
        ]
    choice = {"index": 0, "delta": delta, "finish_reason": "tool_calls" if reply.call else "stop"}
    yield {
        "id": reply.id,
        "choices": [choice],
        "usage": {"prompt_tokens": reply.tokens, "completion_tokens": 1},
    }


def _gemini(reply: Reply) -> Events:
    part: dict[str, Any] = {"text": REPLY}
    if reply.call:
        part = {"functionCall": {"name": reply.call.name, "args": reply.call.arguments}}
    content = {"role": "model", "parts": [part]}
    usage = {"promptTokenCount": reply.tokens, "candidatesTokenCount": 1, "totalTokenCount": reply.tokens + 1}
    yield {"candidates": [{"content": content, "finishReason": "STOP"}], "usageMetadata": usage}


_FORMATS = {
    "/v1/messages": _anthropic,
    "/responses": _openai_responses,
    "/chat/completions": _openai_chat,
    ":streamGenerateContent": _gemini,
    ":generateContent": _gemini,
}


def _frame(event: dict[str, Any]) -> str:
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


class Model(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[str] = []
        self.turns: list[str] = []
        """The requests that offer tools, unlike those for a title or a summary."""
        self.scripts: dict[str, list[ToolCall]] = {}
        """For each prompt, the calls to ask for, one a request. The first prompt found in it counts."""
        self.tokens: list[int] = []
        """Counts to report, one a request. A high one makes the client compact."""

    def reply(self, request: str) -> Reply:
        self.requests.append(request)
        number = str(len(self.requests))
        if not (json.loads(request).get("tools") or "additional_tools" in request):
            return Reply(number, None, 1000)
        self.turns.append(request)
        calls = next((calls for prompt, calls in self.scripts.items() if prompt in request), [])
        return Reply(number, calls.pop(0) if calls else None, self.tokens.pop(0) if self.tokens else 1000)


class _Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        request = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        path = self.path.partition("?")[0]
        write = next((write for ending, write in _FORMATS.items() if path.endswith(ending)), None)
        if write is None:
            return self._send("application/json", json.dumps({"input_tokens": 1000, "totalTokens": 1000}))
        events = list(write(self.server.reply(request)))
        if path.endswith(":generateContent"):
            return self._send("application/json", json.dumps(events[0]))
        stream = "".join(map(_frame, events))
        return self._send("text/event-stream", stream + "data: [DONE]\n\n" * (write is _openai_chat))

    def _send(self, kind: str, body: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None:
        """The requests are kept, so nothing needs printing."""
