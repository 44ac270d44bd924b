"""Every key and command, declared once. The footer, the help screen and the palette are built from these."""

from textual.binding import Binding

NO_KEY = ""


def _command(keys: str, action: str, label: str, meaning: str, *, footer: bool = False) -> Binding:
    return Binding(keys, action, label, tooltip=meaning, show=footer)


ENTRY = [
    _command("c", "resume", "Continue", "Choose where the next agent picks up", footer=True),
    _command("v", "view_full", "View full", "Read the whole text", footer=True),
    _command("i", "ignore", "Ignore", "Stop offering it until it changes, or undo", footer=True),
    _command("d", "changes", "What changed", "The commits and diffs since it was saved", footer=True),
    _command("r", "recap", "Recap", "Where things stand, on one screen"),
    _command("y", "copy_brief", "Copy the brief", "What an agent would be told"),
    _command("Y", "copy_fix", "Copy the fix", "The first suggested command"),
    _command("e", "edit", "Edit", "Open its file in $VISUAL or $EDITOR"),
    _command(NO_KEY, "survey", "Survey", "Recent commits, pull requests and sessions"),
    _command(NO_KEY, "ignore_older", "Ignore all older", "Ignore every entry saved before this one"),
]

LIST = [
    _command("slash", "filter", "Filter", "Find entries by title, branch or content", footer=True),
    _command("f", "next_source", "Filter by source", "Show one source at a time"),
    _command("F", "next_verdict", "Filter by verdict", "Show one verdict at a time"),
    _command("h", "history", "History", "Finished, superseded and ignored entries"),
    _command("u", "unreadable", "Unreadable files", "The files that could not be read, and why"),
    _command("escape", "back", "Clear the filters", "From the summary, go back to the list first"),
]

PROJECT = [
    _command("s", "save", "Save a checkpoint", "Write down where the work stands"),
    _command("x", "cancel_waiting", "Cancel waiting", "Take back a Continue that no agent has had"),
    _command("l", "log", "Restore log", "What was continued, viewed and ignored"),
    _command("p", "switch_project", "Switch project", "Go to another project that Bearings knows"),
    _command(NO_KEY, "promote", "Promote a memory", "Move a lesson from memory to CLAUDE.md"),
    _command("ctrl+r", "reload", "Reload", "Read the files and the repository again"),
]

GENERAL = [
    _command("t", "app.toggle_dark", "Light or dark", "Switch between the two"),
    _command(NO_KEY, "app.change_theme", "Theme", "Choose among all themes"),
    _command("question_mark", "help", "Help", "The keys, and what the signs mean", footer=True),
    _command("q", "app.quit", "Quit", "Leave without choosing", footer=True),
]

COMMANDS = {"This entry": ENTRY, "The list": LIST, "The project": PROJECT, "General": GENERAL}
ANY_SCREEN = [binding.with_key(NO_KEY) for binding in GENERAL if binding.action.startswith("app.")]
"""What the palette offers over a dialog or a page, where their keys mean something else."""
SCREEN = [binding for group in COMMANDS.values() for binding in group if binding.key != NO_KEY]

MOVING = [
    _command("down,j", "move(1)", "Down", "The next entry or line"),
    _command("up,k", "move(-1)", "Up", "The one before"),
    _command("pagedown", "page(1)", "Page down", "A screen further"),
    _command("pageup", "page(-1)", "Page up", "A screen back"),
    _command("g,home", "jump(0)", "First", "Go to the top"),
    _command("G,end", "jump(-1)", "Last", "Go to the end"),
    _command("enter", "choose", "Open", "Go into the summary; continue from an item"),
    _command("space", "fold", "Fold", "Fold or unfold a section, an item or History"),
    _command("right", "inward", "In", "Unfold, or go into the summary"),
    _command("left", "outward", "Out", "Fold, or go back to the list"),
]

EVERYWHERE = [
    _command("tab", "focus_next", "Next pane", "The list, the summary, the buttons"),
    Binding("ctrl+p", "command_palette", "Commands", tooltip="Search every command", priority=True),
    Binding("ctrl+c", "quit", "Quit", tooltip="Leave at once, from any screen", show=False, priority=True),
]

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_NAMES = {"slash": "/", "question_mark": "?", "escape": "Esc", "pagedown": "PgDn", "pageup": "PgUp", **_ARROWS}


def spelled(binding: Binding) -> str:
    """Its keys as a keyboard labels them."""
    return " ".join(_NAMES.get(key) or (key.title() if len(key) > 1 else key) for key in binding.key.split(","))
