import json
import os
import time
from dataclasses import replace
from datetime import timedelta

import pytest
from textual.events import Paste

from bearings.agents.clients import installed_agents, remember_use
from bearings.agents.connection import connections
from bearings.catalog.catalog import Catalog
from bearings.model.finding import Finding, Severity
from bearings.resume.assess import Assessor
from bearings.state import log, pending
from bearings.tui.screens.resume import ResumeDialog
from bearings.tui.widgets.reader import Reader
from tests.support.clock import NOW
from tests.support.driving import Host, driving
from tests.support.programs import StandIn
from tests.support.repo import write
from tests.support.transcripts import ordinary_session


def resuming(repo, assessment, item=None):
    return driving(Host(ResumeDialog(repo.project, assessment, item)), (80, 24))


def directions(repo):
    return [record["direction"] for record in log.read(repo.project.key).records]


def waiting(repo):
    return pending.waiting(repo.project.key, time.time())


@pytest.mark.parametrize(
    ("keys", "direction"),
    [
        ([], "Start with the quoting rules"),
        (["j", "j", "k"], "Quote line breaks"),
        (["2"], "Add a header row\n  - in bold"),
        (["down"] * 3, "make check"),
        ([*"fix jk 2"], "fix jk 2"),
        (["pagedown", *"jq 1"], "jq 1"),
        (["x", "up"], "make check"),
    ],
)
async def test_the_chosen_direction_is_logged_briefed_and_left_waiting(repo, saved, keys, direction):
    async with resuming(repo, saved().assess()) as driver:
        await driver.type([*keys, "enter"])
    [outcome] = driver.app.results
    assert direction.partition("\n")[0] in outcome.brief and outcome.launch is None
    assert directions(repo) == [choice.direction for choice in waiting(repo)] == [direction]


async def test_it_opens_on_the_item_that_enter_was_pressed_on(repo, saved):
    entry = saved(remaining=[f"Step {number}." for number in range(1, 60)])
    async with resuming(repo, entry.assess(), item=50) as driver:
        assert "▌Item 50" in driver.text
        await driver.press("enter")
    assert directions(repo) == ["Step 50."]


async def test_the_blocker_comes_first_when_it_is_blocked(repo, saved):
    async with resuming(repo, saved(status="blocked", blockers=["No API key"]).assess()) as driver:
        await driver.press("enter")
    assert directions(repo) == ["Clear the blocker: No API key"]


async def test_it_works_by_mouse(repo, saved):
    async with resuming(repo, saved().assess()) as driver:
        await driver.click("Quote line breaks")
        await driver.click("  Continue  ")
    assert directions(repo) == ["Quote line breaks"]


@pytest.mark.parametrize(("typed", "reason"), [("go on", "“go on” does not say where"), ("", "Say where")])
async def test_vague_words_are_refused_with_the_reason(repo, saved, typed, reason):
    async with resuming(repo, saved(next_action=None, next_command=None, remaining=[]).assess()) as driver:
        await driver.type([*typed, "enter"])
        assert reason in driver.text
    assert driver.app.results == directions(repo) == []


async def test_a_warning_shows_its_fix_and_does_not_forbid(repo, saved):
    repo.git("switch", "-c", "feature/csv")
    entry = saved()
    repo.git("switch", "main")
    async with resuming(repo, entry.assess()) as driver:
        assert "saved on feature/csv, you are on main" in driver.text and "$ git switch feature/csv" in driver.text
        await driver.press("enter")
    assert "branch-mismatch" in log.read(repo.project.key).records[0]["findings"]


async def test_a_crowded_dialog_keeps_every_part_at_80_by_24(repo, saved, home):
    StandIn(home, "claude")
    assessment = saved(where=repo.add_worktree("csv", "feature/csv")).assess()
    assessment = replace(assessment, findings=(Finding("old", Severity.WARNING, "Too old " * 15, "git log"),) * 9)
    async with resuming(repo, assessment) as driver:
        await driver.click("here, invoicer")
        await driver.type([*"ok", "enter"])
        for part in (
            "9 warnings",
            "Next command",
            "Your own words",
            "Work in",
            "Claude Code",
            "does not say",
            "Cancel",
        ):
            assert part in driver.text


@pytest.mark.parametrize(("clicks", "folder"), [([], "csv"), (["here, invoicer"], "invoicer")])
async def test_the_choice_waits_in_the_entrys_worktree_unless_told_here(repo, saved, clicks, folder):
    async with resuming(repo, saved(where=repo.add_worktree("csv", "feature/csv")).assess()) as driver:
        for text in clicks:
            await driver.click(text)
        await driver.press("enter")
    assert [choice.worktree for choice in waiting(repo)] == [str(repo.root.parent / folder)]


