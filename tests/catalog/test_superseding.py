from datetime import UTC, datetime

import pytest

from bearings.resume import resolve
from bearings.state import log
from tests.support.entries import checkpoint, journal


def history(listing):
    return [row.history for row in listing.rows]


def test_a_later_entry_with_the_same_title_supersedes_and_a_branch_alone_does_not(repo, scan):
    checkpoint(repo, "Export", hours=1)
    checkpoint(repo, "Export", hours=2)
    checkpoint(repo, "Totals", hours=3, branch="feature/pdf")
    checkpoint(repo, "Fonts", hours=4, branch="feature/pdf")
    assert history(scan()) == [None, "superseded", None, None]


def test_sharing_the_default_branch_is_not_the_same_work(repo, scan):
    repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/develop")
    checkpoint(repo, "Export invoices as CSV", hours=1, branch="develop")
    checkpoint(repo, "Export invoices as PDF", hours=2, branch="develop")
    assert history(scan()) == [None, None]


def test_a_blocked_entry_supersedes_nothing(repo, scan):
    checkpoint(repo, "Export", hours=1, status="blocked")
    checkpoint(repo, "Export", hours=2)
    assert history(scan()) == [None, None]


def test_sources_never_supersede_each_other(repo, scan):
    checkpoint(repo, "Export", hours=1, branch="feature/csv")
    journal(repo, "Export", hours=2, branch="feature/csv")
    assert history(scan()) == [None, None]


def test_an_entry_stays_ignored_in_every_worktree_until_its_content_changes(repo, scan):
    path = checkpoint(repo, "Export")
    other = repo.add_worktree("pdf", "feature/pdf")
    resolve.ignore_many(repo.project, scan().rows)
    path.touch()
    assert history(scan()) == history(scan(other)) == ["ignored"]
    path.write_text(path.read_text() + "One more thing.\n")
    assert history(scan()) == [None]


@pytest.mark.parametrize("then", ["edited", "unignored"])
def test_a_journal_entry_that_the_first_release_ignored_stays_so_though_its_digest_differs(repo, scan, then):
    path = journal(repo, "Tenants")
    (row,) = scan().rows
    at = datetime.fromtimestamp(path.stat().st_ctime + 0.001, UTC).isoformat()
    record = {"at": at, "resolution": "ignored", "source": "journal", "checkpoint_id": row.id, "digest": "other"}
    log.append(repo.project.key, record)
    assert history(scan()) == ["ignored"]
    if then == "edited":
        path.write_text(path.read_text() + "- One more\n")
    else:
        resolve.unignore_many(repo.project, scan().rows)
    assert history(scan()) == [None]
