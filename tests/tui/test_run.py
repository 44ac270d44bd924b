"""The whole program under a pseudo-terminal: what it does to the terminal, and to keys that arrive together."""

import os
import signal
import sys

import pytest

from tests.support.invoicer import checkpoint
from tests.support.repo import write
from tests.support.terminal import Terminal

BEARINGS = [sys.executable, "-m", "bearings"]
CTRL_C, CTRL_S, ENTER = "\x03", "\x13", "\r"
# The normal screen, a visible cursor, and no reports of the mouse.
UNDOING = [b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l"]


def started(repo, *arguments, **environment):
    return Terminal([*BEARINGS, *arguments], cwd=repo.root, env={**os.environ, **environment})


def ends_cleanly(app, status=0):
    ended = app.finish() == status
    return ended and app.restored and all(code in app.raw for code in UNDOING) and "Trace" not in app.text


@pytest.mark.parametrize(("key", "shown"), [("", "drifted"), ("c", "pick up?"), ("v", "current_objective")])
def test_ctrl_c_in_a_tiny_window_ends_it_with_the_terminal_restored(invoicer, key, shown):
    with started(invoicer) as app:
        app.wait_for("Remaining Work")
        if key:
            app.press(key)
        app.wait_for(shown)
        for size in [(20, 5), (1, 1), (120, 36)]:
            app.resize(*size)
            app.drain(0.1)
        app.resize(3, 2)
        app.drain(0.1)
        app.press(CTRL_C)
        assert ends_cleanly(app)


@pytest.mark.parametrize("command", [[], ["demo"]])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_it_with_the_terminal_restored(invoicer, command, number):
    with started(invoicer, *command) as app:
        app.wait_for("Remaining Work")
        app.process.send_signal(number)
        assert ends_cleanly(app, 128 + number)


@pytest.mark.parametrize("command", [[], ["demo"]])
def test_it_does_not_outlive_its_terminal(invoicer, command, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")
    with started(invoicer, *command, TMPDIR=str(scratch)) as app:
        app.wait_for("Remaining Work")
        app.hang_up()
        assert app.process.wait(30) != 0
    assert list(scratch.iterdir()) == []


def test_it_ends_though_it_has_much_to_draw_on_a_terminal_that_is_gone(invoicer):
    busy = (
        "from bearings.__main__ import main; from bearings.tui.app import BearingsApp\n"
        "def end_late(app, number, frame, end=BearingsApp.end_on):\n"
        "    [app._driver.write('a frame\\n') for _ in range(100)]; end(app, number, frame)\n"
        "BearingsApp.end_on = end_late; main()"
    )
    with Terminal([sys.executable, "-c", busy], cwd=invoicer.root) as app:
        app.wait_for("Remaining Work")
        app.hang_up()
        assert app.process.wait(30) != 0


def test_it_does_not_outlive_its_terminal_while_the_editor_has_it(invoicer, tmp_path):
    editor = write(tmp_path / "editor.py", "input('Editing')")
    with started(invoicer, EDITOR=f"{sys.executable} {editor}") as app:
        app.wait_for("Remaining Work")
        app.press("e")
        app.wait_for("Editing")
        app.hang_up()
        assert app.process.wait(30) != 0


def test_being_suspended_just_after_the_app_has_ended_does_no_harm(invoicer):
    resumed = (
        "import atexit, signal; from bearings.__main__ import main\n"
        "atexit.register(signal.raise_signal, signal.SIGCONT); main()"
    )
    with Terminal([sys.executable, "-c", resumed], cwd=invoicer.root) as app:
        app.wait_for("Remaining Work")
        app.press("q")
        assert ends_cleanly(app)


def test_a_bug_ends_it_with_a_sentence_and_no_traceback(invoicer):
    broken = (
        "from bearings.__main__ import main; from bearings.tui.screens.main.screen import MainScreen\n"
        "MainScreen.action_browse = lambda *_: 1 / 0; main()"
    )
    with Terminal([sys.executable, "-c", broken], cwd=invoicer.root) as app:
        app.wait_for("Remaining Work")
        app.press("h")
        assert app.finish() == 1 and app.restored
        assert "Bearings failed: ZeroDivisionError" in app.text and "Traceback" not in app.text


def test_words_typed_straight_after_the_slash_filter_and_run_no_command(invoicer, log):
    with started(invoicer) as app:
        app.wait_for("Remaining Work")
        app.press(f"/switch race{ENTER}c1{ENTER}")
        assert ends_cleanly(app)
    assert [(record["resolution"], record["title"]) for record in log()] == [("continued", "Tenant switch race")]


def test_a_direction_typed_before_its_dialog_is_up_arrives_whole_and_the_brief_is_printed(invoicer, log):
    with started(invoicer) as app:
        app.wait_for("Remaining Work")
        app.press(f"jcfix the signing code{ENTER}")
        assert ends_cleanly(app)
        assert "## Session Continuity Context" in app.text.rpartition("Quit")[2]
    assert [(record["title"], record["direction"]) for record in log()] == [
        ("Billing webhooks", "fix the signing code")
    ]


def test_a_checkpoint_can_be_saved_in_one_burst_of_keys(repo):
    with started(repo) as app:
        app.wait_for("No checkpoints")
        app.press(f"squick note\tship it{CTRL_S}")
        app.wait_for("Saved")
    [path] = repo.root.glob(".claude/checkpoints/*-quick-note.md")
    assert "ship it" in path.read_text()


def test_a_key_that_is_not_utf_8_loses_nothing_else(repo):
    with started(repo) as app:
        app.wait_for("No checkpoints")
        app.press(f"scaf\udce9 menu{CTRL_S}")
        app.wait_for("Saved")
    [path] = repo.root.glob(".claude/checkpoints/*.md")
    assert "caf\N{REPLACEMENT CHARACTER} menu" in path.read_text(encoding="utf-8")


def test_with_no_watcher_it_polls(invoicer, tmp_path):
    write(tmp_path / "broken/watchfiles.py", "raise ImportError('not built for this system')")
    with started(invoicer, PYTHONPATH=str(tmp_path / "broken")) as app:
        app.wait_for("4 entries")
        for title in ("First arrival", "Second arrival"):  # The first may be caught by the scan that starts the polls.
            checkpoint(invoicer, title, branch=title.split()[0])
            app.wait_for(title)


def test_the_editor_is_handed_the_terminal_and_gives_it_back(invoicer, tmp_path):
    editor = write(tmp_path / "editor.py", "import sys\nopen(sys.argv[1], 'a').write('- ' + input('Add a risk: '))")
    with started(invoicer, EDITOR=f"{sys.executable} {editor}") as app:
        app.wait_for("Remaining Work")
        app.press("e")
        app.wait_for("Add a risk:")
        app.press(f"Late{ENTER}")
        app.wait_for("(2)")
        app.press("q")
        assert ends_cleanly(app)
    assert max(invoicer.root.glob(".claude/checkpoints/*.md")).read_text().endswith("- Late")


@pytest.fixture
def agent(home):
    """A stand-in for Claude Code."""
    write(home / "bin/claude", '#!/bin/sh\necho "the agent was told: $1"\n').chmod(0o755)


def test_the_chosen_agent_takes_over_the_terminal(invoicer, agent, log):
    with started(invoicer) as app:
        app.wait_for("Remaining Work")
        app.press("c")
        app.wait_for("Claude Code")
        app.press(f"\x1b[C{ENTER}")
        assert ends_cleanly(app)
        assert "the agent was told: ## Session Continuity Context" in app.text
    assert [record["resolution"] for record in log()] == ["continued", "delivered"]


def test_the_demo_starts_no_agent_and_leaves_nothing_behind(repo, agent, home, tmp_path):
    (tmp_path / "tmp").mkdir()
    before = sorted(home.rglob("*"))
    with started(repo, "demo", TMPDIR=str(tmp_path / "tmp")) as app:
        app.wait_for("Branch mismatch")
        app.press("c")
        app.wait_for("pick up?")
        app.drain(0.5)
        assert "Claude Code" not in app.text.replace("Claude Code's hook", "")
        app.press(f"\x1b[C{ENTER}")
        assert ends_cleanly(app)
        assert "## Session Continuity Context" in app.text and "the agent was told" not in app.text
    assert (list((tmp_path / "tmp").iterdir()), sorted(home.rglob("*"))) == ([], before)
