import queue
import threading
import time

import pytest
import watchfiles

from bearings.catalog import watch
from bearings.catalog.catalog import Catalog
from bearings.catalog.watched_paths import matters, watched_folders
from bearings.repo.project import locate
from bearings.sources.base import Place
from tests.support.entries import checkpoint, journal


@pytest.fixture
def now(home):
    """The real clock, since the watcher compares it with the file system's."""


@pytest.fixture(params=["notified", "polled"])
def sees(request, repo, monkeypatch):
    """Waits until a view of the project, refreshed only when the watcher says so, is as expected."""
    if request.param == "polled":
        monkeypatch.setattr(watch, "POLL_SECONDS", 0.05)
        monkeypatch.delattr(watchfiles, "watch")
    views, stop, since = queue.Queue(), threading.Event(), time.time_ns()

    def refresh():
        for _ in watch.changes(Catalog(repo.project), stop, since):
            project = locate(repo.root)
            views.put((project.branch, len(Catalog(project).scan().rows)))

    def sees(*expected):
        while (view := views.get(timeout=60)) != expected:
            pass
        return view == expected

    thread = threading.Thread(target=refresh)
    thread.start()
    yield sees
    stop.set()
    thread.join()


def test_new_folders_files_deletions_and_switches_are_all_noticed(repo, sees):
    first = checkpoint(repo, "Export")
    assert sees("main", 1)
    journal(repo, "Tenants")
    assert sees("main", 2)
    first.unlink()
    assert sees("main", 1)
    repo.git("switch", "-c", "feature/pdf")
    assert sees("feature/pdf", 1)
    checkpoint(repo.add_worktree("other", "other"), "Elsewhere")
    assert sees("feature/pdf", 2)


def test_only_the_names_that_a_source_wants_matter(tmp_path):
    folders = watched_folders(
        [Place(tmp_path, names=("handoff.md",)), Place(tmp_path / "a/b"), Place(tmp_path / "store.db")]
    )
    mattering = [
        name
        for name in ("HANDOFF.md", "main.py", "a", "store.db", "store.db-wal", "store.db-shm")
        if matters(folders, str(tmp_path / name))
    ]
    assert mattering == ["HANDOFF.md", "a", "store.db", "store.db-wal"]


def test_a_change_counts_by_its_real_path_and_by_the_link(tmp_path):
    (tmp_path / "store/milestones").mkdir(parents=True)
    (tmp_path / "shop").mkdir()
    (link := tmp_path / "shop/.gsd").symlink_to(tmp_path / "store")
    folders = watched_folders([Place(link, names=("STATE.md",)), Place(link / "milestones")])
    for top in (link, tmp_path / "store"):
        assert [matters(folders, str(top / name)) for name in ("STATE.md", "milestones/a.md", "x")] == [
            True,
            True,
            False,
        ]
