"""The commands: by key, by button and from the palette."""

import sys
import time
from contextlib import nullcontext

import pytest

from bearings.state import pending
from bearings.state.folders import state_home
from tests.support.invoicer import ago, checkpoint
from tests.support.repo import Repo, write


def resolutions(log):
    return [record["resolution"] for record in log()]


async def test_continue_logs_the_choice_and_leaves_with_the_brief(invoicer, bearings, log):
    async with bearings() as app:
        await app.click("Continue")
        assert "Branch mismatch" in app.text
        await app.press("1", "enter")
    assert resolutions(log) == ["continued"]
    assert log()[0]["direction"] in app.app.return_value.brief
    assert {"branch-mismatch", "files-changed"} <= set(log()[0]["findings"])


async def test_a_waiting_choice_shows_and_can_be_cancelled(invoicer, bearings, log):
    async with bearings() as app:
        await app.click("Export credit notes")
        await app.press("enter", "enter")
    async with bearings() as app:
        assert "Waiting for the next session: Export credit notes" in app.text
        await app.click("X cancel")
        assert "Waiting" not in app.text
    assert resolutions(log) == ["continued", "cancelled"]
    assert pending.waiting(invoicer.project.key, time.time()) == []


async def test_view_full_shows_the_text_and_is_logged(invoicer, bearings, log):
    async with bearings() as app:
        await app.click("View full")
        assert "Amounts stay in cents" in app.text
        await app.press("escape", "l")
        assert "viewed" in app.text
    assert resolutions(log) == ["viewed"]


async def test_ignore_moves_the_entry_to_history_and_the_same_button_undoes_it(invoicer, bearings, log):
    async with bearings() as app:
        await app.press("i")
        assert "History (1)" in app.text
        await app.click("Unignore")
        assert "History" not in app.text
    assert resolutions(log) == ["ignored", "unignored"]


async def test_an_ignored_entry_keeps_its_place_until_the_cursor_leaves_it(invoicer, bearings):
    async with bearings() as app:
        await app.press("i")
        assert "Export invoices" in app.sidebar[0] and "ignored" in app.sidebar[1]
        await app.press("j")
        assert app.selected == "Billing webhooks" and "Billing webhooks" in app.sidebar[0]
        await app.press("h")
        assert sum("Export invoices" in line for line in app.sidebar) == 1


async def test_a_log_that_cannot_be_written_is_an_error_and_no_success(invoicer, bearings):
    write(state_home() / "projects", "a file where a folder should be")
    async with bearings() as app:
        await app.press("i")
        assert str(state_home()) in app.notices
        assert "Ignored" not in app.notices
        assert "History" not in app.text


async def test_ignore_all_older_asks_first(invoicer, bearings, log):
    async with bearings() as app:
        await app.command("ignore all older")
        assert "Ignore 2 older entries?" in app.text
        await app.press("escape")
        assert log() == []
        await app.command("ignore all older")
        await app.press("y")
        assert "History (3)" in app.text


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("what changed", "Quote commas"),
        ("recap", "Recap"),
        ("survey", "Drop the tenant cache"),
        ("promote", "CLAUDE.md"),
        ("only stale", "1 of 4"),
    ],
)
async def test_the_palette_reaches_the_other_screens(invoicer, bearings, command, shown):
    async with bearings() as app:
        await app.command(command)
        assert shown in app.text


async def test_y_copies_the_brief_and_logs_nothing(invoicer, bearings, log):
    async with bearings() as app:
        await app.press("y")
        assert app.app.clipboard.startswith("## Session Continuity Context")
        assert "Keep the old export until March" in app.app.clipboard
    assert log() == []


async def test_e_opens_the_file_in_the_editor_and_shows_the_result(repo, bearings, monkeypatch, tmp_path):
    checkpoint(repo, "Editable")
    editor = write(tmp_path / "my editor.py", "import sys\nopen(sys.argv[1], 'a').write('- Written in the editor')")
    monkeypatch.setenv("VISUAL", f"{sys.executable} '{editor}'")
    async with bearings() as app:
        monkeypatch.setattr(app.app, "suspend", nullcontext)  # There is no terminal to hand over.
        await app.press("e")
        assert "Written in the editor" in app.text
        monkeypatch.setenv("VISUAL", "no-such-editor")
        await app.press("e")
        assert "$VISUAL (no-such-editor) failed" in app.notices


async def test_a_saved_checkpoint_becomes_the_selection(repo, bearings):
    async with bearings() as app:
        await app.press("s")
        await app.type("Fresh start")
        await app.press("ctrl+s")
        assert app.selected == "Fresh start"


async def test_p_switches_to_another_project(repo, bearings, tmp_path):
    other = Repo.init(tmp_path.resolve() / "ledger")
    checkpoint(other, "Close the books", at=ago(hours=1))
    async with bearings(at=other.root):
        pass
    async with bearings() as app:
        await app.press("p", "enter")
        assert "Bearings · ledger" in app.text
        assert app.selected == "Close the books"


async def test_an_action_that_cannot_be_taken_says_why(repo, bearings):
    reasons = {
        "c": "nothing to continue. Press s to save",
        "v": "nothing to view",
        "i": "nothing to ignore",
        "y": "nothing to copy",
        "e": "nothing to edit",
        "X": "No choice is waiting",
        "h": "History is empty",
        "/": "no entries to filter",
    }
    async with bearings() as app:
        await app.type("".join(reasons))
        assert [reason for reason in reasons.values() if reason not in app.notices] == []


async def test_a_dimmed_button_says_why(invoicer, bearings):
    async with bearings() as app:
        await app.press("i", "h")
        await app.click("Continue")
        assert "Select an entry in the list" in app.notices


async def test_copying_reads_the_entry_again_and_asks_about_what_is_new(repo, bearings, unwatched):
    path = checkpoint(repo, "Export", blockers="- No key")
    async with bearings() as app:
        path.write_text(path.read_text().replace("No key", "Legal says wait"))
        await app.press("y")
        assert "New blocker: Legal says wait" in app.text and app.app.clipboard == ""
        await app.press("y")
        assert "Legal says wait" in app.app.clipboard
