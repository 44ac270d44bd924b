"""Every key and command, declared once. The footer, the help screen and the palette are built from these."""

from textual.binding import Binding

NO_KEY = ""


def command(name: str, *arguments: object) -> str:
    """The main screen's action that runs a function of `screens/main/commands.py`."""
    return f"command({', '.join(map(repr, (name, *arguments)))})"


def _key(keys: str, action: str, label: str, meaning: str, *, footer: bool = False) -> Binding:
    return Binding(keys, action, label, tooltip=meaning, show=footer)


ENTRY = [
    _key("c", command("resume"), "Continue", "Choose where the next agent picks up", footer=True),
    _key("v", command("view_full"), "View full", "Read the whole text", footer=True),
    _key("i", command("ignore"), "Ignore", "Stop offering it until it changes, or undo", footer=True),
    _key("d", command("changes"), "What changed", "The commits and diffs since it was saved", footer=True),
    _key("r", command("recap"), "Recap", "Where things stand, on one screen"),
    _key("y", command("copy_brief"), "Copy the brief", "What an agent would be told"),
    _key("Y", command("copy_fix"), "Copy the fix", "The first suggested command"),
    _key("e", command("edit"), "Edit", "Open its file in $VISUAL or $EDITOR"),
    _key(NO_KEY, command("survey"), "Survey", "Recent commits, pull requests and sessions"),
    _key(NO_KEY, command("ignore_older"), "Ignore all older", "Ignore every entry saved before this one"),
]

LIST = [
    _key("slash", "filter", "Filter", "Find entries by title, branch or content", footer=True),
    _key("f", "next_source", "Filter by source", "Show one source at a time"),
    _key("F", "next_verdict", "Filter by verdict", "Show one verdict at a time"),
    _key("h", "history", "History", "Finished, superseded and ignored entries"),
    _key("u", "unreadable", "Unreadable files", "The files that could not be read, and why"),
    _key("escape", "back", "Clear the filters", "From the summary, go back to the list first"),
]

PROJECT = [
    _key("s", command("save"), "Save a checkpoint", "Write down where the work stands"),
    _key("x", command("cancel_waiting"), "Cancel waiting", "Take back a Continue that no agent has had"),
    _key("l", command("log"), "Restore log", "What was continued, viewed and ignored"),
    _key("p", command("switch_project"), "Switch project", "Go to another project that Bearings knows"),
    _key(NO_KEY, command("promote"), "Promote a memory", "Move a lesson from memory to CLAUDE.md"),
    _key("ctrl+r", "reload", "Reload", "Read the files and the repository again"),
]

GENERAL = [
    _key("t", "app.toggle_dark", "Light or dark", "Switch between the two"),
    _key(NO_KEY, "app.change_theme", "Theme", "Choose among all themes"),
    _key("question_mark", command("show_help"), "Help", "The keys, and what the signs mean", footer=True),
    _key("q", "app.quit", "Quit", "Leave without choosing", footer=True),
]

COMMANDS = {"This entry": ENTRY, "The list": LIST, "The project": PROJECT, "General": GENERAL}
ANY_SCREEN = [binding.with_key(NO_KEY) for binding in GENERAL if binding.action.startswith("app.")]
"""What the palette offers over a dialog or a page, where their keys mean something else."""
SCREEN = [binding for group in COMMANDS.values() for binding in group if binding.key != NO_KEY]

MOVING = [
    _key("down,j", "move(1)", "Down", "The next entry or line"),
    _key("up,k", "move(-1)", "Up", "The one before"),
    _key("pagedown", "page(1)", "Page down", "A screen further"),
    _key("pageup", "page(-1)", "Page up", "A screen back"),
    _key("g,home", "jump(0)", "First", "Go to the top"),
    _key("G,end", "jump(-1)", "Last", "Go to the end"),
    _key("enter", "choose", "Open", "Go into the summary; continue from an item"),
    _key("space", "fold", "Fold", "Fold or unfold a section, an item or History"),
    _key("right", "inward", "In", "Unfold, or go into the summary"),
    _key("left", "outward", "Out", "Fold, or go back to the list"),
]

EVERYWHERE = [
    _key("tab", "focus_next", "Next pane", "The list, the summary, the buttons"),
    Binding("ctrl+p", "command_palette", "Commands", tooltip="Search every command", priority=True),
    Binding("ctrl+c", "quit", "Quit", tooltip="Leave at once, from any screen", show=False, priority=True),
]

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_NAMES = {"slash": "/", "question_mark": "?", "escape": "Esc", "pagedown": "PgDn", "pageup": "PgUp", **_ARROWS}


def spelled(binding: Binding) -> str:
    """Its keys as a keyboard labels them."""
    return " ".join(_NAMES.get(key) or (key.title() if len(key) > 1 else key) for key in binding.key.split(","))
