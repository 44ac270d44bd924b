import pytest

from bearings.catalog.catalog import Catalog
from bearings.repo.project import locate
from tests.support.reading import listing, only_entry, opened
from tests.support.repo import Repo, write
from tests.support.views import extras, remaining, texts

SAVED = """\
---
status: in-progress
branch: fix/uploads
timestamp: 2026-06-09T12:00:00+02:00
session_duration_s: 900
files_modified:
  - src/upload.py
---
## Working on: Retry uploads
### Summary
The back-off is in.
### Decisions Made
- Add jitter
### Remaining Work
1. Cap the retries
### Notes
The clock is mocked.
"""


def save(root, slug="invoicer", text=SAVED):
    return write(root / f"projects/{slug}/checkpoints/20260609-120000-retry-uploads.md", text)


def cache(home, folder, slug):
    write(home / ".gstack/slug-cache" / str(folder).replace("/", "_"), slug)


def test_a_checkpoint_is_read_whole(repo, home):
    save(home / ".gstack")
    found = only_entry(repo)
    assert (found.source, found.id) == ("gstack", "20260609-120000-retry-uploads")
    assert (found.title, found.overview.objective, found.overview.summary) == (
        "Retry uploads",
        "Retry uploads",
        "The back-off is in.",
    )
    assert (found.overview.status, found.location.branch, list(found.references.uncommitted)) == (
        "in-progress",
        "fix/uploads",
        ["src/upload.py"],
    )
    assert (texts(found, "decisions"), remaining(found)) == (["Add jitter"], ["Cap the retries"])
    assert (extras(found), found.findings) == ({"Notes": "The clock is mocked."}, ())


@pytest.mark.parametrize("origin", ["git@example.com:Acme/bill+ing.git", "https://example.com/eu/Acme/billing/"])
def test_the_slug_comes_from_origin_and_no_other_project_is_listed(repo, home, origin):
    repo.git("remote", "add", "origin", origin)
    ours = save(home / ".gstack", "Acme-billing")
    save(home / ".gstack", "invoicer", SAVED + "Another project of that name.")
    assert [row.path for row in listing(repo).rows] == [str(ours)]


def test_worktrees_and_nested_repositories_share_the_outermost_origin(repo, home):
    repo.git("remote", "add", "origin", "git@example.com:acme/billing.git")
    save(home / ".gstack", "acme-billing")
    for other in (repo.add_worktree("pdf", "feature/pdf"), Repo.init(repo.root / "vendor/fonts")):
        assert only_entry(other).title == "Retry uploads"


def test_gstack_s_cached_slug_wins_and_its_variable_wins_over_that(repo, home, monkeypatch):
    cached, chosen = save(home / ".gstack", "cached"), save(home / ".gstack", "chosen")
    cache(home, repo.root, "cached\n")
    assert only_entry(repo).path == str(cached)
    monkeypatch.setenv("GSTACK_PROJECT_SLUG", "chosen")
    assert only_entry(repo).path == str(chosen)


def test_a_versioned_slug_cached_for_the_repository_serves_every_worktree(repo, home):
    save(home / ".gstack", "eu-billing-0123456789abcdef")
    cache(home, repo.root / ".git", "v2:eu-billing-0123456789abcdef")
    assert only_entry(repo.add_worktree("pdf", "feature/pdf")).title == "Retry uploads"


def test_a_slug_that_gstack_once_cached_wrongly_is_worked_out_afresh(repo, home):
    inner = Repo.init(repo.root / "billing")
    inner.git("remote", "add", "origin", "git@example.com:acme/billing.git")
    ours = save(home / ".gstack", "acme-billing")
    for wrong in ("billing", "invoicer"):
        save(home / ".gstack", wrong, SAVED + wrong)
        cache(home, inner.root, wrong)
        assert only_entry(inner).path == str(ours)


def test_a_slug_cannot_lead_out_of_the_projects_folder(repo, home, monkeypatch):
    save(home / ".gstack", "other")
    save(home / ".gstack", "..")
    monkeypatch.setenv("GSTACK_PROJECT_SLUG", "..")
    assert listing(repo).rows == []


def test_its_folder_moves_with_its_variables(repo, tmp_path, monkeypatch):
    as_plugin = save(tmp_path / "data")
    monkeypatch.setenv("CLAUDE_PLUGIN_DATA", str(tmp_path / "data"))
    assert listing(repo).rows == []
    monkeypatch.setenv("CLAUDE_PLUGIN_ROOT", "/plugins/gstack")
    assert only_entry(repo).path == str(as_plugin)
    for variable in ("GSTACK_STATE_DIR", "GSTACK_HOME", "GSTACK_STATE_ROOT"):
        moved = save(tmp_path / variable)
        monkeypatch.setenv(variable, str(tmp_path / variable))
        assert only_entry(repo).path == str(moved)


def test_a_completed_one_is_history(repo, home):
    save(home / ".gstack", text=SAVED.replace("in-progress", "completed"))
    assert [row.history for row in listing(repo).rows] == ["finished"]


def test_an_empty_one_is_a_problem(repo, home):
    save(home / ".gstack", text="")
    assert "it is empty" in listing(repo).problems[0].message


def test_another_project_s_opens_by_its_path(repo, home):
    assert opened(repo, save(home / ".gstack", "other")).source == "gstack"


@pytest.mark.parametrize("slug", ["httpsexample.comacmebilling", "billing-"])
def test_an_origin_that_ends_in_a_slash_has_other_spellings(repo, home, slug):
    repo.git("remote", "add", "origin", "https://example.com/acme/billing/")
    ours = save(home / ".gstack", slug)
    assert only_entry(repo).path == str(ours)


def test_outside_git_the_slug_may_be_the_whole_path(home):
    ours = save(home / ".gstack", str(home).replace("/", "-"))
    assert [row.path for row in Catalog(locate(home)).scan().rows] == [str(ours)]
