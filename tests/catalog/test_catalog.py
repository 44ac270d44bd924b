import os
import time
from datetime import timedelta

import pytest

from bearings.catalog.catalog import FIRST_SCREENFUL, Catalog
from bearings.catalog.projects import open_project
from bearings.catalog.reading import build_row
from bearings.model.errors import BearingsError, Unreadable
from bearings.model.item import Section
from bearings.sources import registry
from bearings.sources.base import Candidate
from bearings.state import failures
from tests.catalog.conftest import as_an_ordinary_user
from tests.support.entries import checkpoint, gsd_pause, journal
from tests.support.repo import write

UNDATED = "# Retry uploads\n\n## Done\n- The back-off\n\n## Next steps\n- Cap the retries\n"


def test_entries_of_every_source_are_listed_together_newest_first(repo, scan):
    checkpoint(repo, "Export", hours=5)
    journal(repo, "Tenants", hours=1)
    gsd_pause(repo, hours=3)
    assert [row.source for row in scan().rows] == ["journal", "gsd", "checkpoint"]


def test_identical_copies_in_two_worktrees_are_one_entry_and_this_worktree_has_it(repo, scan):
    checkpoint(repo, "Export")
    repo.commit("Save")
    other = repo.add_worktree("pdf", "feature/pdf")
    assert [row.root for row in scan().rows] == [str(repo.root)]
    assert [row.root for row in scan(other).rows] == [str(other.root)]


def test_an_entry_of_another_worktree_is_listed_with_that_worktree(repo, scan):
    other = repo.add_worktree("pdf", "feature/pdf")
    checkpoint(other, "Totals", branch="feature/pdf")
    assert [(row.title, row.root) for row in scan().rows] == [("Totals", str(other.root))]


def test_a_link_to_an_entry_is_not_a_second_entry(repo, scan):
    target = repo.write(".claude/handoffs/retry.md", UNDATED)
    target.with_name("latest.md").symlink_to(target.name)
    assert [row.path for row in scan().rows] == [str(target)]


def test_an_undated_file_is_dated_by_its_commit_and_once_edited_by_its_mtime(repo, scan, now):
    committed, edited = now - timedelta(days=3), now - timedelta(hours=2)
    repo.commit("Hand off", {"HANDOFF.md": UNDATED}, at=committed)
    os.utime(repo.root / "HANDOFF.md")
    assert [(row.saved_at, row.origin) for row in scan().rows] == [(committed, "git")]
    repo.write("HANDOFF.md", UNDATED + "- Log them\n", at=edited)
    assert [(row.saved_at, row.origin) for row in scan().rows] == [(edited, "mtime")]


def test_a_row_names_its_author_only_when_that_is_someone_else(repo, scan):
    checkpoint(repo, "Mine", hours=1)
    repo.commit("Mine")
    checkpoint(repo, "Theirs", hours=2)
    repo.git("add", ".")
    repo.git("commit", "-m", "Theirs", "--author", "A Teammate <teammate@example.com>")
    assert [row.author for row in scan().rows] == [None, "A Teammate"]


@pytest.mark.parametrize("content", [b"\x00\x01\x02" * 50, b"# Big\n" + b"word " * 500_000], ids=["binary", "big"])
def test_a_bad_file_is_listed_with_its_reason_and_hides_no_other(repo, scan, content):
    checkpoint(repo, "Export")
    bad = repo.write(".claude/checkpoints/20260609-010101-bad.md", content)
    listing = scan()
    assert [row.title for row in listing.rows] == ["Export"]
    assert [problem.path for problem in listing.problems] == [str(bad)]


def test_an_empty_checkpoint_is_a_lost_save_whatever_its_name(repo, scan):
    repo.write(".claude/checkpoints/notes.md", "")
    assert "it is empty" in scan().problems[0].message


def test_pipes_and_broken_links_are_problems_not_hangs(repo, scan):
    folder = checkpoint(repo, "Export").parent
    os.mkfifo(folder / "20260609-010101-pipe.md")
    (folder / "20260609-010102-dangling.md").symlink_to("nowhere.md")
    (folder / "20260609-010103-loop.md").symlink_to("20260609-010103-loop.md")
    listing = scan()
    assert [row.title for row in listing.rows] == ["Export"]
    assert sorted(problem.path.rpartition("-")[2] for problem in listing.problems) == [
        "dangling.md",
        "loop.md",
        "pipe.md",
    ]


def test_a_folder_linked_into_itself_is_walked_once(repo, scan):
    folder = repo.write("thoughts/shared/handoffs/general/retry.md", UNDATED).parent
    (folder / "again").symlink_to("..")
    assert len(scan().rows) == 1


def test_a_link_out_of_the_project_is_followed_unless_git_tracks_it(repo, scan, tmp_path):
    write(tmp_path / "elsewhere/retry.md", UNDATED)
    (repo.root / ".claude").mkdir()
    (repo.root / ".claude/handoffs").symlink_to(tmp_path / "elsewhere")
    assert len(scan().rows) == 1
    repo.commit("Track the link")
    listing = scan()
    assert listing.rows == []
    assert "git tracks" in listing.problems[0].message
    with pytest.raises(Unreadable, match="git tracks"):
        Catalog(repo.project).open_path(repo.root / ".claude/handoffs/retry.md")


def test_a_reader_that_breaks_costs_only_its_own_file(repo, scan, monkeypatch):
    checkpoint(repo, "Export")
    broken = journal(repo, "Tenants")
    monkeypatch.setattr(type(registry.source("journal")), "read", lambda *_: 1 / 0)
    listing = scan()
    assert [row.title for row in listing.rows] == ["Export"]
    assert [problem.path for problem in listing.problems] == [str(broken)]
    assert "ZeroDivisionError" in failures.recent()[-1]