@pytest.mark.parametrize(("click", "tabs"), [("here, invoicer", 0), ("print the brief", 0), ("", 1), ("", 3), ("", 4)])
async def test_typing_reaches_the_own_words_wherever_the_focus_is(repo, saved, home, click, tabs):
    StandIn(home, "claude")
    async with resuming(repo, saved(where=repo.add_worktree("csv", "feature/csv")).assess()) as driver:
        if click:
            await driver.click(click)
        await driver.type([*["tab"] * tabs, *"fix jk 2", "enter"])
    assert directions(repo) == ["fix jk 2"]


async def test_on_an_option_space_changes_it_and_a_paste_goes_to_the_words(repo, saved):
    async with resuming(repo, saved(where=repo.add_worktree("csv", "feature/csv")).assess()) as driver:
        await driver.press("tab", "space")
        driver.app.post_message(Paste("fix the totals"))
        await driver.settle()
        await driver.press("enter")
    assert [(choice.worktree, choice.direction) for choice in waiting(repo)] == [(str(repo.root), "fix the totals")]


async def test_a_launch_is_planned_with_the_brief_and_leaves_no_choice_waiting(repo, saved, home):
    agents = [StandIn(home, "claude"), StandIn(home, "codex")]
    async with resuming(repo, saved().assess()) as driver:
        await driver.press("right", "right")
        await driver.click("Continue in Codex")
    [(brief, launch)] = driver.app.results
    assert (launch.agent.name, launch.direction) == (
        "codex",
        "Start with the quoting rules",
    ) and launch.direction in brief
    assert len(directions(repo)) == 1
    assert waiting(repo) == agents[0].calls == agents[1].calls == []


async def test_the_agent_used_last_is_chosen_again(repo, saved, home):
    StandIn(home, "claude"), StandIn(home, "codex")
    remember_use(installed_agents()[1])
    async with resuming(repo, saved().assess()) as driver:
        assert "● Codex" in driver.text and "Continue in Codex" in driver.text


async def test_a_transcript_can_be_reopened_by_its_own_agent(repo, saved, home):
    StandIn(home, "claude")
    session = ordinary_session(repo.root, "Export invoices")
    path = session.write(session.default_path(home / ".claude"))
    catalog = Catalog(repo.project)
    assessment = Assessor(catalog).assess(catalog.scan().rows[0])
    async with resuming(repo, assessment) as driver:
        await driver.press("left", "enter")
    assert driver.app.results[0].launch.command[1:3] == ("--resume", path.stem)


async def test_an_active_session_refuses_a_launch_unless_it_is_forced(repo, saved, home):
    StandIn(home, "claude")
    session = {"pid": os.getpid(), "sessionId": "busy-1", "cwd": str(repo.root)}
    write(home / f".claude/sessions/{os.getpid()}.json", json.dumps(session))
    async with resuming(repo, saved().assess()) as driver:
        await driver.press("right", "enter")
        assert "Another session is active" in driver.text and "busy-1" in driver.text
        await driver.press("enter")
        assert driver.app.results == directions(repo) == []
        await driver.press("enter", "y")
    assert driver.app.results[0].launch.agent.name == "claude"


async def test_a_log_that_cannot_be_written_keeps_it_open_until_it_can(repo, saved):
    assessment = saved().assess()
    log.log_path(repo.project.key).mkdir(parents=True)
    async with resuming(repo, assessment) as driver:
        await driver.press("enter")
        assert "Nothing was recorded" in driver.text
        assert driver.app.results == waiting(repo) == []
        log.log_path(repo.project.key).rmdir()
        await driver.press("enter")
    assert len(driver.app.results) == len(directions(repo)) == 1


async def test_enter_twice_continues_once(repo, saved):
    async with resuming(repo, saved().assess()) as driver:
        driver.app.simulate_key("enter")
        driver.app.simulate_key("enter")
        await driver.until(lambda: driver.app.results)
    assert len(directions(repo)) == 1


def flat(driver):
    return " ".join(driver.text.replace("│", " ").split())


async def test_it_shows_the_verdict_and_the_very_brief_that_is_then_handed_over(repo, saved):
    async with resuming(repo, saved(risks=["Mind the [/b] commas"]).assess()) as driver:
        await driver.press("down")
        shown = driver.text
        await driver.press("ctrl+o")
        previewed = driver.app.screen.query_one(Reader).window.document.text
        await driver.press("escape", "enter")
    [(brief, _)] = driver.app.results
    assert previewed == brief.removesuffix("\n") and "[/b]" in brief
    assert "✓ current" in shown and f"{len(brief):,} characters · fits a hook" in shown


async def test_the_cut_is_that_of_the_installed_agents_hook_and_a_launch_has_more_room(repo, saved, home):
    StandIn(home, "codex")
    decisions = [f"第{number}条决定：" + "金额以分为单位保存" * 9 for number in range(50)]
    async with resuming(repo, saved(decisions=decisions).assess()) as driver:
        assert "bytes · Codex's hook takes 10,000, and would cut Key Decisions" in flat(driver)
        await driver.click("Brief")
        await driver.press("c")
        assert 5_000 < len(driver.app.screen.query_one(Reader).window.document.text.encode()) <= 10_000
        await driver.press("escape", "right")
        assert "fits the first prompt" in driver.text


