"""Reviewing in place: marks, evidence, dropped items, and going to an item's line."""

import sys
from contextlib import nullcontext

import pytest

from bearings.state.log import log_path
from tests.support.invoicer import ago, checkpoint
from tests.support.repo import write

TASKS = "- [ ] Stream big exports\n- [ ] Gzip the output\n- [ ] Pick a dialect"


@pytest.fixture
def note(repo):
    return checkpoint(repo, "Export", remaining_work=TASKS, handoff_risks="- Keep the old export until March")


@pytest.fixture
def half_done(repo):
    """The first of its two items has been done since."""
    repo.commit("Start the writer", {"writer.py": "x = 1\n"}, at=ago(hours=5))
    checkpoint(repo, "Export", remaining_work="- [ ] Add `quote_field()` to `writer.py`\n- [ ] Gzip the output")
    code = "x = 1\n\n\ndef quote_field(value):\n    escaped = value.replace('a', 'b')\n    return f'<{escaped}>'\n"
    return repo.commit("Add quote_field to the writer", {"writer.py": code}, at=ago(hours=1))


@pytest.fixture
def thread(repo):
    """The later note has silently lost a risk and a task."""
    checkpoint(repo, "Export", at=ago(days=1), remaining_work=TASKS, handoff_risks="- Keep the old export until March")
    checkpoint(repo, "Export", remaining_work="- [ ] Stream big exports\n- [ ] Gzip the output")


def row(app, text):
    """The summary's last line that has `text`, since Next may quote it too."""
    return [line for line in app.summary if text in line][-1]


def marks(log):
    return [record["mark"] for record in log() if record["resolution"] == "marked"]


async def test_one_key_an_item_marks_a_list_in_place_and_never_touches_the_note(note, bearings, log):
    before = note.read_bytes()
    async with bearings() as app:
        await app.press("enter", "x", "minus")
        assert row(app, "Stream big").split()[:2] == ["✓", "1"] and row(app, "Stream big").endswith("done")
        assert row(app, "Gzip").endswith("dropped") and row(app, "Pick a dialect").startswith("▌")
        assert "1 left · 1 done · 1 dropped" in app.text and "1 left" in app.sidebar[1]
        assert "Next   item 3: Pick a dialect" in app.text
    assert (marks(log), note.read_bytes()) == (["done", "dropped"], before)


async def test_marks_outlast_a_restart_and_then_stand_below_what_is_left(note, bearings):
    async with bearings() as app:
        await app.press("enter", "x")
    async with bearings() as app:
        assert app.summary.index(row(app, "✓ 1 Stream")) > app.summary.index(row(app, "○ 3 Pick"))


async def test_a_click_on_the_sign_ticks_and_a_second_takes_the_tick_back(note, bearings, log):
    async with bearings() as app:
        await app.click("○ 2 Gzip")
        await app.click("✓ 2 Gzip")
        assert "3 left" in app.text
    assert marks(log) == ["done", None]


async def test_the_footer_has_the_keys_only_while_an_item_has_the_focus_and_they_can_be_clicked(note, bearings):
    async with bearings(size=(80, 24)) as app:
        assert "Review" in app.lines[-1] and "Done" not in app.lines[-1]
        await app.press("enter")
        assert all(key in app.lines[-1] for key in ("x Done", "- Drop", "w Reword", "m Move", "a Add", "c Continue"))
        await app.click("- Drop")
        assert "z Undo" in app.lines[-1] and "1 dropped" in app.text
        await app.press("g", "x")
        assert "Done" not in app.lines[-1] and "That key is for an item" in app.notices


async def test_undo_takes_back_the_marks_in_turn_and_then_says_that_there_are_none(note, bearings):
    async with bearings() as app:
        await app.press("enter", "x", "x", "z")
        assert "2 left · 1 done" in app.text and row(app, "Gzip").startswith("▌")
        await app.press("z", "z")
        assert "3 left" in app.text and "nothing to undo" in app.notices


async def test_undo_on_another_marked_item_takes_back_that_ones_mark(note, bearings):
    async with bearings() as app:
        await app.press("enter", "x", "x", "k", "k", "z")
        assert "○ 1 Stream" in app.text and "✓ 2 Gzip" in app.text


async def test_an_item_is_reworded_moved_and_added_and_typed_text_stays_text(note, bearings):
    async with bearings() as app:
        await app.press("enter", "w")
        await app.type([*" [/b]", "enter"])
        assert row(app, "Stream big exports [/b]").endswith("edited")
        await app.press("j", "m", "2")
        assert "Decisions (1)" in app.text and row(app, "Gzip").startswith("▌")
        await app.press("a", "shift+tab", "shift+tab")
        await app.type([*"No floats", "enter"])
        assert "Handoff Risks (2)" in app.text and row(app, "! No floats").endswith("added")
        await app.press("y")
        assert "No floats" in app.app.clipboard and "exports [/b]" in app.app.clipboard


