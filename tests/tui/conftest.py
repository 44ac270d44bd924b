"""The app on a real repository."""

import pytest

from bearings.state.log import read
from bearings.tui.app import BearingsApp
from tests.support.driving import driving
from tests.support.invoicer import fill


@pytest.fixture
def invoicer(repo):
    fill(repo)
    return repo


@pytest.fixture
def bearings(repo):
    """`async with bearings() as app` runs the app on `repo`."""
    return lambda ref=None, size=(120, 36), at=None: driving(BearingsApp(at or repo.root, ref), size)


@pytest.fixture
def log(repo):
    """`log()` is the restore log's records so far."""
    return lambda: read(repo.project.key).records


@pytest.fixture
def unwatched(monkeypatch):
    """No change is noticed, as in the moment before the watcher reports one."""
    monkeypatch.setattr("bearings.catalog.watch.changes", lambda *_: ())


@pytest.fixture
def plan_and_journal(repo):
    repo.write(".planning/phases/02-billing/.continue-here.md", "# Billing\n<next_action>Wire the hook</next_action>\n")
    repo.write(
        ".private-journal/2026-06-09/12-00-00-000001.md",
        f"## Project Notes\n\nSession Handoff: main — Tax rounding\nWorking dir: {repo.root}\n## Remaining\n- Round\n",
    )
