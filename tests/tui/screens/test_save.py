from dataclasses import replace

from textual.events import Paste

from bearings.catalog.catalog import Catalog
from bearings.model.assessment import Mark
from bearings.model.item import State
from bearings.resume import marks
from bearings.tui.screens.save import SaveDialog
from tests.support.building import check, item
from tests.support.driving import Host, driving


def saving(repo, carry=None):
    return driving(Host(SaveDialog(repo.project, carry)), (80, 24))


def written(repo, driver):
    catalog = Catalog(repo.project)
    [path] = driver.app.results
    return catalog.load(catalog.open_path(path))


async def test_what_is_typed_reads_back(repo):
    async with saving(repo) as driver:
        await driver.type([*"[/a]", "tab", "down", *"Go"])
        await driver.click("Add a task")
        await driver.type([*"- a", "ctrl+j", "b", "enter", "c", "ctrl+s"])
    checkpoint = written(repo, driver)
    assert (checkpoint.title, checkpoint.overview.next_action, checkpoint.location.branch) == ("[/a]", "Go", "main")
    assert [task.markdown for task in checkpoint.items] == ["a\n  - b", "c"]


async def test_the_selected_entry_is_carried_with_what_the_form_does_not_show(repo, saved):
    remaining, checks = [item("remaining", "Quote", state=State.BLOCKED)], [check("pytest", "fail")]
    carry = saved(objective="Two\nlines", remaining=remaining, validation=checks).assess()
    async with saving(repo, carry) as driver:
        await driver.click("Quote")
        await driver.type(["end", "enter", "x", "ctrl+s"])
    checkpoint = written(repo, driver)
    assert checkpoint.overview.objective == "Two\nlines"
    items = [replace(each, path=None, line=None) for each in checkpoint.items]
    assert items == [*remaining, item("remaining", "x"), *checks]


async def test_a_check_that_passed_before_the_code_changed_is_not_carried_as_a_pass(repo, saved):
    entry = saved(validation=[check("pytest", "pass")])
    repo.commit("Rewrite the writer", {"writer.py": "2\n"})
    async with saving(repo, entry.assess()) as driver:
        await driver.press("ctrl+s")
    assert [each.check.result for each in written(repo, driver).items_in("validation")] == ["not_run"]


async def test_a_blank_form_drops_the_entry_and_keeps_what_was_typed(repo, saved):
    async with saving(repo, saved().assess()) as driver:
        await driver.type(["ctrl+k", *"New"])
        await driver.press("ctrl+n", "enter")
    checkpoint = written(repo, driver)
    assert (checkpoint.title, checkpoint.items, checkpoint.overview.next_action) == ("New", (), None)


async def test_it_needs_a_title_and_stays_open_if_it_cannot_write(repo):
    repo.write(".claude", "a file in the way")
    async with saving(repo) as driver:
        await driver.press("enter")
        assert "Give it a title" in driver.text
        await driver.press("x", "enter")
        assert "Give it a title" not in driver.text and "Not a directory" in " ".join(
            driver.text.replace("│", "").split()
        )
        assert driver.app.results == []


async def test_what_is_typed_outlasts_a_window_too_narrow_for_the_fields(repo):
    async with saving(repo) as driver:
        await driver.type("Kept")
        for width in (21, 20):
            await driver.press("ctrl+p")
            await driver.pilot.resize_terminal(width, 40)
            await driver.press("escape")
        await driver.press("ctrl+s")
    assert written(repo, driver).title == "Kept"


def texts(checkpoint, section):
    return [each.markdown for each in checkpoint.items_in(section)]


async def test_items_are_edited_added_ticked_and_removed_one_by_one(repo, saved):
    async with saving(repo, saved(remaining=["One", "Two", "Three", "Four"]).assess()) as driver:
        await driver.click("One")
        await driver.type(["end", *" more", "enter", *"[x] New", "down", "ctrl+d", "ctrl+t"])
        assert "✓ [x] Three" in driver.text
        await driver.type(["down", "enter", "enter", *"Cents", "enter", "backspace", "ctrl+s"])
    checkpoint = written(repo, driver)
    assert (texts(checkpoint, "remaining"), texts(checkpoint, "completed")) == (["One more", "Four"], ["New", "Three"])
    assert texts(checkpoint, "decisions") == ["Cents"]
    assert len(checkpoint.carried.new_keys) == 4


async def test_marks_are_applied_and_said_to_be(repo, saved):
    carry = saved(risks=["Rates change"]).assess()
    carry = marks.settle(repo.project, carry, [carry.left[0].key], Mark.DONE)
    carry = marks.settle(repo.project, carry, [carry.live("risks")[0].key], Mark.DROPPED)
    async with saving(repo, carry) as driver:
        assert "2 marks applied" in driver.text and "Rates change" not in driver.text
        await driver.press("ctrl+s")
    checkpoint = written(repo, driver)
    assert (texts(checkpoint, "completed"), texts(checkpoint, "risks")) == (["Quote line breaks"], [])


async def test_a_pasted_list_becomes_items(repo):
    async with saving(repo) as driver:
        await driver.type("x")
        await driver.click("Add a task")
        driver.app.post_message(Paste("- [ ] Quote\n    - commas\n- [x] Stream\n\n- Zip\n"))
        await driver.settle()
        assert "✓ - [x] Stream" in driver.text
        await driver.press("ctrl+s")
    checkpoint = written(repo, driver)
    assert (texts(checkpoint, "remaining"), texts(checkpoint, "completed")) == (
        ["Quote\n  - commas", "Zip"],
        ["Stream"],
    )


async def test_a_long_list_gets_its_fields_as_they_are_reached_and_is_saved_whole(repo, saved):
    steps = [f"Step {number}" for number in range(50)]
    async with saving(repo, saved(remaining=steps).assess()) as driver:
        await driver.type(["tab"] * 24)
        await driver.type(["x", "ctrl+s"])
    assert texts(written(repo, driver), "remaining") == [*steps[:20], "xStep 20", *steps[21:]]


async def test_removing_the_last_blocker_unblocks_it(repo, saved):
    async with saving(repo, saved(status="blocked", blockers=["No key"]).assess()) as driver:
        await driver.click("No key")
        await driver.press("ctrl+d", "ctrl+s")
    assert written(repo, driver).overview.status == "paused"


async def test_escape_asks_before_it_discards_what_was_typed(repo):
    async with saving(repo) as driver:
        await driver.press("x", "escape", "enter")
        assert driver.app.results == []
        await driver.press("escape", "y")
    assert driver.app.results == [None]


async def test_a_long_item_is_wrapped(repo, saved):
    async with saving(repo, saved(remaining=["Quote the fields " * 6 + "at last"]).assess()) as driver:
        assert "at last" in driver.text and "[x] before it" in driver.text
