"""A project's memory, from wherever its tools keep it."""

from pathlib import Path

from bearings.memory.notes import INDEX
from bearings.memory.recall import ProjectMemory, recall
from bearings.repo.project import Project
from bearings.sources.memory_folders import memory_folders


def memory_indexes(project: Project) -> list[Path]:
    """Every MEMORY.md that is looked for."""
    return [folder / INDEX for folder in memory_folders(project)]


def project_memory(project: Project) -> ProjectMemory:
    return recall(memory_folders(project))