async def test_work_that_is_probably_done_is_listed_but_never_preselected(repo, saved):
    repo.commit("Start the writer", {"writer.py": "import csv\n"}, at=NOW - timedelta(hours=1))
    code = "import csv\n\n\ndef quote_field(value):\n    escaped = value.replace('a', 'b')\n    return f'<{escaped}>'\n"
    entry = saved(next_action=None, remaining=["Add `quote_field()` to `writer.py`"])
    repo.commit(
        "Add quote_field",
        {"writer.py": code},
        at=NOW + timedelta(minutes=1),
    )
    async with resuming(repo, entry.assess()) as driver:
        assert "probably done" in driver.text and "i ignores it" in driver.text
        await driver.press("enter")
        assert "Say where" in driver.text and directions(repo) == []
        await driver.press("up", "enter")
    assert directions(repo) == ["Add `quote_field()` to `writer.py`"]


async def test_a_blocker_added_while_it_is_open_is_asked_about_and_reaches_the_agent(repo, saved, home):
    StandIn(home, "claude")
    entry = saved(blockers=["No API key"])
    async with resuming(repo, entry.assess()) as driver:
        entry.path.write_text(entry.path.read_text().replace("No API key", "Legal says wait"))
        await driver.press("right", "enter")
        assert "New blocker: Legal says wait" in driver.text and directions(repo) == []
        await driver.press("y")
    [(brief, launch)] = driver.app.results
    assert "Legal says wait" in brief and launch.assessment.live("blockers")[0].item.text == "Legal says wait"


async def test_a_file_deleted_while_it_is_open_is_asked_about_once_and_then_shown(repo, saved):
    repo.commit("Add the writer", {"src/writer.py": "1\n"})
    async with resuming(repo, saved(remaining=["Quote line breaks in `src/writer.py`"]).assess()) as driver:
        (repo.root / "src/writer.py").unlink()
        await driver.press("enter")
        assert "Something has changed" in driver.text
        await driver.press("enter")
        assert "✗ stale" in driver.text and directions(repo) == []
        await driver.press("enter")
    assert "Verdict: stale" in driver.app.results[0].brief


async def test_a_choice_that_the_note_no_longer_offers_is_not_replaced_by_another(repo, saved):
    entry = saved()
    async with resuming(repo, entry.assess(), item=1) as driver:
        entry.path.write_text(entry.path.read_text().replace("Quote line breaks", "Drop the table"))
        await driver.press("enter")
        assert "no longer on offer: Quote line breaks" in flat(driver)
        await driver.press("escape", "enter")
        assert "Drop the table" in driver.text and directions(repo) == []


async def test_an_entry_that_is_deleted_while_it_is_open_is_not_continued(repo, saved):
    entry = saved()
    async with resuming(repo, entry.assess()) as driver:
        entry.path.unlink()
        await driver.press("enter")
        assert "it is gone" in flat(driver) and directions(repo) == []


async def test_the_warnings_and_the_brief_are_those_of_the_place_where_the_agent_starts(repo, saved):
    async with resuming(repo, saved(where=repo.add_worktree("csv", "feature/csv")).assess()) as driver:
        assert "warning" not in driver.text
        await driver.click("here, invoicer")
        assert "1 warning" in driver.text
        await driver.click("its worktree")
        await driver.press("enter")
    assert "you are" not in driver.app.results[0].brief


async def test_setup_is_offered_where_the_choice_would_wait_and_says_what_is_left_to_confirm(repo, saved, home):
    StandIn(home, "claude"), StandIn(home, "codex")
    async with resuming(repo, saved().assess()) as driver:
        assert "No agent would get this choice" in driver.text
        await driver.press("right")
        assert "No agent would" not in driver.text
        await driver.press("left", "ctrl+s", "escape")
        assert not any(each.is_connected for each in connections(repo.project))
        await driver.press("ctrl+s", "right", "enter")
        assert "No agent would" not in driver.text and "trust" in driver.text
        await driver.press("enter")
    assert [each.agent.name for each in connections(repo.project) if each.is_connected] == ["codex"]
    assert len(waiting(repo)) == 1


async def test_settings_that_cannot_be_parsed_are_left_alone_and_setup_says_why(repo, saved, home):
    StandIn(home, "claude")
    settings = repo.write(".claude/settings.local.json", "{broken")
    async with resuming(repo, saved().assess()) as driver:
        await driver.press("ctrl+s", "enter")
        assert "Connect Claude Code" in driver.text and "JSON" in driver.text
    assert settings.read_text() == "{broken"


async def test_a_warning_that_is_the_verdicts_reason_is_said_once(invoicer, bearings):
    async with bearings(size=(80, 24)) as app:
        await app.press("c")
        within = [line for line in app.lines if line.startswith("│")]
        assert sum("1 referenced file changed" in line for line in within) == 1
        assert any("⚠ drifted" in line for line in within)
