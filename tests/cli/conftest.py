import json

import pytest
from click.testing import CliRunner

from bearings.cli.main import bearings as command


@pytest.fixture
def bearings(repo, monkeypatch):
    """Runs the command in the repository. The result's `json` is its parsed output, if it was asked for."""
    monkeypatch.setenv("BEARINGS_DEBUG", "1")
    monkeypatch.chdir(repo.root)

    def run(*arguments, **options):
        done = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False, **options)
        done.json = json.loads(done.stdout) if "--json" in arguments and done.stdout else None
        return done

    return run
