from dataclasses import replace

from bearings.catalog.catalog import Catalog
from bearings.model.item import State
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
        await driver.click("One item a line")
        await driver.type([*"- a", "enter", *" b", "enter", "c", "ctrl+s"])
    checkpoint = written(repo, driver)
    assert (checkpoint.title, checkpoint.overview.next_action, checkpoint.location.branch) == ("[/a]", "Go", "main")
    assert [task.markdown for task in checkpoint.items] == ["a\n  b", "c"]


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
