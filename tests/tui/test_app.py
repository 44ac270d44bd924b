"""The app as a whole: how it looks, how it ends, and what it must never do."""

import builtins
import errno
import io
import os
import random
import subprocess
import sys
import threading

import pytest
from textual import events
from textual.color import Color

from bearings.sources.registry import NAMES
from bearings.state.failures import failures_path
from bearings.tui import keys
from bearings.tui.screens.main import commands, review
from tests.support.invoicer import ago, checkpoint

MODULES = {"command": commands, "review": review}


async def test_every_declared_command_has_an_action(invoicer, bearings):
    async with bearings() as app:
        for binding in (binding for group in (*keys.COMMANDS.values(), keys.ITEM) for binding in group):
            name, _, arguments = binding.action.partition("(")
            owner, _, name = name.rpartition(".")
            assert hasattr(app.app if owner else app.app.screen, f"action_{name}"), name
            assert name not in MODULES or hasattr(MODULES[name], arguments.split("'")[1]), arguments


@pytest.mark.parametrize("presses", ["q", "ctrl+c", "/ ctrl+c", "c ctrl+c", "? ctrl+c", "ctrl+p ctrl+c"])
async def test_quitting_chooses_nothing(invoicer, bearings, log, presses):
    async with bearings() as app:
        await app.press(*presses.split())
        assert app.app.return_code == 0 and app.app._exit
    assert (app.app.return_value, log()) == (None, [])


async def test_the_theme_is_remembered(repo, bearings):
    async with bearings() as app:
        assert app.app.current_theme.dark
        await app.press("t")
    async with bearings() as app:
        assert not app.app.current_theme.dark


