import pytest

from bearings.catalog import threads
from bearings.catalog.catalog import Catalog
from bearings.catalog.row import Row
from bearings.catalog.signs import pack, signs_of
from bearings.model.checkpoint import Content, Original
from bearings.repo.project import locate
from tests.support.asking import run
from tests.support.entries import checkpoint, gsd_pause, journal

TO_DO = "## Next steps\n- Carry on with it\n"
BOXES = "## Tasks\n- [{}] Quote the line breaks\n- [ ] Stream the big ones\n- [ ] Gzip the output\n"


def note(name, title, body=TO_DO):
    return name, title, body


SAME = {
    "a citation": (note("retry-design", "Back-off"), note("b", "Jitter", f"See `retry-design.md`.\n{TO_DO}")),
    "a ticket": (note("a", "ENG-7: back-off"), note("b", "Jitter (ENG-7)")),
    "a ticket's folder": (note("ENG-7/a", "Back-off"), note("ENG-7/b", "Jitter")),
    "a title but for the session": (note("a", "Export, session 2"), note("b", "Export - session 3 complete")),
    "a name": (note("2026-06-07-uploads", "Back-off"), note("2026-06-08-uploads", "Jitter")),
    "a plan": (note("a", "Back-off", f"`retry-plan.md`\n{TO_DO}"), note("b", "Jitter", f"docs/retry-plan.md\n{TO_DO}")),
    "more ticks": (note("a", "Writer", BOXES.format(" ")), note("b", "Streaming", BOXES.format("x"))),
    "the next step": (note("a", "Writer", "## Next\n- Compress big archives\n"), note("b", "Archives compressed")),
    "the next phase": (note("a", "Phase 4: tenants", "## Next\n- Phase 5\n"), note("b", "Phase 5: billing")),
    "Chinese": (note("a", "发票导出：编码"), note("b", "发票导出：编码与压缩")),
    "a circle": (note("egg", "Hens", f"hen-house.md\n{TO_DO}"), note("hen-house", "Coops", f"egg.md\n{TO_DO}")),
}
APART = {
    "a folder": (note("shop/a", "Back-off"), note("shop/b", "Fonts")),
    "other tickets": (note("ENG-7/a", "Back-off"), note("ENG-8/b", "Back-off", f"See ENG-7/a.md\n{TO_DO}")),
    "a title of any note": (note("a", "Session handoff"), note("b", "Session handoff")),
    "the project's name": (
        note("a", "Invoicer handoff", "## Next\n- Back off"),
        note("b", "Invoicer: status", "## Next\n- Embed fonts"),
    ),
    "a reused number": (note("a", "Sprint 4: tenants"), note("b", "Sprint 4: fonts")),
    "alike titles": (note("a", "Export invoices as CSV"), note("b", "Export invoices as PDF")),
    "a README": (note("a", "Back-off", f"README.md CLAUDE.md\n{TO_DO}"), note("b", "Fonts", f"README.md\n{TO_DO}")),
    "the file before": (note("retry", "Back-off"), note("b", "Fonts", f"**Continues from**: retry.md\n{TO_DO}")),
    "the file before, named twice": (
        note("retry", "Back-off"),
        note("b", "Fonts", f"**Previous handoff**: retry.md\n\nUntracked: retry.md\n{TO_DO}"),
    ),
    "a template's boxes": (note("a", "Writer", BOXES.format(" ")), note("b", "Fonts", BOXES.format(" "))),
    "one name in two folders": (note("auth/research", "Tokens"), note("billing/research", "Refunds")),
}


@pytest.fixture
def listed(handoff, scan):
    """The rows of notes given oldest first."""

    def listed(*notes):
        for hours, (name, title, body) in enumerate(reversed(notes), 1):
            handoff(name, title, hours, body)
        return scan().rows

    return listed


@pytest.mark.parametrize("sign", SAME)
def test_notes_of_one_work_are_a_thread_and_the_later_supersedes(listed, sign):
    later, earlier = listed(*SAME[sign])
    assert (later.thread, later.follows, later.thread_size) == (earlier.thread, earlier.key, 2)
    assert (later.history, earlier.history, earlier.superseded_by) == (None, "superseded", later)


