from contextlib import nullcontext

import pytest
from textual.app import App

from bearings.tui.editor import edit
from bearings.tui.failures import Refusal
from tests.support.programs import StandIn


def test_a_database_is_never_handed_to_the_editor(monkeypatch):
    monkeypatch.setenv("EDITOR", "cat")
    with pytest.raises(Refusal, match="could damage"):
        edit(App(), "/stores/memory.db")


def test_with_no_editor_it_names_the_variables():
    with pytest.raises(Refusal, match=r"\$VISUAL or \$EDITOR"):
        edit(App(), "HANDOFF.md")


@pytest.mark.parametrize(
    ("name", "arguments"), [("vim", ["+7", "/n/a.md"]), ("code", ["--goto", "/n/a.md:7"]), ("hx", ["/n/a.md:7"])]
)
def test_each_editor_is_told_the_line_in_its_own_way(home, monkeypatch, name, arguments):
    editor, app = StandIn(home, name), App()
    monkeypatch.setenv("EDITOR", name)
    monkeypatch.setattr(app, "suspend", nullcontext)
    edit(app, "/n/a.md", 7)
    assert editor.calls[0]["args"] == arguments
