"""How findings put their evidence and their commands."""

import re
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from bearings.model.display import NEEDS_PERSON
from bearings.model.item import Item
from bearings.repo.git import readable
from bearings.repo.project import Project

_MOST_NAMES = 3
MOST_ARGUMENTS = 5


def evidence(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(readable, lines))


def some(names: Sequence[str]) -> str:
    """`a, b, c and 4 more`."""
    more = len(names) - _MOST_NAMES
    return readable(", ".join(names[:_MOST_NAMES])) + (f" and {more:,} more" if more > 0 else "")


def labelled(item: Item) -> str:
    """An item's headline as it is printed."""
    return NEEDS_PERSON + item.text if item.needs_person else item.text


def git_command(project: Project, folder: Path, *words: str, paths: Sequence[str] = ()) -> str:
    """A command for the worktree at `folder` that works from where the person is."""
    here = folder == (project.cwd if paths else project.root)
    literal = any(re.search(r"^:|[*?\[\\]", path) for path in paths)
    options = [*([] if here else ["-C", str(folder)]), *(["--literal-pathspecs"] if literal else [])]
    return readable(shlex.join(["git", *options, *words, *(["--", *paths[:MOST_ARGUMENTS]] if paths else [])]))


def left_out(paths: Sequence[str]) -> str | None:
    """What to say beside a `git_command` that was given these paths."""
    return f"The command names the first {MOST_ARGUMENTS} files." if len(paths) > MOST_ARGUMENTS else None
