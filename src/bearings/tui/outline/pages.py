"""What the summary pane shows when no entry is selected."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from textual.content import Content

from bearings.catalog.row import Row, Unlisted
from bearings.catalog.search import Match
from bearings.model.display import count, one_line
from bearings.repo.project import Project
from bearings.tui.keys import command
from bearings.tui.outline.nodes import Node
from bearings.tui.signs import BULLET, CAUTION, CODE, KEY, MUTED, SEVERITIES, muted
from bearings.tui.text import plain, shorten, unmarked

_MOST_PROBLEMS = 500


def message(title: str, text: str) -> list[Node]:
    return [Node(unmarked(title, "bold")), Node(unmarked(shorten(text), MUTED), spaced=True)]


def passed_over(notes: Sequence[str]) -> list[Node]:
    text = Content("\n").join(unmarked(note, f"italic {MUTED}") for note in notes)
    return [Node(text, key="passed over", clamp=1)] if notes else []


def finished(rows: Sequence[Row]) -> list[Node]:
    why = "Every item of these is ticked, marked, or probably done by the repository's history. Nothing is deleted."
    ignore = Node(Content(f"Ignore {count(len(rows), 'entry', 'entries')}"), Content.styled("i ", KEY), spaced=True)
    ignore.action = command("ignore")
    titles = (Node(unmarked(row.title), BULLET(), key=row.key, clamp=1) for row in rows[:_MOST_PROBLEMS])
    return [*message("Probably finished", why), ignore, *titles]


@lru_cache(maxsize=1)  # The same node again leaves the summary undisturbed.
def match(found: Match) -> Node:
    """For words that a search found outside the items."""
    label = Content.styled("Found".ljust(7), CAUTION)
    return Node(unmarked(found.text), label, key="match", clamp=2, action=command("view_full"))


def history(rows: Sequence[Row]) -> list[Node]:
    reasons = Counter(row.history for row in rows).most_common()
    return [
        *message("History", "Entries that are no longer on offer. Nothing is deleted. Enter folds or unfolds them."),
        *(Node(Content(f"{number:,} {reason}"), BULLET()) for reason, number in reasons),
    ]


def unreadable(problems: Sequence[Unlisted], project: Project) -> list[Node]:
    nodes = [Node(plain(f"{count(len(problems), 'file')} could not be read", "bold"))]
    for problem in problems[:_MOST_PROBLEMS]:
        text = Content.assemble((local_path(problem.path, project), CODE), "\n", one_line(problem.message))
        nodes.append(Node(text, SEVERITIES["warning"](), aside=muted(problem.source), spaced=True))
    doctor = Content.styled("bearings doctor", CODE) + muted(" lists every place searched and all that was skipped.")
    return [*nodes, Node(doctor, spaced=True)]


def local_path(path: str, project: Project) -> str:
    root = project.root_of(path)
    return one_line(path[len(str(root)) + 1 :] or "." if root == project.root else shorten(path))
