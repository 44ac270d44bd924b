import json

import pytest
from click.testing import CliRunner
from pydantic import TypeAdapter

from bearings.cli.main import bearings as command
from bearings.cli.schema import BY_COMMAND


@pytest.fixture
def bearings(repo, monkeypatch):
    """Runs the command in the repository. The result's `json` is its parsed output, checked against its schema."""
    monkeypatch.setenv("BEARINGS_DEBUG", "1")
    monkeypatch.chdir(repo.root)

    def run(*arguments, **options):
        done = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False, **options)
        done.json = json.loads(done.stdout) if "--json" in arguments and done.stdout else None
        if done.json:
            declared = next(BY_COMMAND[word] for word in arguments if word in BY_COMMAND)
            TypeAdapter(declared).validate_json(done.stdout, strict=True, extra="forbid")
        return done

    return run
