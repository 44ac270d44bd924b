import shutil

import pytest

from bearings.catalog.catalog import Catalog
from bearings.model.assessment import Mark
from bearings.model.errors import Unreadable
from bearings.model.item import Section
from bearings.resume import marks
from bearings.resume.assess import Assessor
from bearings.resume.brief import essentials
from bearings.resume.handover import prepare, reread
from tests.support.drift import SAVED, seed
from tests.support.entries import checkpoint
from tests.support.repo import write

NOTE = "# Export\n## Next steps\n- Quote in `src/writer.py`\n- Stream\n## Risks\n- Keep v1\n"


def assessed(repo):
    catalog = Catalog(repo.project)
    return Assessor(catalog).assess(catalog.scan().rows[0])


@pytest.fixture
def note(repo):
    seed(repo, "src/writer.py")
    return repo.write("HANDOFF.md", NOTE, at=SAVED)


def test_nothing_is_new_when_nothing_has_happened(repo, note):
    assert reread(repo.project, assessed(repo)).new_warnings == ()


def test_a_blocker_added_meanwhile_reaches_the_agent(repo, note):
    seen = assessed(repo)
    note.write_text(f"{NOTE}## Blockers\n- No ledger\n")
    assert "No ledger" in reread(repo.project, seen).brief("Stream")


def test_a_file_deleted_meanwhile_is_a_new_warning(repo, note):
    seen = assessed(repo)
    (repo.root / "src/writer.py").unlink()
    handover = reread(repo.project, seen)
    assert [warning.code for warning in handover.new_warnings] == ["file-missing"]
    assert "file-missing" in handover.brief("Stream")


def test_a_note_deleted_meanwhile_is_not_handed_over(repo, note):
    seen = assessed(repo)
    note.unlink()
    with pytest.raises(Unreadable, match="gone"):
        reread(repo.project, seen)


def test_two_windows_that_mark_at_once_lose_nothing(repo, note):
    one, other = assessed(repo), assessed(repo)
    quote, _, risk = (each.key for each in one.items)
    marks.settle(repo.project, one, [quote, risk], Mark.DONE)
    marks.edit(repo.project, other, quote, "Quote tabs")
    marks.add(repo.project, other, "Mind the totals", Section.RISKS)
    fresh = reread(repo.project, one).there
    assert [(each.item.text, each.mark) for each in fresh.items if each.mark] == [
        ("Quote tabs", "done"),
        ("Mind the totals", "added"),
        ("Keep v1", "done"),
    ]
    assert essentials(fresh, "Stream").risks == ["Mind the totals"]


def test_the_brief_is_for_the_place_where_the_agent_starts(repo):
    other = repo.add_worktree("pdf", "feature/pdf")
    place = f"branch: feature/pdf\nworktree: {other.root}\nworking_dir: {other.root}"
    other.write("HANDOFF.md", f"---\n{place}\n---\n{NOTE}")
    seen = assessed(repo)
    assert len([finding for finding in seen.findings if finding.code.endswith("-mismatch")]) == 3
    assert [finding.fix for finding in seen.mismatches] == [f"cd {other.root}"]
    assert "mismatch" not in prepare(repo.project, seen).brief("Stream")
    assert prepare(repo.project, seen, here=True).brief("Stream").count("-mismatch") == 1


def test_a_branch_that_is_gone_is_not_also_a_mismatch(repo):
    checkpoint(repo, "Export", branch="feature/gone")
    text = prepare(repo.project, assessed(repo)).brief(None)
    assert "(branch-gone)" in text and "mismatch" not in text and "(`main` is checked out)" in text


def test_a_note_that_both_worktrees_have_is_handed_over_in_its_branchs(repo):
    repo.commit("Pause", {"HANDOFF.md": f"---\nbranch: feature/pdf\n---\n{NOTE}"})
    other = repo.add_worktree("pdf", "feature/pdf")
    seen = assessed(repo)
    seen = marks.settle(repo.project, seen, [seen.items[-1].key], Mark.DROPPED)
    text = reread(repo.project, seen).brief("Stream")
    assert f"Directory: `{other.root}`" in text and "mismatch" not in text and "Keep v1" not in text


def test_a_worktree_that_was_deleted_meanwhile_is_no_place_to_start(repo):
    other = repo.add_worktree("pdf", "feature/pdf")
    checkpoint(repo, "Export", branch="feature/pdf")
    seen = assessed(repo)
    shutil.rmtree(other.root)
    assert reread(repo.project, seen).there.directory == str(repo.root)


def test_a_note_outside_the_project_is_read_again_too(repo, tmp_path):
    path, catalog = write(tmp_path / "notes.md", NOTE), Catalog(repo.project)
    seen = Assessor(catalog).assess(catalog.open_path(path))
    path.write_text(f"{NOTE}- Mind the totals\n")
    assert "Mind the totals" in reread(repo.project, seen).brief("Stream")


def test_the_preview_is_the_brief_with_its_size_and_what_a_hook_would_cut(repo):
    checkpoint(repo, "Export", remaining=[f"Task {number} {'and so on ' * 20}" for number in range(60)])
    handover = prepare(repo.project, assessed(repo))
    preview = handover.preview("Start 😀")
    assert (preview.text, preview.size) == (handover.proceed("Start 😀"), len(preview.text) + 1)
    assert preview.size > preview.limit and "Pending Work" in preview.cut and "Handoff Risks" not in preview.cut
    assert handover.preview("Start", limit=20_000).cut == ()
