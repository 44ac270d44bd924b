from bearings.model.assessment import Mark
from bearings.model.item import Section
from bearings.resume import marks, resolve
from bearings.state import log
from bearings.tui.screens.log import LogScreen
from tests.support.driving import Host, driving


def reading(repo):
    return driving(Host(LogScreen(repo.project)), (80, 24))


async def test_records_come_newest_first_under_their_totals(repo, saved):
    assessment = saved().assess()
    resolve.view(repo.project, assessment)
    resolve.view(repo.project, assessment)
    resolve.proceed(repo.project, assessment, "Mind the commas")
    async with reading(repo) as driver:
        assert all(total in driver.lines[2] for total in ("1 continued", "2 viewed", "0 ignored"))
        assert "2026-06-09 16:00  ➜ continued  Export invoices" in driver.lines[5]
        assert "→ Mind the commas" in driver.lines[6]
        await driver.press("j", "enter")
        assert '"resolution": "viewed"' in driver.text


async def test_an_empty_log_says_what_fills_it(repo):
    async with reading(repo) as driver:
        await driver.press("enter", "j")
        assert "Nothing yet" in driver.text


async def test_strange_records_are_listed_and_damaged_lines_named(repo):
    log.append(repo.project.key, {"schema": 9, "resolution": ["new"], "at": 5, "title": "[/b]\ud800", "verdict": {}})
    with log.log_path(repo.project.key).open("a") as file:
        file.write('{"torn')
    async with reading(repo) as driver:
        assert "[/b]\ufffd" in driver.text and "1 line could not be read: 2" in driver.text


async def test_each_mark_is_put_in_words(repo, saved):
    project, entry = repo.project, saved().assess()
    first, second = ([each.key] for each in entry.left)
    entry = marks.undo(project, marks.settle(project, entry, first, Mark.DONE), first)
    entry = marks.edit(project, marks.settle(project, entry, first, Mark.DROPPED), *second, text="[/b] it")
    marks.add(project, marks.edit(project, entry, *second, section=Section.RISKS), "No key", Section.BLOCKERS)
    async with reading(repo) as driver:
        assert [line.strip("▌ ").partition(" · ")[0] for line in driver.lines[6:18:2]] == [
            "Added to Blockers: No key",
            "Moved to Handoff Risks: Add a header row",
            "Reworded to [/b] it, from Add a header row",
            "Dropped: Quote line breaks",
            "Undid the last mark on: Quote line breaks",
            "Done: Quote line breaks",
        ]