def test_a_long_scan_reports_the_newest_entries_first(repo):
    for number in range(FIRST_SCREENFUL + 5):
        checkpoint(repo, f"Task {number}", hours=number + 1)
    reports = []
    listing = Catalog(repo.project).scan(reports.append)
    assert [row.key for row in reports[0].rows] == [row.key for row in listing.rows[:FIRST_SCREENFUL]]
    assert (reports[0].unread, listing.unread) == (5, 0)


def test_a_file_that_vanishes_in_mid_scan_costs_only_itself(repo):
    paths = [checkpoint(repo, f"Task {number}", hours=number + 1) for number in range(FIRST_SCREENFUL + 2)]
    listing = Catalog(repo.project).scan(lambda _: paths[-1].unlink(missing_ok=True))
    assert len(listing.rows) == len(paths) - 1


def test_a_file_that_changes_in_mid_scan_is_read_again_by_the_next(repo, titles):
    paths = [checkpoint(repo, f"Task {number}", hours=number + 1) for number in range(FIRST_SCREENFUL + 1)]
    Catalog(repo.project).scan(lambda _: paths[0].write_text(UNDATED))
    assert "Retry uploads" in titles()


@pytest.mark.parametrize("barred", [".claude/checkpoints/team", ".claude/checkpoints/team/plan.md", ".claude"])
def test_what_may_not_be_read_is_a_problem_and_hides_no_other(open_folder, barred):
    write(open_folder / "HANDOFF.md", UNDATED)
    write(open_folder / ".claude/checkpoints/team/plan.md", UNDATED)
    project = open_project(open_folder)
    assert len(Catalog(project).scan().rows) == 2
    (open_folder / barred).chmod(0)
    with as_an_ordinary_user():
        listing = Catalog(project).scan()
    (open_folder / barred).chmod(0o755)
    assert [row.id for row in listing.rows] == ["HANDOFF.md"]
    assert any(problem.path.startswith(str(open_folder / barred)) for problem in listing.problems)


def test_a_cancelled_scan_is_not_remembered_as_the_whole_list(repo):
    checkpoint(repo, "Export")
    catalog = Catalog(repo.project)
    assert catalog.scan(cancelled=lambda: True).unread == 1
    assert catalog.last_known().rows == []


def test_a_remembered_row_opens_without_a_scan(repo, scan):
    checkpoint(repo, "Export")
    scan()
    catalog = Catalog(repo.project)
    (row,) = catalog.last_known().rows
    assert [item.text for item in catalog.load(row).items_in(Section.DECISIONS)] == ["Stream the rows"]


def test_a_checkpoint_has_its_rows_time_and_author_and_each_item_its_file(repo, scan, now):
    path = repo.write("HANDOFF.md", UNDATED)
    repo.git("add", ".")
    repo.git("commit", "-m", "Hand off", "--author", "A Teammate <teammate@example.com>", "--date", now.isoformat())
    (row,) = scan().rows
    loaded = Catalog(repo.project).load(row)
    assert (loaded.saved.at, loaded.saved.origin, loaded.saved.author) == (now, "git", "A Teammate")
    assert (loaded.digest, loaded.paths) == (row.digest, (str(path),))
    assert {item.path for item in loaded.items} == {str(path)}


def test_opening_a_row_whose_file_has_gone_says_so(repo, scan):
    path = checkpoint(repo, "Export")
    (row,) = scan().rows
    path.unlink()
    with pytest.raises(Unreadable, match="no longer there"):
        Catalog(repo.project).load(row)
    assert Catalog(repo.project).reopen(row.key) is None


def test_a_missing_folder_is_a_clear_error(tmp_path):
    with pytest.raises(BearingsError, match="not a folder"):
        open_project(tmp_path / "nowhere")


@pytest.mark.parametrize(
    ("change", "is_skimmed"),
    [
        (("", ""), True),
        (("# Export\n", ""), True),
        (("- [ ]", "- [x]"), False),
        (("branch: main\n", ""), False),
        (("paused", '"in: progress"'), True),
        (("main", "main # so far"), False),
        (("## Notes", "# Handoff"), False),
    ],
    ids=["whole", "no heading", "all ticked", "no branch", "quoted", "a comment", "a later title"],
)
def test_a_row_from_the_head_alone_is_the_row_from_the_whole_file(repo, change, is_skimmed):
    path = checkpoint(repo, "Export")
    path.write_text(path.read_text().replace(*change))
    source, candidate = registry.source("checkpoint"), Candidate(str(path), repo.root)
    skimmed, whole = source.read_for_row(candidate, repo.project), source.read(candidate, repo.project)
    assert (not skimmed.items) == is_skimmed
    assert len({build_row("", content, source, candidate, repo.project) for content in (skimmed, whole)}) == 1


def test_an_entry_is_read_once_until_its_file_changes_even_unseen_in_size_and_time(repo, scan):
    path = repo.write("HANDOFF.md", UNDATED)
    time.sleep(0.1)  # A file that is fresher is never trusted.
    catalog, (row,) = Catalog(repo.project), scan().rows
    assert catalog.load(row) is catalog.load(row)
    before = path.stat()
    path.write_text(UNDATED.replace("Cap", "Log"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    time.sleep(0.1)
    assert [item.text for item in catalog.load(row).items_in(Section.REMAINING)] == ["Log the retries"]
