"""A scripted model on loopback. It speaks each client's API, and keeps what it was sent."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple

SUMMARY = "Some work was done."
_FEW_TOKENS = 50
_numbers = count(1)


class Use(NamedTuple):
    """A turn in which the model calls a tool."""

    tool: str
    input: dict | str


class Full(NamedTuple):
    """A turn after which the client is told that the context is full, and so compacts it."""

    turn: Use | str
    tokens: int


class Model(ThreadingHTTPServer):
    """Answers with `turns`, in order. A turn that is a string is what it says."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Endpoint)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.turns = []
        self.conversations = []
        """All the text of each request for a turn."""
        self.chores = []
        """The same for the client's other requests: for a title, or a summary."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *details):
        self.shutdown()
        self.server_close()

    def next_turn(self, request, is_chore):
        text = "\n".join(_strings({name: part for name, part in request.items() if name != "tools"}))
        if is_chore:
            self.chores.append(text)
            return SUMMARY, _FEW_TOKENS
        turn = self.turns.pop(0) if self.turns else "Noted."
        self.conversations.append(text)
        return turn if isinstance(turn, Full) else (turn, _FEW_TOKENS)


class _Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        if path.endswith(":countTokens"):
            return self._send("application/json", json.dumps({"totalTokens": _FEW_TOKENS}))
        api = next((api for ending, api in _APIS.items() if path.endswith(ending)), None)
        if api is None:
            return self.send_error(404)
        # Codex lists its tools inside the conversation, and asks for a title in a format of its own.
        is_chore = "format" in request.get("text", {}) if api is _responses else not request.get("tools")
        events = list(api(*self.server.next_turn(request, is_chore)))
        if path.endswith(":generateContent"):
            return self._send("application/json", json.dumps(events[0]))
        names = [f"event: {event['type']}\n" if "type" in event else "" for event in events]
        stream = "".join(f"{name}data: {json.dumps(event)}\n\n" for name, event in zip(names, events, strict=True))
        return self._send("text/event-stream", stream)

    def _send(self, kind, body):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *details):
        """Quiet."""


def _messages(turn, tokens):
    number = next(_numbers)
    if isinstance(turn, Use):
        opening = {"type": "tool_use", "id": f"toolu_{number}", "name": turn.tool, "input": {}}
        content, ending = {"type": "input_json_delta", "partial_json": json.dumps(turn.input)}, "tool_use"
    else:
        opening, content, ending = {"type": "text", "text": ""}, {"type": "text_delta", "text": turn}, "end_turn"
    usage = {"input_tokens": tokens, "output_tokens": 5}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "scripted"}
    yield {"type": "message_start", "message": {**message, "content": [], "usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": opening}
    yield {"type": "content_block_delta", "index": 0, "delta": content}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": ending}, "usage": usage}
    yield {"type": "message_stop"}


def _responses(turn, tokens):
    number = next(_numbers)
    if isinstance(turn, Use):
        output = {"type": "custom_tool_call", "name": turn.tool, "input": turn.input, "call_id": f"call_{number}"}
    else:
        output = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": turn}]}
    yield {"type": "response.output_item.done", "item": output}
    usage = {"input_tokens": tokens, "output_tokens": 5, "total_tokens": tokens + 5}
    yield {"type": "response.completed", "response": {"id": f"resp_{number}", "usage": usage}}


def _generated_content(turn, tokens):
    said = {"functionCall": {"name": turn.tool, "args": turn.input}} if isinstance(turn, Use) else {"text": turn}
    candidate = {"finishReason": "STOP", "content": {"role": "model", "parts": [said]}}
    yield {"candidates": [candidate], "usageMetadata": {"promptTokenCount": tokens, "totalTokenCount": tokens + 5}}


def _chat_completions(turn, tokens):
    if isinstance(turn, Use):
        function = {"name": turn.tool, "arguments": json.dumps(turn.input)}
        calls = [{"index": 0, "id": f"call_{next(_numbers)}", "type": "function", "function": function}]
        choice = {"delta": {"tool_calls": calls}, "finish_reason": "tool_calls"}
    else:
        choice = {"delta": {"content": turn}, "finish_reason": "stop"}
    yield {"choices": [{"index": 0, **choice}], "usage": {"prompt_tokens": tokens, "completion_tokens": 5}}


_APIS = {
    "/v1/messages": _messages,
    "/v1/responses": _responses,
    ":streamGenerateContent": _generated_content,
    ":generateContent": _generated_content,
    "/v1/chat/completions": _chat_completions,
}


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
