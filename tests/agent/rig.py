"""The real Claude Code client, headless, talking to a scripted model on loopback."""

import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from typing import NamedTuple


class Use(NamedTuple):
    """A turn in which the model calls a tool. Any other turn is a string."""

    tool: str
    input: dict


class Model(ThreadingHTTPServer):
    """Answers the Messages API with `turns`, in order, and keeps what it was asked."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Endpoint)
        self.turns = []
        self.conversations = []
        self._numbers = count(1)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *details):
        self.shutdown()
        self.server_close()

    def reply_to(self, request):
        """The reply, as the stream's (event, fields) pairs. A request that offers no tools is the client's chore."""
        turn = "Noted."
        if request.get("tools"):
            self.conversations.append("\n".join(_strings(request["messages"])))
            turn = self.turns.pop(0) if self.turns else turn
        number = next(self._numbers)
        if isinstance(turn, Use):
            opening = {"type": "tool_use", "id": f"toolu_{number}", "name": turn.tool, "input": {}}
            content, ending = {"type": "input_json_delta", "partial_json": json.dumps(turn.input)}, "tool_use"
        else:
            opening, content, ending = {"type": "text", "text": ""}, {"type": "text_delta", "text": turn}, "end_turn"
        usage = {"input_tokens": 50, "output_tokens": 5}
        envelope = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": request["model"]}
        yield "message_start", {"message": {**envelope, "content": [], "usage": usage}}
        yield "content_block_start", {"index": 0, "content_block": opening}
        yield "content_block_delta", {"index": 0, "delta": content}
        yield "content_block_stop", {"index": 0}
        yield "message_delta", {"delta": {"stop_reason": ending}, "usage": usage}
        yield "message_stop", {}


class _Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.partition("?")[0] != "/v1/messages":
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event, fields in self.server.reply_to(request):
            self.wfile.write(f"event: {event}\ndata: {json.dumps({'type': event, **fields})}\n\n".encode())
        return None

    def log_message(self, *details):
        """Quiet."""


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


class Client:
    """It inherits the test's scratch home and bare PATH, on which there is no `bearings`."""

    def __init__(self, model, directory):
        self.program = os.environ["BEARINGS_TEST_CLAUDE"]
        self.model = model
        self.directory = directory
        self.environment = {
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{model.server_port}",
            "ANTHROPIC_API_KEY": "not-a-key",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_ENABLE_TODO_TOOLS": "1",
            "DISABLE_AUTOUPDATER": "1",
            "SHELL": "/bin/bash",
            "TMPDIR": str(Path.home()),
        }

    def say(self, prompt, *options, turns=()):
        """Run one prompt to its end. Returns the conversation that the model was sent, for each of its turns."""
        return self.run([self.program, "--print", prompt, *options], turns)

    def run(self, command, turns=()):
        self.model.turns, self.model.conversations = list(turns), []
        done = subprocess.run(
            command,
            cwd=self.directory,
            env={**os.environ, **self.environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert self.model.turns == []
        return self.model.conversations
