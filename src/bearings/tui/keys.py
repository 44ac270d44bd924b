"""Every key and command, declared once. The footer, the help screen and the palette are built from these."""

from dataclasses import replace

from textual.binding import Binding

NO_KEY = ""


def command(name: str, *arguments: object) -> str:
    """The main screen's action that runs a function of `screens/main/commands.py`."""
    return f"command({', '.join(map(repr, (name, *arguments)))})"


def review(name: str) -> str:
    """The same for `screens/main/review.py`."""
    return f"review({name!r})"


def browse(name: str, *arguments: object) -> str:
    """The same for `screens/main/browsing.py`."""
    return f"browse({', '.join(map(repr, (name, *arguments)))})"


def _key(keys: str, action: str, label: str, meaning: str, *, footer: bool = False) -> Binding:
    return Binding(keys, action, label, tooltip=meaning, show=footer)


ENTRY = [
    _key("c", command("resume"), "Continue", "Choose where the next agent picks up", footer=True),
    _key("v", command("view_full"), "View full", "Read the whole text, from the item if one is focused", footer=True),
    _key("i", command("ignore"), "Ignore", "Stop offering it, or all selected, until it changes", footer=True),
    _key("d", command("changes"), "What changed", "The commits and diffs since it was saved", footer=True),
    _key("C", command("compare"), "Compare", "With the note before it, or the two that are selected"),
    _key("T", command("timeline"), "Timeline", "Its thread's notes, and the commits between them"),
    _key("r", command("recap"), "Recap", "Where things stand, on one screen"),
    _key("y", command("copy_brief"), "Copy the brief", "What an agent would be told"),
    _key("Y", command("copy_fix"), "Copy the fix", "The first suggested command"),
    _key("e", command("edit"), "Edit", "Open $VISUAL or $EDITOR on its file, at the item"),
    _key(NO_KEY, command("survey"), "Survey", "Recent commits, pull requests and sessions"),
    _key(NO_KEY, command("ignore_older"), "Ignore all older", "Ignore every entry saved before this one"),
]

ITEM = [
    _key("x", review("done"), "Done", "Tick it, or take the tick back. Or click its sign"),
    _key("minus,delete", review("drop"), "Drop", "It is no task, or holds no more"),
    _key("w", review("reword"), "Reword", "Put it in your own words"),
    _key("m", review("move"), "Move", "To another section"),
    _key("plus", review("take_back"), "Take back", "An item that was dropped since the last note"),
    _key("minus,delete", review("let_go"), "Let go", "Leave such an item out"),
]

REVIEW = [
    _key("a", review("add"), "Add", "Add an item of your own to this entry"),
    _key("A", review("accept"), "Accept", "See all that is probably done, and mark it done"),
    _key("z", review("undo"), "Undo", "The last mark or Ignore, or this item's mark"),
]
ON_ITEMS = [
    *(replace(binding, action=f"screen.offered_{binding.action}", show=True) for binding in (*ITEM, *REVIEW)),
    *(Binding(binding.key, "no_item", show=False) for binding in ITEM),
]
"""The summary's. The footer shows those that apply, and the others say why they do not."""
PICK = _key("m", "pick(1)", "Select", "Add the entry to the selection. Or Ctrl+click it")

LIST = [
    _key("slash", browse("type_filter"), "Filter", "Find entries by title, branch or content", footer=True),
    _key("f", browse("next_source"), "Filter by source", "Show one source at a time"),
    _key("F", browse("next_verdict"), "Filter by verdict", "Show one verdict at a time"),
    _key("o", browse("sort"), "Sort", "By age, or by what needs attention"),
    _key("M", browse("pick_stale"), "Select all stale", "Then Ignore clears them up in one step"),
    _key("h", browse("history"), "History", "Finished, superseded and ignored entries"),
    _key("u", browse("unreadable"), "Unreadable files", "The files that could not be read, and why"),
    _key("escape", browse("back"), "Clear", "Go back to the list, then clear selection and filters"),
]

PROJECT = [
    _key("s", command("save"), "Save a checkpoint", "Write down where the work stands"),
    _key("X", command("cancel_waiting"), "Cancel waiting", "Take back a Continue that no agent has had"),
    _key("l", command("log"), "Restore log", "What was continued, viewed and ignored"),
    _key("D", command("decisions"), "Decisions", "What every note settled or rejected, and why"),
    _key("p", command("overview"), "All projects", "The open work everywhere; switch to another project"),
    _key(NO_KEY, command("promote"), "Promote a memory", "Move a lesson from memory to CLAUDE.md"),
    _key("ctrl+r", browse("reload"), "Reload", "Read the files and the repository again"),
]

GENERAL = [
    _key("t", "app.toggle_dark", "Light or dark", "Switch between the two"),
    _key(NO_KEY, "app.change_theme", "Theme", "Choose among all themes"),
    _key("question_mark", command("show_help"), "Help", "The keys, and what the signs mean", footer=True),
    _key("q", "app.quit", "Quit", "Leave without choosing", footer=True),
]

COMMANDS = {"This entry": ENTRY, "Reviewing": REVIEW, "The list": LIST, "The project": PROJECT, "General": GENERAL}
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
    _key("enter", "choose", "Open", "Go into the summary. On an item, see its commit or continue"),
    _key("space", "fold", "Fold", "Fold or unfold a thread, a section or an item"),
    _key("right", "inward", "In", "Unfold, or go into the summary"),
    _key("left", "outward", "Out", "Fold, or go back to the list"),
]

EVERYWHERE = [
    _key("tab", "focus_next", "Next pane", "The list, the summary, the buttons"),
    Binding("ctrl+p", "command_palette", "Commands", tooltip="Search every command", priority=True),
    Binding("ctrl+c", "quit", "Quit", tooltip="Leave at once, from any screen", show=False, priority=True),
]

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_NAMES = {
    "minus": "-",
    "plus": "+",
    "delete": "Del",
    "slash": "/",
    "question_mark": "?",
    "escape": "Esc",
    "pagedown": "PgDn",
    "pageup": "PgUp",
    **_ARROWS,
}


def spelled(binding: Binding) -> str:
    """Its keys as a keyboard labels them."""
    return " ".join(_NAMES.get(key) or (key.title() if len(key) > 1 else key) for key in binding.key.split(","))