@pytest.mark.parametrize("trap", APART)
def test_what_says_little_keeps_notes_apart(listed, trap):
    later, earlier = listed(*APART[trap])
    assert (later.thread == earlier.thread, earlier.history) == (False, None)


def test_where_every_note_names_the_one_before_a_shared_word_does_not_join_them(listed):
    topics = ["Ledger fonts", "Ledger refunds", "Webhook refunds", "Webhook retries", "Upload retries", "Upload limits"]
    names = [topic.split()[0][:3] + topic.split()[1][:3] for topic in topics]
    bodies = [f"**Continues from**: {name}.md\n{TO_DO}" for name in ["kickoff", *names]]
    assert len({row.thread for row in listed(*zip(names, topics, bodies, strict=False))}) == len(topics)


def test_a_note_without_a_ticket_does_not_join_two_tickets(listed):
    rows = listed(
        note("grants", "ENG-7: grants"),
        note("ports", "Indexes", f"From grants.md\n{TO_DO}"),
        note("c", "ENG-8: certificates", f"From ports.md\n{TO_DO}"),
    )
    assert [row.history for row in rows] == [None, None, "superseded"]


def test_two_notes_that_only_cite_a_third_do_not_hide_each_other(listed):
    cites = f"From audit.md\n{TO_DO}"
    rows = listed(note("audit", "Audit"), note("a", "Fonts", cites), note("b", "Tenants", cites))
    assert [row.history for row in rows] == [None, None, "superseded"]


def test_a_thread_keeps_its_id_as_it_grows(repo, scan):
    checkpoint(repo, "Export", hours=3)
    (first,) = scan().rows
    checkpoint(repo, "Export", hours=1)
    assert {row.thread for row in scan().rows} == {first.thread}


def test_gsd_and_the_journal_never_share_a_thread(repo, scan):
    gsd_pause(repo, hours=2)
    journal(repo, scan().rows[0].title)
    assert len({row.thread for row in scan().rows}) == 2


def test_a_row_opened_by_itself_has_its_thread(repo, scan):
    paths = [checkpoint(repo, "Export", hours=hours) for hours in (1, 2, 3)]
    checkpoint(repo, "Fonts")
    catalog = Catalog(repo.project)
    assert [row.path for row in catalog.thread(catalog.open_path(paths[1]))] == list(map(str, paths))
    remembered = next(row for row in scan().rows if row.title == "Export")
    assert len(Catalog(repo.project).thread(remembered)) == 3


def test_cached_threads_follow_a_change(repo, scan, monkeypatch):
    monkeypatch.setattr(threads, "_WORTH_CACHING", 0)
    checkpoint(repo, "Export", hours=2)
    path = checkpoint(repo, "Fonts", hours=1)
    assert [row.history for row in scan().rows] == [None, None]
    path.write_text(path.read_text().replace("Fonts", "Export"))
    assert [row.history for row in scan().rows] == [None, "superseded"]


def test_each_note_is_weighed_against_only_a_few(repo, monkeypatch):
    weighed = []
    weight = threads._Source._weight
    monkeypatch.setattr(threads._Source, "_weight", lambda *pair: weighed.append(pair) or weight(*pair))
    content = Content(original=Original("Plan: export-plan.md\n## Next\n- Phase 2\n"))
    signs = pack(signs_of(content, "Phase 1: export", "/a.md", "shop"))
    rows = [Row(key=f"s\0/{n}.md\0", id="", source="s", title="", saved=-n, signs=signs) for n in range(500)]
    assert len(threads.links_of(rows, repo.project)) == 499
    assert len(weighed) < 5 * len(rows)


def test_a_checkpoint_saved_from_another_sources_note_supersedes_it_wherever_the_project_lies(repo, handoff):
    original = handoff("a", "Back-off", 5).relative_to(repo.root)
    assert run(repo, "save", "Something else", "--from", str(original)).exit_code == 0
    moved = repo.root.rename(repo.root.with_name("moved"))
    assert [row.history for row in Catalog(locate(moved)).scan().rows] == [None, "superseded"]
    assert Catalog(locate(moved)).open_path(moved / original).superseded_by.title == "Something else"
