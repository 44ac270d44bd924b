import io
import json
import sys
from typing import NamedTuple

import pytest

from bearings.cli.hook import run_hook
from bearings.resume.quoting import HOOK_LIMIT, units
from tests.support.hook import event


class Answer(NamedTuple):
    context: str
    notice: str


@pytest.fixture
def raw(capfd, monkeypatch):
    def run(stdin, *argv):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        assert run_hook(argv) == 0
        return capfd.readouterr().out

    return run


@pytest.fixture
def hook(raw, repo):
    def run(name="SessionStart", **fields):
        if not (out := raw(event(repo, name, **fields))):
            return None
        output = json.loads(out)
        assert set(output) == {"hookSpecificOutput", "systemMessage"} and "\n" not in output["systemMessage"]
        assert output["hookSpecificOutput"]["hookEventName"] == name
        assert units(output["hookSpecificOutput"]["additionalContext"]) <= HOOK_LIMIT
        return Answer(output["hookSpecificOutput"]["additionalContext"], output["systemMessage"])

    return run
