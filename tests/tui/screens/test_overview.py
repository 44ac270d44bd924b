import asyncio
import json
import os
import shutil
import threading

import pytest

from bearings.catalog import overview
from bearings.catalog.catalog import Catalog
from bearings.catalog.projects import open_project
from bearings.model.assessment import Mark
from bearings.resume.assess import Assessor
from bearings.resume.marks import settle
from bearings.tui.app import BearingsApp
from bearings.tui.screens.overview.screen import Overview
from tests.support.driving import Driver
from tests.support.invoicer import ago, checkpoint
from tests.support.repo import Repo, write

SMALL = (80, 24)


@pytest.fixture
def code(tmp_path):
    return tmp_path.resolve() / "code"


@pytest.fixture
def ledger(code):
    ledger = Repo.init(code / "ledger")
    checkpoint(ledger, "Close the books", remaining_work="- [ ] Post [/b] accruals\n- [ ] Lock", blockers="- No rates")
    checkpoint(ledger, "Import statements", at=ago(days=3))
    open_project(ledger.root)
    return ledger


def line_with(app, text):
    return next(line for line in app.lines if text in line)


async def test_a_folder_of_repositories_opens_on_their_work_and_enter_goes_to_the_thread(code, ledger, bearings):
    Repo.init(code / "clients/idle")
    async with bearings(at=code, size=SMALL) as app:
        assert "2 left  ? unknown" in line_with(app, "Close the books")
        assert "No rates" in line_with(app, "Blocker") and "Post [/b] accruals" in line_with(app, "Next")
        assert "nothing open" in line_with(app, "idle") and "1 blocked · 2 projects" in app.text
        await app.press("escape", "j", "enter")
        assert "Bearings · ledger" in app.text and app.selected == "Import statements"


async def test_a_worktree_has_its_own_heading_with_its_running_agent_and_is_gone_to(code, ledger, bearings, home):
    ledger.commit("Start", {"books.py": "1\n"})
    tree = ledger.add_worktree("ledger-tax", "feature/tax")
    checkpoint(tree, "Round the tax", branch="feature/tax")
    session = {"pid": os.getpid(), "sessionId": "busy-1", "cwd": str(tree.root)}
    write(home / f".claude/sessions/{os.getpid()}.json", json.dumps(session))
    async with bearings(at=code) as app:
        assert "● Claude Code running" in line_with(app, "ledger › ledger-tax")
        await app.click("Round the tax", times=2)
        assert app.app.screen.state.project.root == tree.root and app.selected == "Round the tax"


async def test_a_folder_with_entries_of_its_own_opens_on_those(code, ledger, bearings):
    write(code / "HANDOFF.md", "# Tidy the folder\n## Remaining Work\n- Archive old clones\n")
    for _ in ("found by a scan", "known from the last"):
        async with bearings(at=code) as app:
            await app.until(lambda: "Remaining Work" in app.text)
            assert app.selected == "Tidy the folder"


async def test_the_folder_itself_can_be_opened(code, ledger, bearings):
    async with bearings(at=code) as app:
        await app.press("f")
        assert "Where Bearings looked" in app.text


async def test_a_project_that_is_gone_is_one_line_and_is_not_gone_to(code, ledger, bearings):
    async with bearings() as app:
        await app.press("p", "escape")
        shutil.rmtree(ledger.root)
        await app.press("p", "G", "enter")
        assert "no longer there" in line_with(app, "✗ ledger") and "Close the books" not in app.text
        assert "all projects" in app.text


async def test_a_project_that_hangs_delays_no_other(code, ledger, bearings, monkeypatch):
    stuck, released, locate = Repo.init(code / "stuck"), threading.Event(), overview.locate
    monkeypatch.setattr(overview, "locate", lambda path: (path == stuck.root and released.wait()) or locate(path))
    async with BearingsApp(code).run_test(size=SMALL) as pilot:
        app = Driver(pilot)
        async with asyncio.timeout(20):
            while "2 left" not in app.text:
                await pilot.pause(0.02)
        assert "Looking…" in app.text
    released.set()


async def test_the_first_frame_has_the_last_known_threads_but_no_old_verdict(code, ledger, bearings, monkeypatch):
    async with bearings(at=code):
        pass
    monkeypatch.setattr(Overview, "_look", lambda self: None)
    async with bearings(at=code) as app:
        assert "2 left  …" in line_with(app, "Close the books") and "Post [/b] accruals" in app.text


async def test_finished_threads_make_room_and_older_ones_unfold(code, ledger, bearings):
    for number in range(4):
        checkpoint(ledger, f"Parcel {number:03}", at=ago(days=4 + number))
    catalog = Catalog(ledger.project)
    newest = Assessor(catalog).assess(catalog.scan().rows[0])
    settle(ledger.project, newest, [each.key for each in newest.left], Mark.DONE)
    async with bearings(at=code) as app:
        assert "Close the books" not in app.text and "2 older threads · 1 probably finished" in app.text
        await app.press("G", "enter")
        assert "Parcel 003" in app.text and "older thread" not in app.text


async def test_the_filter_keeps_the_threads_that_match(code, ledger, bearings):
    async with bearings(at=code) as app:
        await app.type("/statements ledger")
        assert "Import statements" in app.text and "Close the books" not in app.text
        await app.type("zz")
        assert "Nothing matches" in app.text
        await app.press("enter", "enter", "escape")
        assert "Close the books" in app.text


async def test_it_saves_first_when_asked_and_stays_if_that_is_abandoned(repo, ledger, bearings):
    async with bearings() as app:
        await app.press("p", "s", "escape")
        assert "all projects" in app.text
        await app.press("s", "x", "enter")
        assert app.selected == "Close the books"
    assert [row.title for row in Catalog(repo.project).scan().rows] == ["x"]


async def test_a_thread_of_the_open_project_is_selected_in_place(invoicer, bearings):
    async with bearings() as app:
        main = app.app.screen
        await app.press("p")
        await app.click("Tenant switch race", times=2)
        assert app.app.screen is main and app.selected == "Tenant switch race"
