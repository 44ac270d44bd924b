import pytest

from bearings.catalog import refs
from bearings.catalog.catalog import Catalog
from bearings.catalog.match import by_title
from bearings.model.errors import Unreadable
from bearings.sources import registry
from tests.support.entries import checkpoint, gsd_pause, journal

HANDOFF = "# {}\n\n## Done\n- The back-off\n\n## Next steps\n- Cap the retries\n"


@pytest.fixture
def find(repo):
    def find(ref):
        catalog = Catalog(repo.project)
        return refs.find(catalog, catalog.scan(), str(ref))

    return find


def test_an_id_a_path_and_a_number_name_the_same_entry(repo, find):
    checkpoint(repo, "Newer", hours=1)
    path = checkpoint(repo, "Older", hours=2)
    assert {find(ref).title for ref in (path.stem, path, path.relative_to(repo.root), 2)} == {"Older"}


def test_titles_outrank_content_and_then_the_newest_wins(repo, find):
    checkpoint(repo, "Billing", hours=1, notes="After the export.")
    checkpoint(repo, "Export invoices", hours=2)
    checkpoint(repo, "Export credits", hours=3)
    assert find("EXPORT").title == "Export invoices"
    assert find("after export").title == "Billing"


def test_no_match_suggests_near_ones(repo, find):
    checkpoint(repo, "Export invoices")
    with pytest.raises(refs.NotFound) as refusal:
        find("exprot invoices")
    assert [row.title for row in refusal.value.rows] == ["Export invoices"]


def test_no_match_mentions_what_could_not_be_searched(repo, find):
    checkpoint(repo, "Export invoices")
    repo.write("HANDOFF.md", b"\x00\x01\x89" * 40)
    with pytest.raises(refs.NotFound, match="in a file that cannot be read"):
        find("refunds")


def test_a_number_past_the_end_matches_no_text(repo, find):
    checkpoint(repo, "Export")
    with pytest.raises(refs.NotFound):
        find(6)


def test_a_shared_id_is_this_worktrees_or_else_a_question(repo, find):
    for name in ("a", "b"):
        repo.add_worktree(name, name).write(".claude/checkpoints/notes.md", HANDOFF.format(f"In {name}"))
    with pytest.raises(refs.Ambiguous) as refusal:
        find(find("In a").id)
    assert len(refusal.value.rows) == 2
    repo.write(".claude/checkpoints/notes.md", HANDOFF.format("Ours"))
    assert find(find("In a").id).title == "Ours"


def test_a_journal_id_never_touches_planning(repo, monkeypatch):
    gsd_pause(repo)
    path = journal(repo, "Tenants")
    monkeypatch.setattr(type(registry.source("gsd")), "find", lambda *_: pytest.fail("GSD was consulted"))
    assert refs.direct(Catalog(repo.project), f"{path.parent.name}/{path.stem}").path == str(path)


def test_a_file_opened_by_path_knows_that_it_is_superseded(repo):
    checkpoint(repo, "Export", hours=1)
    assert Catalog(repo.project).open_path(checkpoint(repo, "Export", hours=2)).history == "superseded"


def test_naming_an_unreadable_file_gives_its_reason(repo, find):
    path = repo.write(".claude/checkpoints/20260609-010101-bad.md", b"\0" * 99)
    for ref in (path, path.stem):
        with pytest.raises(Unreadable, match="binary"):
            find(ref)


def test_the_filter_forgives_a_typo_only_when_nothing_matches_exactly(repo, scan):
    checkpoint(repo, "Webhook retries", hours=1)
    checkpoint(repo, "Webhooks", hours=2, branch="feature/billing")
    rows = scan().rows
    assert [row.title for row in by_title(rows, "webhooks")] == ["Webhooks"]
    assert [row.title for row in by_title(rows, "biling")] == ["Webhooks"]
    assert by_title(rows, "zebra") == []
