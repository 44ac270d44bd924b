"""Live reload."""

from textual.events import AppFocus

from bearings.catalog.catalog import Catalog
from bearings.model.assessment import Mark
from bearings.resume import marks, resolve
from bearings.resume.assess import Assessor
from tests.support.invoicer import ago, checkpoint, many


async def test_a_new_entry_shows_up_and_the_selection_folds_and_scroll_stay(repo, bearings):
    many(repo, 30)
    async with bearings() as app:
        await app.press("G", "k", "k")
        await app.click("Remaining Work")
        before = app.lines
        checkpoint(repo, "Brand new", at=ago(minutes=1))
        await app.until(lambda: "31 entries" in app.text)
        assert app.text.replace("31 entries", "30 entries").splitlines() == before


async def test_an_edit_shows_and_the_summary_stays_scrolled(repo, bearings):
    steps = "\n".join(f"- [ ] Step {number}" for number in range(60))
    checkpoint(repo, "Long", remaining_work=steps)
    async with bearings() as app:
        await app.click("48 more")
        await app.press("G")
        checkpoint(repo, "Long", remaining_work=steps.replace("Step 58", "Step fifty-eight"))
        await app.until(lambda: "Step fifty-eight" in app.text)
        assert "Step 59" in app.text


async def test_deleting_the_selected_entry_selects_the_next(repo, bearings):
    paths = many(repo, 3)
    async with bearings() as app:
        await app.press("j")
        paths[1].unlink()
        await app.until(lambda: "Parcel 001" not in app.text)
        assert app.selected == "Parcel 002"


async def test_a_folder_that_did_not_exist_ends_the_empty_state_and_emptying_it_brings_that_back(repo, bearings):
    async with bearings() as app:
        path = checkpoint(repo, "First of all")
        await app.until(lambda: "Ship First of all" in app.text)
        assert app.selected == "First of all"
        path.unlink()
        await app.until(lambda: "No checkpoints or handoffs" in app.text)


async def test_a_git_switch_elsewhere_clears_the_mismatch(invoicer, bearings):
    async with bearings() as app:
        invoicer.git("switch", "--quiet", "feature/csv")
        await app.until(lambda: "✓ branch feature/csv" in app.text)
        assert "mismatch" not in app.text


async def test_a_commit_changes_the_verdict(invoicer, bearings):
    async with bearings("billing") as app:
        invoicer.commit("Retry the hooks", {"hooks.py": "2\n"})
        await app.until(lambda: "⚠ drifted" in app.lines[-2])


async def test_a_mark_from_elsewhere_shows_without_a_scan_and_an_ignore_with_one(repo, bearings, monkeypatch):
    checkpoint(repo, "Export", remaining_work="- [ ] Quote fields\n- [ ] Gzip it")
    checkpoint(repo, "Webhooks", at=ago(hours=9))
    catalog = Catalog(repo.project)
    newer, older = map(Assessor(catalog).assess, catalog.scan().rows)
    resolve.ignore(repo.project, older)  # The log is there before the app starts.
    async with bearings() as app:
        scanner = app.app.screen.scanner
        repo.write("HANDOFF.md", "# Taxes\n\n## Next steps\n- Round them\n", at=ago(days=2))
        await app.until(lambda: "Taxes" in app.text)  # So the watch is set.
        await app.settle()
        with monkeypatch.context() as patch:
            patch.setattr(scanner, "scan", lambda: None)
            marks.settle(repo.project, newer, [newer.left[0].key], Mark.DONE)
            await app.until(lambda: "1 done" in app.text)
        resolve.unignore(repo.project, older)
        await app.until(lambda: "Webhooks" in app.text)


async def test_coming_back_to_the_window_notices_an_uncommitted_edit(invoicer, bearings, unwatched):
    async with bearings("billing") as app:
        invoicer.write("hooks.py", "edited\n")
        app.app.post_message(AppFocus())
        await app.until(lambda: "⚠ drifted" in app.lines[-2])


async def test_an_entry_that_is_superseded_while_it_is_being_read_stays_selected(repo, bearings):
    checkpoint(repo, "Same work")
    async with bearings() as app:
        checkpoint(repo, "Same work", at=ago(minutes=1))
        await app.until(lambda: "1 earlier" in app.text)
        assert "▌superseded" in app.text
