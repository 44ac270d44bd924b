"""Which project a folder stands for, and the record of those that Bearings has been run in."""

import os

from bearings.catalog.cache import project_roots
from bearings.catalog.moves import follow_move
from bearings.repo.project import Project, locate
from bearings.sources import registry


def open_project(directory: str | os.PathLike[str]) -> Project:
    """The project around `directory`, or the one that it stands for if it is some tool's control folder."""
    project = locate(directory)
    for source in () if project.is_git else registry.sources().values():
        if (repository := source.project_for(project.cwd)) and repository.is_dir():
            project = locate(repository)
            break
    follow_move(project)
    if project.is_git:
        remember_project(project)
    return project


def remember_project(project: Project) -> None:
    """By its main checkout, which outlasts the other worktrees."""
    roots, root = project_roots(), str(project.main if project.main in project.roots else project.root)
    if roots.get(project.key) != root:
        roots.put(project.key, root)
