import pytest

from bearings.catalog.catalog import Catalog


@pytest.fixture
def scan(repo):
    """Lists a worktree as a new process would."""
    return lambda worktree=repo: Catalog(worktree.project).scan()


@pytest.fixture
def titles(scan):
    return lambda *worktree: [row.title for row in scan(*worktree).rows]
