"""Whether a folder that some tool recorded in its shared home is part of this project."""

import os
from contextlib import suppress
from pathlib import Path

from bearings.model.errors import BearingsError
from bearings.repo.project import Project, locate


def worktree_of(recorded: str | None, project: Project) -> Path | None:
    """The project's worktree that holds a recorded folder, present or not. A nested repository is no part of it."""
    if not recorded or not os.path.isabs(recorded):
        return None
    with suppress(ValueError, OSError, BearingsError):
        real = os.path.realpath(recorded)
        root = project.root_of(real)
        if root and (locate(real).root == root if os.path.isdir(real) else project.is_git):
            return root
    return None
