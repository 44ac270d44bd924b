"""What the summary pane shows when no entry is selected."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from textual.content import Content

from bearings.catalog.catalog import Catalog
from bearings.catalog.row import Row, Unlisted
from bearings.catalog.search import Match
from bearings.model.display import count, one_line
from bearings.model.errors import BearingsError
from bearings.repo.project import Project
from bearings.repo.status import working_tree
from bearings.tui.keys import command
from bearings.tui.outline.nodes import Node
from bearings.tui.signs import BULLET, CAUTION, CODE, GOOD, HEADING, KEY, MUTED, SEVERITIES, muted
from bearings.tui.text import plain, shorten, unmarked
from bearings.tui.widgets.bars import whereabouts

_MOST_PROBLEMS = 500
_RECENT_COMMITS = 3
_WAYS_TO_SAVE = (
    ("s", "write one here and now"),
    ("bearings save TITLE", "write one from the shell"),
    ("bearings setup", "have Claude Code save one for every session"),
)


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
        text = Content.assemble((_local(problem.path, project), CODE), "\n", one_line(problem.message))
        nodes.append(Node(text, SEVERITIES["warning"](), aside=muted(problem.source), spaced=True))
    doctor = Content.styled("bearings doctor", CODE) + muted(" lists every place searched and all that was skipped.")
    return [*nodes, Node(doctor, spaced=True)]


def empty(catalog: Catalog) -> list[Node]:
    """Where the repository stands, how to save a checkpoint, and where Bearings looked. Slow."""
    project = catalog.project
    places: dict[str, list[str]] = defaultdict(list)
    for source, place in catalog.places():
        paths = [place.path / name for name in place.names] or [place.path]
        places[source] += [_local(str(path), project) for path in paths]
    looked = [
        Node(muted(", ".join(paths)), Content(source.ljust(12)), key=source, clamp=1)
        for source, paths in places.items()
    ]
    ways = [Node(Content(meaning), Content.styled(how.ljust(21), CODE)) for how, meaning in _WAYS_TO_SAVE]
    ways[0].action = command("save")
    return [
        Node(Content.styled(f"No checkpoints or handoffs in {one_line(project.name)} yet", "bold")),
        *_repository(project),
        _heading("To save a checkpoint", ways),
        _heading("Where Bearings looked", looked),
    ]


def _repository(project: Project) -> Iterator[Node]:
    where = whereabouts(project)
    if not project.is_git:
        yield Node(muted(f"{where}, so nothing can be checked against its history."))
        return
    try:
        tree = working_tree(project.root)
    except BearingsError as error:
        yield Node(muted(f"{where}. {one_line(str(error))}"))
        return
    state = ("is clean", GOOD) if tree.clean else (f"has {count(len(tree.changed), 'changed file')}", CAUTION)
    yield Node(Content.assemble(f"{where}. The working tree ", state, "."))
    commits = [
        Node(Content(one_line(commit.subject)), Content.styled(f"{commit.sha[:7]} ", CODE), key=commit.sha, clamp=1)
        for commit in tree.commits[:_RECENT_COMMITS]
    ]
    yield _heading("Last commits", commits or [Node(muted("None yet."))])


def _heading(title: str, nodes: list[Node]) -> Node:
    text = Content.styled(title, HEADING)
    return Node(text, key=title, inside=nodes.copy, starts_open=True, heading=True, spaced=True)


def _local(path: str, project: Project) -> str:
    root = project.root_of(path)
    return one_line(path[len(str(root)) + 1 :] or "." if root == project.root else shorten(path))
