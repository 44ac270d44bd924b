from datetime import timedelta

import pytest

from bearings.catalog.catalog import Catalog
from bearings.catalog.timeline import later, previous, timeline
from tests.support.entries import checkpoint


def handoff(*tasks, bullet="-"):
    return "# Export\n\n## Next steps\n" + "".join(f"{bullet} {task}\n" for task in tasks)


@pytest.fixture
def opened(repo):
    def opened(place=0):
        catalog = Catalog(repo.project)
        return catalog, catalog.scan().rows[place]

    return opened


@pytest.fixture
def commit(repo, now):
    return lambda hours, subject, files: repo.commit(subject, files, at=now - timedelta(hours=hours))


def tasks(note):
    return [item.text for item in note.checkpoint.items]


def test_a_threads_notes_know_their_neighbours(repo, opened):
    paths = [str(checkpoint(repo, "Export", hours=hours)) for hours in (3, 2, 1)]
    assert previous(*opened(0)).row.path == paths[1]
    assert previous(*opened(2)) is None
    assert [note.path for note in later(*opened(2))] == paths[1:]


def test_the_note_before_a_file_edited_in_place_is_its_last_other_version(repo, opened, commit):
    commit(9, "First", {"HANDOFF.md": handoff("Quote line breaks")})
    assert previous(*opened()) is None
    commit(5, "Second", {"HANDOFF.md": handoff("Stream big exports")})
    commit(4, "Format", {"HANDOFF.md": handoff("Stream big exports", bullet="*")})
    earlier = previous(*opened())
    assert (tasks(earlier), earlier.commit.subject, earlier.row) == (["Quote line breaks"], "First", None)
    repo.write("HANDOFF.md", handoff("Gzip the output"))
    assert tasks(previous(*opened())) == ["Stream big exports"]


def test_an_old_version_that_is_no_text_is_passed_over(repo, opened, commit):
    commit(9, "First", {"HANDOFF.md": handoff("Quote line breaks")})
    commit(8, "Huge", {"HANDOFF.md": "word " * 500_000})
    commit(5, "Mended", {"HANDOFF.md": handoff("Stream big exports")})
    assert tasks(previous(*opened())) == ["Quote line breaks"]


def test_an_untracked_file_has_no_versions(repo, opened):
    repo.write("HANDOFF.md", handoff("Quote line breaks"))
    assert previous(*opened()) is None


def test_a_timeline_has_the_commits_between_the_notes_and_the_work_left_at_each(repo, opened, commit):
    commit(9, "First", {"HANDOFF.md": handoff("Quote line breaks", "Stream big exports")})
    commit(7, "Quote line breaks", {"writer.py": "1\n"})
    commit(5, "Second", {"HANDOFF.md": handoff("Stream big exports")})
    commit(1, "Afterwards", {"writer.py": "2\n"})
    stops = timeline(*opened())
    assert [(stop.left, [each.subject for each in stop.commits]) for stop in stops] == [
        (2, []),
        (1, ["Quote line breaks", "Second"]),
    ]
