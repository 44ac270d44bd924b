"""The app on a real repository, and plain-text snapshots of its screen."""

import os
from pathlib import Path

import pytest

from bearings.state.log import read
from bearings.tui.app import BearingsApp
from tests.support.driving import driving
from tests.support.invoicer import fill

SNAPSHOTS = Path(__file__).with_name("snapshots")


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
def snapshot():
    """Compares a screen with its stored text. With BEARINGS_TEST_UPDATE=1 it stores the text instead."""

    def compare(name, text):
        path = SNAPSHOTS / f"{name}.txt"
        if os.environ.get("BEARINGS_TEST_UPDATE"):
            path.write_text(f"{text}\n", encoding="utf-8")
        assert f"{text}\n" == path.read_text(encoding="utf-8")

    return compare
