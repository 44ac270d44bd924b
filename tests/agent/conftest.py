import os
import shutil

import pytest

from bearings.state import failures
from tests.agent.model import Model
from tests.support.repo import Repo

NODE = shutil.which("node")


@pytest.fixture
def repo(tmp_path, home):
    """On the real clock, which is the clients' and the hook's."""
    # Each client that a test uses is linked into the scratch `bin`, which comes first. `bearings` is not on PATH.
    (home / "bin/node").symlink_to(NODE)
    (home / "tmp").mkdir()
    os.environ.update(PATH=f"{home / 'bin'}:/usr/bin:/bin", SHELL="/bin/bash", TMPDIR=str(home / "tmp"))
    repo = Repo.init(tmp_path.resolve() / "my invoicer")
    repo.commit("Start", {"writer.py": "QUOTE = False\n", "Makefile": "lint:\n\t@echo line too long; exit 1\n"})
    yield repo
    assert failures.recent() == []


@pytest.fixture
def model():
    with Model() as model:
        yield model