async def test_a_mark_that_cannot_be_written_is_an_error_and_keeps_what_was_typed(repo, note, bearings):
    async with bearings() as app:
        log_path(repo.project.key).mkdir(parents=True)
        await app.press("enter", "x")
        assert "Nothing was recorded" in app.notices and "✓ 1" not in app.text
        await app.press("a")
        await app.type([*"Kept", "enter"])
        assert "Add an item" in app.text and "Kept" in app.text and "restore.jsonl" in app.text


async def test_a_mark_lapses_when_the_items_text_changes_and_says_so(repo, note, bearings):
    async with bearings() as app:
        await app.press("enter", "x")
        checkpoint(repo, "Export", remaining_work=TASKS.replace("big exports", "big exports in chunks"))
        await app.until(lambda: "was marked done, then its text changed" in app.text)
        assert "3 left" in app.text


async def test_marking_goes_on_past_the_preview_of_a_long_list(repo, bearings):
    checkpoint(repo, "Long", remaining_work="\n".join(f"- [ ] Step {name}" for name in "ABCDEFGHIJKL"))
    async with bearings(size=(80, 24)) as app:
        await app.press("enter", *"x" * 10)
        assert row(app, "Step K").startswith("▌") and "2 left" in app.sidebar[1]


async def test_what_is_probably_done_sorts_below_with_its_number_and_enter_shows_the_commit(half_done, bearings):
    async with bearings() as app:
        assert app.summary.index(row(app, "◑ 1 Add")) > app.summary.index(row(app, "○ 2 Gzip"))
        assert "1 left · 1 probably done" in app.text and f"probably done: {half_done[:7]}" in app.text
        await app.press("enter", "j")
        assert "↵ Diff" in app.lines[-1]
        await app.press("enter")
        assert "+ def quote_field(value):" in app.text


async def test_accepting_shows_the_items_first_and_is_undone_as_one(half_done, bearings, log):
    async with bearings() as app:
        await app.press("A")
        assert "Mark 1 item done?" in app.text and marks(log) == []
        await app.press("enter")
        assert "1 left · 1 done" in app.text
        await app.press("z")
        assert "1 left · 1 probably done" in app.text


async def test_when_all_that_is_left_is_probably_done_it_says_so_and_offers_ignore(half_done, bearings, log):
    async with bearings() as app:
        await app.press("enter", "minus")
        assert "Every item is probably done." in app.text and "probably done" in app.sidebar[1]
        await app.click("i ignores it")
    assert log()[-1]["resolution"] == "ignored"


async def test_a_dropped_item_is_taken_back_or_let_go(thread, bearings):
    async with bearings() as app:
        assert "Dropped since the last note  1 risk · 1 task" in app.text and "2nd of its thread" in app.text
        await app.click("Dropped since")
        await app.press("j")
        assert "+ Take back" in app.lines[-1] and "- Let go" in app.lines[-1]
        await app.press("plus", "minus")
        assert "Handoff Risks (1)" in app.text and row(app, "Keep the old").endswith("added")
        assert row(app, "Pick a dialect").endswith("let go") and "all let go" in app.text


async def test_view_full_of_a_dropped_item_shows_the_note_that_had_it(thread, bearings):
    async with bearings() as app:
        await app.click("Dropped since")
        await app.press("j", "v")
        assert "Keep the old export" in app.highlighted


async def test_view_full_opens_at_the_focused_items_line(repo, bearings):
    checkpoint(repo, "Far down", summary="A line.\n" * 200, remaining_work=TASKS, notes="More.\n" * 200)
    async with bearings() as app:
        await app.press("enter", "j", "v")
        assert app.highlighted == "○ Gzip the output"
        await app.press("r")
        assert app.highlighted.endswith("- [ ] Gzip the output")


async def test_e_opens_the_editor_at_the_focused_items_line(note, bearings, monkeypatch, tmp_path):
    editor = write(tmp_path / "editor.py", "import sys\nopen(__file__ + '.args', 'w').write(' '.join(sys.argv[1:]))")
    monkeypatch.setenv("EDITOR", f"{sys.executable} {editor}")
    async with bearings() as app:
        monkeypatch.setattr(app.app, "suspend", nullcontext)
        await app.press("enter", "j", "e")
    line = note.read_text().splitlines().index("- [ ] Gzip the output") + 1
    assert (tmp_path / "editor.py.args").read_text() == f"+{line} {note}"
