import errno
import hashlib
import os
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
import yaml

from bearings.agents.known import KNOWN
from bearings.agents.setup import install
from bearings.catalog.catalog import Catalog
from bearings.cli.documents.assessment import assessment as document_of
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Extra
from bearings.model.errors import BearingsError
from bearings.model.item import Section
from bearings.repo.project import locate
from bearings.resume.assess import Assessor
from bearings.save import git_snapshot
from bearings.save.draft import carry_forward
from bearings.save.write import save
from tests.support.building import check, checkpoint, item
from tests.support.repo import Repo

RELEASED = Path(__file__).parents[1] / "fixtures/release-0.1/checkpoint.md"
DRAFT = checkpoint(
    title="Tax lines",
    objective="Add tax lines to invoices",
    summary="The rate is modelled.",
    next_action="Round the totals",
    next_command="/build",
    next_command_reason="two tasks are open",
    remaining=[item("remaining", "Round the totals\n  - half up", state="in_progress"), "Print them"],
    validation=[check("Unit tests", command="pytest -q", result="pass", detail="4 passed")],
    completed=["Model the rate"],
    decisions=["Tax is per line"],
    risks=["Rates change in January"],
    files=["README.md"],
    recorded={"blockers"},
    extras=[Extra(title="Rates", text="Two apply.")],
)
WORDS = ("title", "objective", "summary", "next_action", "next_command", "next_command_reason", *Section)


def assessed(project, path):
    catalog = Catalog(project)
    return Assessor(catalog).assess(catalog.open_path(path))


def shown(saved):
    return document_of(Assessment(saved))["checkpoint"]


def words(saved):
    return {name: value for name, value in shown(saved).items() if name in WORDS}


def test_the_file_has_the_current_form(repo, now):
    repo.write("README.md", "# Invoicer\nNow with tax\n")
    path = save(repo.project, DRAFT, now)
    _, front, body = path.read_text().split("---\n", 2)
    front, head = yaml.safe_load(front), repo.git("rev-parse", "HEAD")

    assert path == repo.root / ".claude/checkpoints/20260609-160000-tax-lines.md"
    assert re.findall("^## (.*)", body, re.MULTILINE) == [
        *("Summary", "Current Objective", "Git Snapshot", "Progress State", "Decisions Made", "Validation State"),
        *("Remaining Work", "Blockers", "Next Command", "Handoff Risks", "Notes"),
    ]
    assert (front["status"], front["branch"], front["timestamp"]) == ("paused", "main", now)
    assert (front["files_modified"], front["last_commits"]) == (["README.md"], [f"{head[:7]} Start"])
    assert (front["commit"], front["worktree"]) == (head, str(repo.root))
    assert "- Status summary: 1 uncommitted file\n- Diff stat: 1 file changed, 1 insertion(+)" in body


@pytest.mark.parametrize("draft", [DRAFT, checkpoint(title="Bare", objective="Bare")], ids=["full", "bare"])
def test_it_reads_back_the_same_and_is_current_with_no_warning(repo, now, draft):
    repo.write("new.py", "x = 1\n")
    assessment = assessed(repo.project, save(repo.project, draft, now))
    assert words(assessment.checkpoint) == words(draft)
    assert (assessment.verdict, assessment.warnings, assessment.problems) == ("current", [], ())


@pytest.mark.parametrize("draft", [DRAFT, checkpoint(title="Bare", objective="Bare")], ids=["full", "bare"])
def test_it_can_be_edited_by_hand(repo, now, draft):
    repo.write("new.py", "x = 1\n")
    path = save(repo.project, draft, now)
    before = assessed(repo.project, path).checkpoint
    path.write_text(re.sub(r"(## Handoff Risks\n\n).*", r"\1- Added by hand", path.read_text()))
    after = assessed(repo.project, path)
    assert [(run.text, run.check.command, run.check.result) for run in after.checkpoint.items if run.check] == [
        (run.text, run.check.command, run.check.result) for run in draft.items if run.check
    ]
    changed = {"risks": ["Added by hand"], "validation": words(after.checkpoint)["validation"]}
    assert words(after.checkpoint) == words(draft) | changed
    assert (after.checkpoint.location.commit, after.checkpoint.references.hashes) == (
        before.location.commit,
        before.references.hashes,
    )
    assert shown(after.checkpoint)["unrecorded"] == [name for name in shown(before)["unrecorded"] if name != "risks"]
    assert (after.checkpoint.facts, after.warnings) == ({}, [])


def test_uncommitted_files_are_hashed_and_bearings_own_are_not_among_them(repo, now):
    for agent in KNOWN:
        install(repo.project, agent, user=False)
    save(repo.project, DRAFT, now)
    (repo.root / "README.md").unlink()
    repo.write("src/a b: #1.py", "x = 1\n")
    saved = assessed(repo.project, save(repo.project, DRAFT, now)).checkpoint
    assert saved.references.hashes == {"README.md": "", "src/a b: #1.py": hashlib.sha256(b"x = 1\n").hexdigest()}


def test_of_very_many_or_very_large_files_the_latest_are_listed_and_those_that_fit_are_hashed(repo, now, monkeypatch):
    monkeypatch.setattr(git_snapshot, "MOST_LISTED", 2)
    monkeypatch.setattr(git_snapshot, "HASHED_BYTES", 10)
    repo.write("generated", "x", at=now - timedelta(days=1))
    repo.write("large", "x" * 11), repo.write("small", "x")
    saved = assessed(repo.project, save(repo.project, DRAFT, now)).checkpoint
    assert (saved.references.uncommitted, list(saved.references.hashes)) == (("large", "small"), ["small"])
    assert "3 uncommitted files, 1 of them not listed" in saved.original.text


