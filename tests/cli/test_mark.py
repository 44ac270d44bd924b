"""Marks from end to end: made with `mark`, and seen in `show`, the brief and a saved checkpoint."""

import shutil

import pytest

from bearings.state import log
from tests.support.repo import write

NOTE = """# Export invoices
## Next steps
- Quote line breaks
- Stream big exports
## Blockers
- No sample ledger
## Risks
- Keep the old exporter until March
"""


@pytest.fixture
def note(repo):
    return repo.write("HANDOFF.md", NOTE)


@pytest.fixture
def item(bearings, note):
    def item(words, ref="HANDOFF.md"):
        return next((each for each in bearings("show", ref, "--json").json["items"] if words in each["text"]), None)

    return item


@pytest.fixture
def mark(bearings, item):
    def mark(words, *flags):
        done = bearings("mark", "HANDOFF.md", item(words)["key"], *flags)
        assert done.exit_code == 0, done.stderr
        return done

    return mark


def test_marks_reach_the_brief_and_never_the_note(bearings, note, mark):
    mark("Quote", "--done"), mark("March", "--drop"), mark("Stream", "--text", "Stream exports over 1 GB")
    bearings("mark", "1", "--add", "The ledger closes on Friday", "--section", "risks")
    brief = bearings("continue", "1", "--item", 2, "--yes").stdout
    assert "start with:\n- Stream exports over 1 GB" in brief and "Friday (added by the person)" in brief
    assert "Quote" not in brief and "March" not in brief and "1 done" in brief and "1 dropped" in brief
    assert note.read_text() == NOTE
    assert len(bearings("show", "--json").json["checkpoint"]["remaining"]) == 2


def test_a_marked_item_stays_in_sight_below_the_open_ones_with_its_key_and_number(bearings, item, mark):
    key = item("Quote")["key"]
    assert mark("Quote", "--done", "--json").json["items"] == [item("Quote")]
    shown = bearings("show").stdout
    assert shown.index("2. ○ Stream big exports") < shown.index(f"{key}  1. ✓ Quote line breaks  (you marked it done)")
    assert "1 left · 1 done" in shown


def test_the_log_says_what_was_marked(bearings, mark):
    mark("Quote", "--text", "Quote tabs")
    assert "marked     HANDOFF.md → edited: Quote line breaks → Quote tabs" in bearings("log").stdout


def test_undo_goes_back_one_mark_at_a_time(item, mark):
    mark("Quote", "--text", "Quote tabs", "--section", "risks"), mark("Quote", "--drop")
    seen = []
    for _ in range(2):
        mark("Quote", "--undo")
        seen.append(tuple(item("Quote")[key] for key in ("text", "section", "mark")))
    assert seen == [("Quote tabs", "risks", "edited"), ("Quote line breaks", "remaining", None)]


def test_an_added_item_can_be_marked_and_undone_away(bearings, item, mark):
    bearings("mark", "1", "--add", "[/bold] Mind \x1b[2J this", "--section", "remaining")
    assert "[/bold] Mind ␛[2J this" in mark("Mind", "--done").stdout
    mark("Mind", "--undo")
    assert item("Mind")["mark"] == "added"
    mark("Mind", "--undo")
    assert item("Mind") is None


def test_a_mark_outlives_other_edits_and_the_cache(note, item, mark, home):
    mark("Quote", "--done")
    note.write_text(NOTE.replace("- Quote line breaks", "- Sort the rows\n- **Quote** line breaks."))
    shutil.rmtree(home / ".cache")
    assert (item("line breaks")["mark"], item("Sort")["mark"], item("Sort")["lapsed"]) == ("done", None, None)


@pytest.mark.parametrize("reworded", ["Quote line breaks and tabs", "Escape newlines"])
def test_a_mark_lapses_and_says_so_when_its_own_text_changes(bearings, note, item, mark, reworded):
    mark("Quote", "--done")
    note.write_text(NOTE.replace("Quote line breaks", reworded))
    assert (item(reworded)["mark"], item(reworded)["lapsed"]) == (None, "done")
    assert "1 mark lapsed" in bearings("show").stdout
    mark(reworded, "--done")
    assert "lapsed" not in bearings("show").stdout


