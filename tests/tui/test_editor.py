import pytest
from textual.app import App

from bearings.tui.editor import edit
from bearings.tui.failures import Refusal


def test_a_database_is_never_handed_to_the_editor(monkeypatch):
    monkeypatch.setenv("EDITOR", "cat")
    with pytest.raises(Refusal, match="could damage"):
        edit(App(), "/stores/memory.db")


def test_with_no_editor_it_names_the_variables():
    with pytest.raises(Refusal, match=r"\$VISUAL or \$EDITOR"):
        edit(App(), "HANDOFF.md")