def test_it_is_saved_at_the_top_of_this_worktree_whatever_the_draft_says(repo, now):
    worktree = repo.add_worktree("elsewhere", "fix/a")
    (worktree.root / "src").mkdir()
    project = locate(worktree.root / "src")
    path = save(project, checkpoint(title="T", branch="other", commit="abc", uncommitted=["gone"]), now)
    saved = assessed(project, path).checkpoint
    assert path.parent == worktree.root / ".claude/checkpoints"
    assert (saved.location.branch, saved.location.working_dir, saved.references.uncommitted) == (
        "fix/a",
        str(project.cwd),
        (),
    )


def test_it_works_outside_git_with_no_commits_and_on_a_detached_head(repo, tmp_path, now):
    (tmp_path / "plain").mkdir()
    repo.git("switch", "--quiet", "--detach")
    projects = [locate(tmp_path / "plain"), Repo.init(tmp_path / "unborn").project, repo.project]
    saved = [assessed(project, save(project, DRAFT, now)).checkpoint for project in projects]
    assert [(each.location.branch, bool(each.location.commit)) for each in saved] == [
        (None, False),
        ("main", False),
        (None, True),
    ]


def test_when_git_gives_no_answer_the_words_are_saved_and_the_file_says_why(repo, now):
    (repo.root / ".git/index").write_text("damaged")
    assert "Status summary: not recorded, because git status failed" in save(repo.project, DRAFT, now).read_text()


@pytest.mark.parametrize(
    ("title", "slug"),
    [("../../Up: & away", "up-away"), ("請求書 CSV", "請求書-csv"), ("?!", "checkpoint"), ("長" * 300, "長" * 50)],
)
def test_any_title_gives_a_harmless_file_name(repo, now, title, slug):
    assert save(repo.project, checkpoint(title=title), now).name == f"20260609-160000-{slug}.md"


def test_saves_at_the_same_moment_never_overwrite_each_other(tmp_path, now):
    drafts = [checkpoint(title="Same", summary=f"Number {number}.") for number in range(12)]
    with ThreadPoolExecutor(12) as pool:
        paths = list(pool.map(lambda draft: save(locate(tmp_path), draft, now), drafts))
    assert all(draft.overview.summary in path.read_text() for draft, path in zip(drafts, paths, strict=True))
    assert len(list(paths[0].parent.iterdir())) == 12


def test_the_later_of_two_in_one_second_is_the_newer(repo, now):
    save(repo.project, checkpoint(title="Zebra"), now + timedelta(milliseconds=100))
    save(repo.project, checkpoint(title="Ant"), now + timedelta(milliseconds=200))
    assert [row.title for row in Catalog(repo.project).scan().rows] == ["Ant", "Zebra"]


def test_a_full_disk_is_an_error_and_leaves_no_file(repo, now, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BearingsError, match="checkpoints: the checkpoint could not be saved: No space"):
        save(repo.project, DRAFT, now)
    assert list((repo.root / ".claude/checkpoints").iterdir()) == []


def test_a_file_where_the_folder_belongs_is_an_error(repo, now):
    repo.write(".claude/checkpoints", "in the way")
    with pytest.raises(BearingsError, match="could not be saved"):
        save(repo.project, DRAFT, now)


def test_a_tracked_link_does_not_lead_it_out_of_the_project(repo, tmp_path, now):
    (tmp_path / "outside").mkdir()
    (repo.root / ".claude").symlink_to(tmp_path / "outside")
    repo.commit("Link")
    with pytest.raises(BearingsError, match="out of the project"):
        save(repo.project, DRAFT, now)
    assert list((tmp_path / "outside").iterdir()) == []


@pytest.mark.parametrize(
    ("draft", "complaint"), [({"title": " "}, "needs a title"), ({"summary": "x" * 2**21}, "2 MB")]
)
def test_what_could_not_be_read_back_is_refused(repo, now, draft, complaint):
    with pytest.raises(BearingsError, match=complaint):
        save(repo.project, checkpoint(DRAFT, **draft), now)
    assert not (repo.root / ".claude").exists()


def test_a_journals_personal_sections_are_not_carried_forward(repo, now):
    entry = repo.write(
        ".private-journal/2026-06-08/10-00-00-000001.md",
        f"""
        ## Feelings
        Weary of all this.
        ## Project Notes
        Session Handoff: main — Tax lines
        Issue: T-1
        Working dir: {repo.root}
        ## Remaining
        - Round the totals
        ## User Context
        They dislike mornings.
        """,
    )
    text = save(repo.project, carry_forward(assessed(repo.project, entry)), now).read_text()
    assert "- [ ] Round the totals" in text and "T-1" in text
    assert "Weary" not in text and "mornings" not in text


@pytest.mark.parametrize("encode", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16")])
def test_a_checkpoint_of_the_first_release_still_reads_exactly(repo, encode):
    path = repo.write(".claude/checkpoints/released.md", encode(RELEASED.read_text("utf-8")))
    saved = assessed(repo.project, path).checkpoint
    assert words(saved) == words(DRAFT) | {"decisions": ["Tax is per line", "none", "a\n## b\x1b"]}
    assert [(extra.title, extra.text) for extra in saved.extras] == [("Rates", "Two apply.")]
    assert list(saved.references.hashes) == ["tax.py"]
