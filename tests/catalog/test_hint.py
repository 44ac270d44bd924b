from datetime import timedelta

from bearings.catalog import hint
from bearings.resume import resolve
from tests.support.entries import checkpoint
from tests.support.repo import write

NOTE = "# Retry uploads\n\n## Remaining Work\n- Cap the retries\n"


def hinted(repo, now):
    return hint.resumable(repo.project, now.timestamp())


def test_the_hint_follows_new_and_ignored_entries(repo, scan, now):
    assert hinted(repo, now) is None
    checkpoint(repo, "Export")
    assert hinted(repo, now) == "Export"
    resolve.ignore_many(repo.project, scan().rows)
    assert hinted(repo, now) is None


def test_the_hint_names_the_entry_that_would_be_offered(repo, now):
    other = repo.add_worktree("csv", "feature/csv")
    checkpoint(repo, "Ours", hours=5)
    checkpoint(other, "Theirs", hours=1)
    assert (hinted(repo, now), hinted(other, now)) == ("Ours", "Theirs")


def test_an_entry_over_a_week_old_earns_no_hint(repo, now):
    checkpoint(repo, "Export", hours=8 * 24)
    assert hinted(repo, now) is None


def test_the_hint_runs_out_though_nothing_changes(repo, now):
    checkpoint(repo, "Export")
    assert (hinted(repo, now), hinted(repo, now + timedelta(days=8))) == ("Export", None)


def test_the_hint_follows_a_variable_that_moves_a_source(repo, now, monkeypatch, tmp_path):
    write(tmp_path / "gstack/projects/shop/checkpoints/retry.md", f"---\ntimestamp: {now.isoformat()}\n---\n{NOTE}")
    monkeypatch.setenv("GSTACK_PROJECT_SLUG", "shop")
    assert hinted(repo, now) is None
    monkeypatch.setenv("GSTACK_STATE_ROOT", str(tmp_path / "gstack"))
    assert hinted(repo, now) == "Retry uploads"


def test_while_nothing_changes_no_source_is_consulted(repo, now, monkeypatch):
    checkpoint(repo, "Export")
    hinted(repo, now)
    repo.write("main.py", "print()\n")
    monkeypatch.setattr(hint, "sources", None)
    assert hinted(repo, now) == "Export"
