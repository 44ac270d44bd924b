"""What the summary pane shows in a project that has no entries."""

from collections import defaultdict
from collections.abc import Iterator

from textual.content import Content

from bearings.catalog.catalog import Catalog
from bearings.model.display import count, one_line
from bearings.model.errors import BearingsError
from bearings.repo.project import Project
from bearings.repo.status import working_tree
from bearings.tui.keys import command
from bearings.tui.outline.nodes import Node
from bearings.tui.outline.pages import local_path
from bearings.tui.signs import CAUTION, CODE, GOOD, HEADING, muted
from bearings.tui.widgets.bars import whereabouts

_RECENT_COMMITS = 3
_WAYS_TO_SAVE = (
    ("s", "write one here and now"),
    ("bearings save TITLE", "write one from the shell"),
    ("bearings setup", "have Claude Code save one for every session"),
)


def empty_page(catalog: Catalog) -> list[Node]:
    """Where the repository stands, how to save a checkpoint, and where Bearings looked. Slow."""
    project = catalog.project
    places: dict[str, list[str]] = defaultdict(list)
    for source, place in catalog.places():
        paths = [place.path / name for name in place.names] or [place.path]
        places[source] += [local_path(str(path), project) for path in paths]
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