async def test_a_theme_that_cannot_be_remembered_is_an_ordinary_error(repo, bearings, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with bearings() as app:
        monkeypatch.setattr(os, "fsync", full_disk)
        await app.press("t")
        assert "theme could not be remembered: No space left on device. Check that" in app.notices
        assert not app.app.current_theme.dark and not failures_path().exists()


@pytest.mark.parametrize("theme", ["nord", "ansi-light", "bearings-terminal"])
async def test_a_theme_from_the_palette_restyles_the_screen_and_changes_no_text(invoicer, bearings, theme):
    async with bearings() as app:
        before = app.strips[1]
        await app.command("theme")
        await app.type(theme)
        await app.press("enter")
        assert app.app.theme == theme and next(iter(app.strips[1])).style != next(iter(before)).style
        assert "Branch mismatch: saved on feature/csv" in app.text and "Export credit notes" in app.text


async def test_a_light_terminal_gets_the_light_theme(repo, bearings, monkeypatch):
    monkeypatch.setenv("COLORFGBG", "0;15")
    async with bearings() as app:
        assert not app.app.current_theme.dark


@pytest.mark.parametrize("presses", ["", "t"])
async def test_all_text_stands_out_from_its_background(invoicer, bearings, presses):
    async with bearings() as app:
        await app.type(presses)
        words = [segment for strip in app.strips for segment in strip if any(map(str.isalnum, segment.text))]
        assert [word.text for word in words if contrast(word.style) < 0.2] == []
        assert any("invoicer" in word.text for word in words)


def contrast(style):
    return abs(Color.from_rich_color(style.color).brightness - Color.from_rich_color(style.bgcolor).brightness)


async def test_under_no_color_there_is_none_and_every_state_has_a_sign(invoicer, bearings, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with bearings() as app:
        styles = {segment.style for strip in app.strips for segment in strip if segment.style}
        assert all(colour.is_default for style in styles for colour in (style.color, style.bgcolor) if colour)
        assert app.selected == "Export invoices as CSV"
        assert all(sign in app.text for sign in ("⚠ drifted", "✓ current", "✗ stale", "⚠ Branch mismatch"))


async def test_it_survives_a_tiny_window_and_recovers(invoicer, bearings):
    async with bearings() as app:
        before = app.text
        for size in [(30, 8), (5, 3), (1, 1), (200, 2), (120, 36)]:
            await app.pilot.resize_terminal(*size)
            await app.type("jk")
        assert app.text == before


async def test_browsing_changes_no_file_of_the_project(invoicer, bearings):
    def files():
        return {path: path.read_bytes() for path in invoicer.root.rglob("*") if path.is_file()}

    before = files()
    async with bearings() as app:
        await app.press("v", "escape", "d", "escape", "j", "i", "h", "G")
    assert files() == before


async def test_no_file_or_git_call_runs_on_the_event_loop(invoicer, bearings, monkeypatch, tmp_path_factory):
    ours, calls = str(tmp_path_factory.getbasetemp().resolve()), []

    def spy(owner, name):
        def spied(first=None, *rest, **options):
            on_the_loop = threading.current_thread() is threading.main_thread()
            if on_the_loop and (owner is subprocess.Popen or ours in str(first)):
                calls.append((name, first))
            return real(first, *rest, **options)

        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, spied)

    invoicer.add_worktree("invoicer-pdf", "feature/pdf")
    checkpoint(invoicer, "Render the totals", branch="feature/pdf", at=ago(hours=3))
    running = bearings()
    for owner, name in [(os, "stat"), (os, "lstat"), (os, "scandir"), (os, "open"), (io, "open"), (builtins, "open")]:
        spy(owner, name)
    spy(subprocess.Popen, "__init__")
    async with running as app:
        await app.press("enter", "x", "z", "v", "escape", "a", "b", "enter", "escape")
        for visit in ["v", "d enter escape", "r s", "l", "s", "p", "y", "i i", "/ c s v", "F", "t", "ctrl+r", "g j c"]:
            await app.press(*visit.split(), "escape")
        await app.command("promote")
        await app.press("escape", "c", "enter")
        assert app.app.return_value and calls == []


@pytest.mark.parametrize("seed", range(3))
async def test_random_keys_clicks_and_resizes_never_crash_it(invoicer, bearings, seed):
    checkpoint(invoicer, "[/x] 請求書 \x1b[31m", remaining_work="- [ ] `a\n  - [b]\n    - **c", blockers="- [/]")
    invoicer.write(".claude/checkpoints/20260609-100000-broken.md", b"\x00\x01" * 50)
    chance = random.Random(seed)
    declared = {key for binding in [*keys.SCREEN, *keys.MOVING, *keys.ITEM] for key in binding.key.split(",")} - {"q"}
    editing = ["backspace", "delete", "shift+tab", "shift+end", "ctrl+home", "ctrl+k", "ctrl+n", "ctrl+s", "ctrl+z"]
    choices = [*sorted(declared), *editing, *["escape", "tab", "ctrl+p"] * 5, *"[1n請"]
    click = [events.MouseDown, events.MouseUp]
    gestures = [click, click * 2, [events.MouseScrollDown], [events.MouseScrollUp]]
    async with bearings() as app:
        for _ in range(45):
            width, height = app.app.size
            if app.app._exit:
                break
            if (draw := chance.random()) < 0.25:
                app.send(*chance.choice(gestures), at=(chance.randrange(width), chance.randrange(height)))
            elif draw < 0.33:
                await app.pilot.resize_terminal(chance.randint(1, 140), chance.randint(1, 40))
            elif draw < 0.37:
                app.app.post_message(events.Paste("[/x] 請求書\n\x1b[31m"))
            elif draw < 0.5:  # The next step does not wait for this key.
                app.app.post_message(events.Key(chance.choice(choices), None))
            else:
                await app.pilot.press(chance.choice(choices))
        await app.settle()
        assert "Bearings failed" not in app.notices
    assert not app.app.return_code


FIRST_FRAME = """
import os, sys
from bearings.tui.app import BearingsApp

class Probe(BearingsApp):
    def post_display_hook(self):
        if any("Export invoices" in strip.text for strip in self.screen._compositor.render_strips()):
            print(*sys.modules, file=sys.__stdout__, flush=True)
            os._exit(0)

Probe(sys.argv[1]).run(headless=True, size=(120, 36))
"""


def test_the_first_frame_has_rows_before_anything_heavy_is_imported(invoicer):
    subprocess.run([sys.executable, "-m", "bearings", "list"], cwd=invoicer.root, check=True, capture_output=True)
    done = subprocess.run([sys.executable, "-c", FIRST_FRAME, invoicer.root], capture_output=True, text=True)
    modules = set(done.stdout.split())
    assert "bearings.tui.widgets.entries" in modules, done.stderr
    sources = {f"bearings.sources.{name}" for name in NAMES}
    assert modules & {"pydantic", "git", "yaml", "markdown_it", "rapidfuzz", "watchfiles", *sources} == set()
