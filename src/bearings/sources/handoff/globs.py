"""The further handoffs that a project names with `handoffs = [...]` in its settings file."""

import fnmatch
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TypeGuard

from bearings.model.errors import Unreadable
from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped
from bearings.sources.documents import as_candidates
from bearings.sources.walk import MAX_DEPTH, walk
from bearings.state import settings

_KEY = "handoffs"
_MOVED_BY = f"`{_KEY}` in {settings.PROJECT_FILE}"
_WILDCARD = re.compile(r"[*?\[]")


@lru_cache(maxsize=64)
def name_matcher(globs: tuple[str, ...]) -> Callable[[str], object]:
    """Whether a file's name matches one of `globs`, in any letter case."""
    return re.compile("|".join(map(fnmatch.translate, globs)), re.IGNORECASE).match


def places(root: Path) -> Iterator[Place]:
    yield Place(root, names=(settings.PROJECT_FILE,))
    with suppress(Unreadable):  # `find` reports it.
        for glob in filter(_stays_inside, settings.values(root / settings.PROJECT_FILE, _KEY)):
            folder, rest = _split(glob)
            yield Place(root / folder, _MOVED_BY, rest if len(rest) == 1 and rest != ("**",) else ())


def find(root: Path, project: Project) -> Iterator[Candidate | Skipped]:
    file = root / settings.PROJECT_FILE
    try:
        globs = settings.values(file, _KEY)
    except Unreadable as error:
        yield Skipped.of(error)
        return
    for glob in globs:
        if _stays_inside(glob):
            yield from as_candidates(_matches(root, glob, project), root)
        elif not isinstance(glob, str):
            yield Skipped(
                str(file), f"`{glob}` in `{_KEY}` is no glob", problem=True, advice="Put it in quotes, or remove it."
            )
        else:
            cause = f"the glob `{glob}` names nothing inside the project"
            yield Skipped(str(file), cause, problem=True, advice="Write it from the project's top, without `..`.")


def _stays_inside(glob: object) -> TypeGuard[str]:
    if not isinstance(glob, str):
        return False
    path = PureWindowsPath(glob)  # It knows both kinds of slash, and drives.
    return bool(path.parts) and not path.anchor and ".." not in path.parts and "\0" not in glob


def _split(glob: str) -> tuple[PurePosixPath, tuple[str, ...]]:
    """The folder to start from, and the parts of the glob below it."""
    parts = PureWindowsPath(glob + "*.md" if glob.endswith("/") else glob).parts
    fixed = tuple(takewhile(lambda part: not _WILDCARD.search(part), parts[:-1]))
    return PurePosixPath(*fixed), parts[len(fixed) :]


def _matches(root: Path, glob: str, project: Project) -> Iterator[str | Skipped]:
    folder, parts = _split(glob)
    depth = MAX_DEPTH if "**" in parts else len(parts) - 1
    for found in walk(root / folder, project, name_matcher(parts[-1:]), depth):
        if isinstance(found, Skipped) or _fits(tuple(os.path.relpath(found, root / folder).split(os.sep)), parts):
            yield found


def _fits(names: tuple[str, ...], parts: tuple[str, ...]) -> bool:
    """`**` stands for any number of folders. `reached` holds how many names the parts so far can account for."""
    reached = {0}
    for part in parts:
        if part == "**":
            reached = set(range(min(reached, default=len(names) + 1), len(names) + 1))
        else:
            reached = {count + 1 for count in reached if count < len(names) and name_matcher((part,))(names[count])}
    return len(names) in reached
