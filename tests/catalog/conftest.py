import os
import tempfile
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import pytest

from bearings.catalog.catalog import Catalog


@pytest.fixture
def scan(repo):
    """Lists a worktree as a new process would."""
    return lambda worktree=repo: Catalog(worktree.project).scan()


@pytest.fixture
def titles(scan):
    return lambda *worktree: [row.title for row in scan(*worktree).rows]


@pytest.fixture
def open_folder():
    """Outside pytest's own, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder).resolve()


@contextmanager
def as_an_ordinary_user():
    """Permissions do not hold for root."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.fixture
def handoff(repo, now):
    """Writes a handoff saved `hours` ago, and gives its path."""

    def write(name, title, hours, body="## Next steps\n- Carry on with it\n", front=""):
        at = (now - timedelta(hours=hours)).isoformat()
        return repo.write(f"thoughts/shared/handoffs/{name}.md", f"---\ndate: {at}\n{front}---\n# {title}\n\n{body}")

    return write