def test_the_item_that_takes_the_place_of_a_deleted_one_has_no_lapsed_mark(bearings, note, mark):
    note.write_text(NOTE.replace("Stream big exports", "Quote line numbers and breaks"))
    mark("Quote line breaks", "--done")
    note.write_text(note.read_text().replace("- Quote line breaks\n", ""))
    assert "lapsed" not in bearings("show").stdout


def test_another_worktrees_file_of_the_same_name_has_its_own_marks(repo, item, mark):
    other = repo.add_worktree("pdf", "feature/pdf").write("HANDOFF.md", NOTE.replace("Export", "Print"))
    mark("Quote", "--done")
    assert item("Quote", other)["mark"] is None


def test_dropping_the_last_blocker_ends_the_warning(bearings, note, mark):
    note.write_text(f"---\nstatus: blocked\n---\n{NOTE}")
    assert bearings("continue", "1", "--item", 1).exit_code == 3
    mark("ledger", "--drop")
    done = bearings("continue", "1", "--item", 1)
    assert done.exit_code == 0 and "ledger" not in done.stdout


def test_saving_applies_the_marks(bearings, mark):
    mark("Quote", "--done"), mark("March", "--drop"), mark("ledger", "--section", "risks")
    path = bearings("save", "--from", "1", "--remaining", "[x] Pick a dialect", "--json").json["path"]
    saved = bearings("show", path, "--json").json["checkpoint"]
    assert [task["text"] for task in saved["remaining"]] == ["Stream big exports"]
    assert saved["completed"] == ["Quote line breaks", "Pick a dialect"]
    assert (saved["risks"], saved["blockers"], "blockers" in saved["unrecorded"]) == (["No sample ledger"], [], False)


@pytest.mark.parametrize(
    ("arguments", "status", "advice"),
    [
        (("zzzz", "--done"), 1, "remaining   Quote line breaks"),
        (("KEY", "zzzz", "--drop"), 1, "no item with the key zzzz"),
        (("KEY", "--section", "ideas"), 2, "'remaining', 'decisions'"),
        (("KEY", "--undo"), 1, "no mark"),
        (("KEY", "--keep"), 1, "nothing to take back"),
        (("KEY", "--text", " "), 1, "needs some text"),
        (("KEY", "--done", "--drop"), 2, "Give one of"),
        (("KEY",), 2, "Give one of"),
        (("--done",), 2, "Give a KEY"),
        (("--add", "More"), 2, "remaining, decisions"),
        (("--add", "quote line breaks", "--section", "remaining"), 1, "there already"),
    ],
)
def test_a_bad_mark_says_what_is_right_and_records_nothing(bearings, repo, item, arguments, status, advice):
    key = item("Quote")["key"]
    done = bearings("mark", "1", *(key if word == "KEY" else word for word in arguments))
    assert (done.exit_code, done.stdout, log.read(repo.project.key).records) == (status, "", [])
    assert advice in done.stderr


def test_a_mark_that_cannot_be_written_is_an_error(bearings, item, monkeypatch, tmp_path):
    key = item("Quote")["key"]
    monkeypatch.setenv("XDG_STATE_HOME", str(write(tmp_path / "a-file", "")))
    done = bearings("mark", "1", key, "--done")
    assert (done.exit_code, done.stdout, "Nothing was recorded" in done.stderr) == (1, "", True)


@pytest.mark.parametrize("damage", [{"item": None}, {"mark": "snoozed"}, {"section": 7}, {"item": {"section": []}}])
def test_a_mark_that_is_not_understood_costs_only_itself(repo, item, mark, damage):
    mark("Quote", "--done")
    (record,) = log.read(repo.project.key).records
    log.append(repo.project.key, record | {"mark": None} | damage)
    assert item("Quote")["mark"] == "done"
