"""What a person does: runs Bearings, and sits at a client's terminal."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

from tests.support.terminal import Terminal

BEARINGS = [sys.executable, "-m", "bearings"]
HEADING = "## Session Continuity Context"
DIRECTION = "Quote the fields that hold line breaks"
RISK = "Finance still imports legacy_export.py"
CONTINUE = ("continue", "CSV export", "--direction", DIRECTION, "--yes")


def bearings(repo, *arguments):
    done = subprocess.run([*BEARINGS, *arguments], cwd=repo.root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def connect(repo, model, kind, *options):
    client = kind(model, repo.root)
    bearings(repo, "setup", "--agent", kind.name, *options)
    client.trust()
    return client


def save(repo, *more):
    return bearings(repo, "save", "CSV export", "--remaining", "Write the header", "--risk", RISK, *more).strip()


def deliveries(repo):
    records = json.loads(bearings(repo, "log", "--json"))["records"]
    return [record for record in records if record["resolution"] == "delivered"]


class Seat(Terminal):
    """A client's own terminal app."""

    def __init__(self, client, *command, turns=()):
        self.model = client.model
        self.model.turns, self.model.conversations = list(turns), []
        self._heard = 0
        super().__init__(command, cwd=client.directory)

    def __exit__(self, *details):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        super().__exit__(*details)

    def next_request(self):
        deadline = time.monotonic() + 150
        while len(self.model.conversations) <= self._heard:
            self._read(0.2)
            assert self.process.poll() is None and time.monotonic() < deadline, self.text[-3000:]
        self._heard += 1
        return self.model.conversations[self._heard - 1]

    def enter(self, line):
        """Enter comes apart from the line, or the two would be taken for a paste."""
        self.drain(2)
        self.press(line)
        self.drain(2)
        self.press("\r")
