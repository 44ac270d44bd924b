from textual.app import App

from bearings.tui.editor import edit


def test_a_database_is_never_handed_to_the_editor(monkeypatch):
    monkeypatch.setenv("EDITOR", "cat")
    assert "could damage" in edit(App(), "/stores/memory.db")


def test_with_no_editor_it_names_the_variables():
    assert "$VISUAL or $EDITOR" in edit(App(), "HANDOFF.md")
